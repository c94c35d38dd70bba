// A Colyseus room in which players walk and build. It checks each message, and sends patches 60 times a second.
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { pathOf, WALK_SPEED } from "../../spec/support/crowd";
import { type Block, EXTENT, Message, type Player, type State } from "./state";

const REACH_STUDS = 256;
const JITTER_SECONDS = 2;

Encoder.BUFFER_SIZE = 2 ** 20;
const floats = (...names: string[]) => Object.fromEntries(names.map((name) => [name, t.float32()]));
const rounded = () => t.quantized({ min: -EXTENT, max: EXTENT });
const PlayerSchema = schema<Player>({ x: rounded(), y: rounded(), z: rounded(), yaw: t.angle() }, "Player");
const BlockSchema = schema<Block>(
  { ...floats("x", "y", "z", "sx", "sy", "sz"), color: t.uint32(), owner: t.uint16() },
  "Block",
);
const StateSchema = schema<State>({ players: t.map(PlayerSchema), blocks: t.array(BlockSchema) }, "State");

type Move = [x: number, y: number, z: number, yaw: number];
type Build = [x: number, y: number, z: number, sx: number, sy: number, sz: number, color: number];

interface Walker {
  seat: number;
  player: Player;
  /** The earliest time, in seconds, by which it could have walked as far as it has. */
  arrival: number;
}

function isNumbers<Numbers extends number[]>(message: unknown, length: Numbers["length"]): message is Numbers {
  return Array.isArray(message) && message.length === length && message.every(Number.isFinite);
}

function move(walker: Walker, [x, y, z, yaw]: Move): void {
  const { player } = walker;
  const seconds = Math.hypot(x - player.x, y - player.y, z - player.z) / WALK_SPEED;
  const time = performance.now() / 1000;
  const arrival = Math.max(walker.arrival, time) + seconds;
  if (arrival > time + JITTER_SECONDS) return;
  walker.arrival = arrival;
  player.x = x;
  player.y = y;
  player.z = z;
  player.yaw = yaw;
}

class Plots extends Room {
  private readonly shared = new StateSchema();
  private readonly walkers = new Map<string, Walker>();

  onCreate(): void {
    this.state = this.shared;
    this.autoDispose = false;
    this.patchRate = 1000 / 60;
    this.onMessage(Message.move, ({ sessionId }, message) => {
      const walker = this.walkers.get(sessionId);
      if (walker && isNumbers<Move>(message, 4)) move(walker, message);
    });
    this.onMessage(Message.build, ({ sessionId }, message) => {
      const walker = this.walkers.get(sessionId);
      if (walker && isNumbers<Build>(message, 7)) this.build(walker, message);
    });
  }

  onJoin({ sessionId }: { sessionId: string }, { seat }: { seat?: number }): void {
    if (seat === undefined) return;
    const [x, y, z] = pathOf(seat, 0).position;
    const player = Object.assign(new PlayerSchema(), { x, y, z, yaw: 0 });
    this.shared.players.set(`${seat}`, player);
    this.walkers.set(sessionId, { seat, player, arrival: 0 });
  }

  private build({ seat, player }: Walker, [x, y, z, sx, sy, sz, color]: Build): void {
    if (Math.hypot(x - player.x, y - player.y, z - player.z) > REACH_STUDS) return;
    this.shared.blocks.push(Object.assign(new BlockSchema(), { x, y, z, sx, sy, sz, color, owner: seat }));
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("plots", Plots);
await server.listen(0, "127.0.0.1");
console.log(`port ${transport.server.address().port}`);
