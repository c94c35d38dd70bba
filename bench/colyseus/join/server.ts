// A Colyseus room that holds the blocks of a JSON file. With "deflate" as its second argument, it compresses messages.
import { readFileSync } from "node:fs";
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { type Block, FLOATS } from "./block";

const [file = "", compression] = process.argv.slice(2);
const blocks: Block[] = JSON.parse(readFileSync(file, "utf8"));

Encoder.BUFFER_SIZE = 128 * blocks.length;
const floats = Object.fromEntries(FLOATS.map((name) => [name, t.float32()]));
const others = { color: t.uint32(), material: t.uint16(), shape: t.uint8(), name: t.string() };
const BlockSchema = schema<Block>({ ...floats, ...others }, "Block");
const State = schema<{ blocks: Block[] }>({ blocks: t.array(BlockSchema) }, "State");

class World extends Room {
  onCreate(): void {
    const state = new State();
    for (const block of blocks) state.blocks.push(Object.assign(new BlockSchema(), block));
    this.state = state;
    this.autoDispose = false;
  }
}

// The highest level of zlib sends no less than its default does.
const transport = new WebSocketTransport({ perMessageDeflate: compression === "deflate" });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("world", World);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);
