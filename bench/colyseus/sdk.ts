// Starts Colyseus's servers and loads its client, in the same way for every row.
import { launch } from "../child";
import { built } from "../measure";

/** `server` is a program of bench/ that prints its port. */
export async function launchServer(server: string, ...args: string[]) {
  const ready = /port (\d+)\n/;
  const env = { NODE_ENV: "production" };
  const { child, printed, stop } = await launch({ path: process.execPath, args: [built(server), ...args], ready, env });
  return { child, stop, address: `http://127.0.0.1:${printed.match(ready)?.[1]}` };
}

/**
 * Colyseus's client, on the package `ws`, which ours use too. It would take Node's own WebSocket if that were there
 * when it is first loaded, and that one is slower, and inflates no message past 4 MB.
 */
export async function loadClient() {
  Reflect.deleteProperty(globalThis, "WebSocket");
  return (await import("@colyseus/sdk")).Client;
}
