// One player's link to the host: joining, joining again after a drop, and sending input.
import { Decoder, Encoder } from "@msgpack/msgpack";
import { Credentials, type Store } from "./credentials";
import type { HostMessage, Input, MessageOf, Person, View } from "./messages";
import { Reader } from "./reader";
import type { Schema } from "./records";
import { Replica } from "./replica";

/** What a browser's WebSocket and the `ws` package have in common. */
export type Socket = Pick<
  WebSocket,
  "binaryType" | "bufferedAmount" | "send" | "close" | "onopen" | "onmessage" | "onclose" | "onerror"
>;

/** "offline" lasts until the next attempt, which comes by itself. "closed" follows `close` or a "denied". */
export type Status = "connecting" | "online" | "offline" | "closed";

export interface ConnectionOptions {
  /** The page's address, which may be an invite, admin or personal link. */
  readonly link: string;
  /** Empty for the player who last joined from this browser. A personal link overrides it. */
  readonly name: string;
  /** Keeps the Credentials between visits: `localStorage` in a browser. */
  readonly storage: Store;
  /** Called once the View has all the changes that came with the message. */
  readonly onMessage: (message: HostMessage) => void;
  readonly onStatus?: (status: Status) => void;
  /** Called when the View may have changed. */
  readonly onChange?: () => void;
  readonly openSocket?: (url: string) => Socket;
  readonly replica?: Replica;
}

type Welcome = MessageOf<"welcome"> & { schema: Schema; uploadLimit: number };

/** The numbers of runtime/wire/protocol.h. */
const PROTOCOL = 1;
const Section = { control: 1, changes: 2, overlay: 3 } as const;

const SILENCE_LIMIT_MS = 45_000;
const SIGN_OF_LIFE_MS = 5000;
const BUSY_LINK_BYTES = 1024;
const BUSY_RETRY_MS = 15;
const REPLACEABLE: ReadonlySet<Input[0]> = new Set(["aim", "drag", "move"]);

const encoder = new Encoder();
const decoder = new Decoder();

/** A file follows its input as it is, so the host never has to unpack a large message. */
function encodeInput(input: Input): Uint8Array<ArrayBuffer> {
  if (input[0] !== "upload") return encoder.encode(input) as Uint8Array<ArrayBuffer>;
  const head = encoder.encode(["upload", input[1]]);
  const whole = new Uint8Array(head.length + input[2].length);
  whole.set(head);
  whole.set(input[2], head.length);
  return whole;
}

