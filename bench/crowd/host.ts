// What the crowd's rows need of each server.
import type { ChildProcess } from "node:child_process";
import type { WebSocket } from "ws";
import type { Vec3 } from "../../client/wire/messages";
import { type Act, actOf, framesOf, type Play } from "../../spec/support/crowd";

/** A player whose client has made all its messages ahead, and has then been taken off its socket. */
export interface Walker {
  socket: WebSocket;
  /** By frame. */
  messages: Uint8Array[][];
  /** Answers a message of the host's as the client would, if that answers any. */
  hear?: (message: Uint8Array) => void;
}

/** Where a watcher's thread finds the server. */
export interface Watch {
  side: "ours" | "theirs";
  address: string;
  name: string;
}

/** The world as a whole client has it. */
export interface Sight {
  /** By how many studs a player who has come to rest may be seen out of place. It is 0 if absent. */
  tolerance?: number;
  positionOf(seat: number): Vec3 | undefined;
}

export interface Host {
  child: ChildProcess;
  /** Returns once the player stands on its plot. */
  join(seat: number, play: Play): Promise<Walker>;
  watch(name: string): Watch;
  /** Puts a watcher who has joined there. */
  place(name: string, position: Vec3): Promise<unknown>;
  stop(): Promise<void>;
}

/** A socket that fails is found when it is next read. A closure in `rehearse` would keep the client alive. */
function ignore(): void {}

/** Has a client play every frame at once, and keeps what it sends for later. */
export function rehearse(socket: WebSocket, seat: number, play: Play, perform: (act: Act) => void): Walker {
  const { send } = socket;
  const messages = Array.from({ length: framesOf(play) }, (_, frame) => {
    const sent: Uint8Array[] = [];
    socket.send = (bytes: Uint8Array) => void sent.push(Buffer.from(bytes));
    perform(actOf(seat, frame, play));
    return sent;
  });
  socket.send = send;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.onerror = ignore;
  socket.binaryType = "nodebuffer";
  return { socket, messages };
}
