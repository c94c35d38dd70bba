// newcomer CLIENT ADDRESS: joins once, as a new tab does, with code that has never run, and prints how long that took.
import { type ClientName, clients } from "./clients";

const [name, address = ""] = process.argv.slice(2);
const join = await clients[name as ClientName]();
await (await fetch(address)).arrayBuffer(); // Node loads its own HTTP client at the first request.
const began = performance.now();
const visit = await join(address);
console.log(`cost first ${performance.now() - began}`);
await visit.leave();
process.exit();