export class Connection {
  status: Status = "connecting";
  readonly credentials: Credentials;
  /** Who the host says that this is. Another tab may be playing as someone else. */
  private player: Person | undefined;
  private readonly replica: Replica;
  private readonly waiting = new Map<Input[0], Input>();
  private socket: Socket | undefined;
  private hasRecalled = false;
  private failures = 0;
  private heardAt = 0;
  private signedAt = 0;
  private uploadLimit = 0;
  private watchdog: ReturnType<typeof setInterval> | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: ConnectionOptions) {
    this.credentials = new Credentials(options.link, options.storage);
    this.replica = options.replica ?? new Replica();
    this.open();
  }

  /** The same object for the life of the connection, over reconnects too. */
  get view(): View {
    return this.replica;
  }

  /** Input is dropped while the link is down. On a slow link only the latest aim, drag and move wait their turn. */
  send(input: Input): void {
    if (this.status !== "online" || !this.socket) return;
    if (input[0] === "upload" && input[2].length > this.uploadLimit) {
      const text = `${input[1]} is larger than this world's limit of ${this.uploadLimit / 2 ** 20} MB.`;
      this.options.onMessage({ type: "chat", from: null, text });
    } else if (REPLACEABLE.has(input[0]) && this.socket.bufferedAmount > BUSY_LINK_BYTES) {
      this.waiting.set(input[0], input);
      this.sendWhenFree();
    } else {
      if (REPLACEABLE.has(input[0])) this.waiting.delete(input[0]);
      this.sendWaiting();
      this.socket.send(encodeInput(input));
    }
  }

  close(): void {
    this.dropSocket();
    this.setStatus("closed");
  }

  private sendWaiting(): void {
    for (const input of this.waiting.values()) this.socket?.send(encodeInput(input));
    this.waiting.clear();
  }

  private sendWhenFree(): void {
    this.retry ??= setTimeout(() => {
      this.retry = undefined;
      if (this.socket && this.socket.bufferedAmount > BUSY_LINK_BYTES) this.sendWhenFree();
      else this.sendWaiting();
    }, BUSY_RETRY_MS);
  }

  private firstMessage(): unknown[] {
    const { credentials, player } = this;
    if (credentials.mustRecall && !this.hasRecalled) return ["recall", ...credentials.recallQuestion()];
    const name = player?.name ?? (this.options.name || credentials.name);
    const claim = player ? credentials.claim(name, player.id) : (credentials.personal ?? credentials.claim(name));
    return ["join", PROTOCOL, name, credentials.secrets(claim), credentials.identity];
  }

  private open(): void {
    const { link, openSocket = (url) => new WebSocket(url) } = this.options;
    const socket = openSocket(new URL("socket", link).href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(encoder.encode(this.firstMessage()));
    socket.onmessage = (event) => this.receive(new Uint8Array(event.data as ArrayBuffer));
    socket.onclose = () => this.reconnect();
    socket.onerror = () => {}; // A close event always follows, and is handled.
    this.socket = socket;
    this.heardAt = this.signedAt = Date.now();
    this.watchdog = setInterval(() => {
      if (Date.now() - this.heardAt > SILENCE_LIMIT_MS) this.reconnect();
    }, SILENCE_LIMIT_MS / 3);
  }

  private dropSocket(): void {
    clearInterval(this.watchdog);
    clearTimeout(this.retry);
    this.retry = undefined;
    this.waiting.clear();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private reconnect(): void {
    this.dropSocket();
    const delay = Math.min(200 * 2 ** this.failures++, 4000) * (0.5 + Math.random());
    this.retry = setTimeout(() => {
      this.retry = undefined;
      this.open();
    }, delay);
    this.setStatus("offline");
  }

  private setStatus(status: Status): void {
    if (this.status === status) return;
    this.status = status;
    this.options.onStatus?.(status);
  }

  /** The host's ping may be queued behind megabytes that the page is still working through. */
  private showLife(): void {
    if (this.heardAt - this.signedAt < SIGN_OF_LIFE_MS) return;
    this.signedAt = this.heardAt;
    this.socket?.send(new Uint8Array());
  }

  private receive(bytes: Uint8Array): void {
    this.heardAt = Date.now();
    this.showLife();
    const messages: HostMessage[] = [];
    for (const reader = new Reader(bytes); !reader.done; ) {
      const kind = reader.byte();
      const section = reader.take(reader.uint32());
      if (kind === Section.changes) this.replica.applyChanges(section);
      else if (kind === Section.overlay) this.replica.replaceOverlay(section);
      else messages.push(decoder.decode(section) as HostMessage);
    }
    for (const message of messages) this.handle(message);
    this.options.onChange?.();
  }

  private handle(message: HostMessage): void {
    if (message.type === "welcome") this.welcome(message as Welcome);
    if (message.type === "loading" && message.loaded === message.total) this.replica.finishLoading();
    if (message.type === "denied") this.close();
    if (message.type === "profile") this.credentials.noteProfile(message);
    if (message.type === "welcome" || message.type === "profile") this.player = message;
    if (message.type === "recalled") this.joinAfter(message);
    this.options.onMessage(message);
  }

  private joinAfter(recalled: MessageOf<"recalled">): void {
    this.credentials.noteRecalled(recalled);
    this.hasRecalled = true;
    this.dropSocket();
    this.open();
  }

  private welcome(message: Welcome): void {
    this.replica.startLoading(message.schema);
    this.uploadLimit = message.uploadLimit;
    this.failures = 0;
    this.credentials.remember(message);
    this.setStatus("online");
  }
}
