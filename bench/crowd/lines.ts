// The guests' TCP connections, which can stop passing on what they read. Decoding for hundreds, and collecting
// the garbage of it, would hold the load up for longer than the host does.
import { connect, type Socket, type TcpNetConnectOpts } from "node:net";
import type { GuestOptions } from "../../spec/support/server";

const buffer = Buffer.alloc(1 << 16);

export class Lines {
  /** Once it is set, every byte is still read as it arrives, and then thrown away. */
  discards = false;

  readonly options: GuestOptions = { socket: { createConnection: this.open.bind(this) as typeof connect } };

  private open({ host, port }: TcpNetConnectOpts): Socket {
    const callback = (length: number) => {
      if (!this.discards) socket.push(Buffer.from(buffer.subarray(0, length)));
      return true;
    };
    const socket = connect({ host, port, onread: { buffer, callback } });
    return socket;
  }
}
