// A walker's socket, which is read when the load says, and not whenever something comes. One read then takes several
// messages, so that one thread keeps up with hundreds of players. Nor does a host pay for waking that thread, which it
// never does for a real player.
import { readSync } from "node:fs";
import type { Socket } from "node:net";
import type { WebSocket } from "ws";

/** What `ws` and Node keep to themselves. */
interface Insides {
  _socket: Socket & { _handle: { fd: number; readStop(): void } };
}

const buffer = Buffer.alloc(2 ** 20);

export class Line {
  private readonly stream: Insides["_socket"];
  private bytesRead = 0;

  constructor(socket: WebSocket) {
    this.stream = (socket as unknown as Insides)._socket;
    this.stream._handle.readStop();
  }

  /** In both directions. Only the difference between two readings means anything. */
  get bytes(): number {
    return this.bytesRead + this.stream.bytesWritten;
  }

  /** Hands all that has come to the WebSocket. */
  read(): void {
    try {
      const length = readSync(this.stream._handle.fd, buffer);
      if (length === 0) throw new Error("crowd: a player was dropped.");
      this.bytesRead += length;
      this.stream.emit("data", Buffer.from(buffer.subarray(0, length)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
  }
}
