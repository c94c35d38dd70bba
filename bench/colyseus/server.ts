// A Colyseus room that holds the scene, checks each move, and sends patches 60 times a second.
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { BLOCKS_EACH, type Block, blocks, MOVE, REACH } from "./scene";

Encoder.BUFFER_SIZE = 2 ** 20;
const floats = ["x", "y", "z", "qx", "qy", "qz", "qw", "sx", "sy", "sz"].map((name) => [name, t.float32()]);
const BlockSchema = schema<Block>({ ...Object.fromEntries(floats), color: t.uint32() }, "Block");
const State = schema<{ blocks: Block[] }>({ blocks: t.array(BlockSchema) }, "State");

const isInReach = (value: unknown) => typeof value === "number" && Math.abs(value) <= REACH;

class World extends Room {
  private readonly shared = blocks().map((block): Block => Object.assign(new BlockSchema(), block));
  private readonly builders = new Map<string, { first: number; moves: number }>();

  onCreate(): void {
    const state = new State();
    for (const block of this.shared) state.blocks.push(block);
    this.state = state;
    this.autoDispose = false;
    this.patchRate = 1000 / 60;
    this.onMessage(MOVE, (client, message) => this.move(client.sessionId, message));
  }

  onJoin(client: { sessionId: string }, { seat }: { seat: number }): void {
    this.builders.set(client.sessionId, { first: seat * BLOCKS_EACH, moves: 0 });
  }

  private move(session: string, position: unknown): void {
    const builder = this.builders.get(session);
    if (!builder || !Array.isArray(position) || position.length !== 3 || !position.every(isInReach)) return;
    const block = this.shared[builder.first + (builder.moves++ % BLOCKS_EACH)];
    if (block) [block.x, block.y, block.z] = position;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("world", World);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);
