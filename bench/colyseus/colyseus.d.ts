// As much of Colyseus as the benchmark calls, so that it can be type-checked where Colyseus is not installed.

declare module "@colyseus/schema" {
  export const Encoder: { BUFFER_SIZE: number };
  export const t: Record<"float32" | "uint32" | "uint16" | "uint8" | "string" | "angle", () => unknown> &
    Record<"map" | "array", (of: unknown) => unknown> & { quantized(range: { min: number; max: number }): unknown };
  export function schema<Fields>(fields: Record<string, unknown>, name: string): new () => Fields;
}

declare module "@colyseus/ws-transport" {
  export class WebSocketTransport {
    constructor(options?: { perMessageDeflate: boolean });
    server: { address(): { port: number } };
  }
}

declare module "@colyseus/core" {
  export class Room {
    autoDispose: boolean;
    patchRate: number;
    state: unknown;
    onMessage(type: string | number, handler: (client: { sessionId: string }, message: unknown) => void): void;
  }
  export class Server {
    constructor(options: { transport: unknown; greet: boolean; gracefullyShutdown: boolean });
    define(name: string, room: typeof Room): void;
    listen(port: number, host: string): Promise<void>;
  }
}

declare module "@colyseus/sdk" {
  export class Client {
    constructor(address: string);
    joinOrCreate<State>(
      name: string,
      options: object,
    ): Promise<{
      state?: Partial<State>;
      connection: { transport: { ws: import("ws").WebSocket } };
      serializer: { patch(): void };
      onStateChange: { (handler: () => void): void; once(handler: () => void): void };
      send(type: string | number, message: unknown): void;
      leave(): Promise<unknown>;
    }>;
  }
}
