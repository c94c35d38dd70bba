// A walker's socket, which is read when the load says, and not whenever something comes. One read then takes several
// messages, and none is copied, so that one thread keeps up with hundreds of players. Nor does a host pay for waking
// that thread, which it never does for a real player.
import { readSync } from "node:fs";
import type { Socket } from "node:net";
import type { Walker } from "./host";

/** What `ws` and Node keep to themselves. */
interface Insides {
  _socket: Socket & { _handle: { fd: number; readStop(): void } };
}

/** The first byte of a WebSocket frame that is whole. */
const Frame = { binary: 0x82, ping: 0x89 };

const buffer = Buffer.alloc(2 ** 22);

/** Where the payload of the frame that begins there starts and ends. It must have at least its first two bytes. */
function payloadAt(at: number): [start: number, end: number] {
  const length = buffer.readUInt8(at + 1);
  if (length < 126) return [at + 2, at + 2 + length];
  return length === 126
    ? [at + 4, at + 4 + buffer.readUInt16BE(at + 2)]
    : [at + 10, at + 10 + buffer.readUInt32BE(at + 6)];
}

export class Line {
  private readonly stream: Insides["_socket"];
  private bytesRead = 0;
  private unfinished = Buffer.alloc(0);

  /** The link must be quiet, so that no frame has been read in part. */
  constructor(private readonly walker: Walker) {
    this.stream = (walker.socket as unknown as Insides)._socket;
    this.stream._handle.readStop();
  }

  /** In both directions. Only the difference between two readings means anything. */
  get bytes(): number {
    return this.bytesRead + this.stream.bytesWritten;
  }

  /** Hands the walker all that has come, and answers pings. */
  read(): void {
    const length = this.fill(this.unfinished.copy(buffer));
    let at = 0;
    while (at + 2 <= length) {
      const [start, end] = payloadAt(at);
      if (end > length) break;
      if (buffer[at] === Frame.binary) this.walker.hear?.(buffer.subarray(start, end));
      else if (buffer[at] === Frame.ping) this.walker.socket.pong(Buffer.from(buffer.subarray(start, end)));
      else throw new Error("crowd: a player was dropped.");
      at = end;
    }
    if (at < length || this.unfinished.length > 0) this.unfinished = Buffer.from(buffer.subarray(at, length));
  }

  /** Returns how much the buffer then holds. */
  private fill(held: number): number {
    try {
      const length = readSync(this.stream._handle.fd, buffer, held, buffer.length / 2, null);
      if (length === 0) throw new Error("crowd: a player was dropped.");
      this.bytesRead += length;
      return held + length;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      return held;
    }
  }
}
