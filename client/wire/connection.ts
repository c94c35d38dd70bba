// One player's link to the host. It joins on each new socket, and passes messages between the server, the page's runtime
// and the rest of the page. It keeps the secrets, which the runtime never sees.
import { Decoder } from "@msgpack/msgpack";
import type { View } from "../world/view";
import { Credentials, type Store } from "./credentials";
import type {
  HostMessage,
  Input,
  MessageOf,
  Person,
  PlayerInfo,
  SaveState,
  Vec3,
  Waiting,
  WindowInfo,
} from "./messages";
import { encodeMessage, Outbox } from "./outbox";
import { Delivery, PROTOCOL, type Receipt, readReceipt, Section, sectionsOf } from "./protocol";
import { isLocal, Runtime } from "./runtime";
import { HostSocket, type Socket } from "./socket";
import { completeWindows } from "./windows";

/**
 * "silent" means that the socket is open, but nothing has come for some seconds. "offline" lasts until an attempt
 * succeeds, and attempts come by themselves. "closed" follows `close` or a "denied".
 */
export type Status = "connecting" | "online" | "silent" | "offline" | "closed";

export interface ConnectionOptions {
  /** The page's address, which may be an invite, admin or personal link. */
  readonly link: string;
  /** Empty for the player who last joined from this browser. A personal link overrides it. */
  readonly name: string;
  /** Keeps the Credentials between visits: `localStorage` in a browser. */
  readonly storage: Store;
  readonly module: WebAssembly.Module;
  /** The version of the page's files. A host that has another turns the player away. */
  readonly version?: string;
  /** Called once the View has all the changes that came with the message. */
  readonly onMessage: (message: HostMessage) => void;
  readonly onStatus?: (status: Status) => void;
  /** Called when the View may have changed. */
  readonly onChange?: () => void;
  /** Called when what the server has yet to answer may have changed. */
  readonly onWaiting?: (waiting: Waiting) => void;
  /** Called if the runtime fails. The connection still delivers what it holds. Without this, the error is thrown. */
  readonly onCrash?: (error: unknown) => void;
  readonly openSocket?: (url: string) => Socket;
  /** Says which kinds of section the runtime is given. A load test's players skip those that they need not apply. */
  readonly takes?: (kind: number) => boolean;
}

const NOTHING = new Uint8Array();
const decoder = new Decoder();

export class Connection {
  status: Status = "connecting";
  readonly credentials: Credentials;
  readonly runtime: Runtime;
  /** The bytes of the largest file that the host takes. */
  uploadLimit = Infinity;
  /** Who the host says that this is. Another tab may be playing as someone else. */
  private player: Person | undefined;
  private readonly losses = new Set<string>();
  private readonly outbox = new Outbox((text) => this.losses.add(text));
  private readonly socket: HostSocket;
  private hasRecalled = false;
  private attempt = Math.floor(Math.random() * 2 ** 48);
  private cannotSave = false;
  /** How far this page has got in the player's mailbox: see runtime/server/mailbox.h. */
  private mailboxPlace = 0;
  /** Kept in case the runtime crashes, as the outbox can be delivered only in the same visit. */
  private greeting: Uint8Array = NOTHING;
  private ray: readonly Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  private readonly windows = { tools: [] as readonly WindowInfo[], services: [] as readonly WindowInfo[] };
  private players = new Map<number, PlayerInfo>();
  /** What the runtime and the rest of the page were last told. */
  private readonly told = { answered: 0, version: 0, state: "saved" as SaveState };

  constructor(private readonly options: ConnectionOptions) {
    this.credentials = new Credentials(options.link, options.storage);
    this.runtime = new Runtime({
      module: options.module,
      send: (channel, bytes, delivery) => this.outbox.add(["runtime", channel], delivery, bytes),
      onMessage: (message) => this.pass(message, "tools"),
      onChange: () => this.afterRun(),
      onCrash: (error) => {
        if (!options.onCrash) throw error;
        options.onCrash(error);
      },
    });
    const { link, openSocket = (url) => new WebSocket(url) } = options;
    this.socket = new HostSocket({
      open: () => openSocket(new URL("socket", link).href.replace(/^http/, "ws")),
      firstMessage: () => this.firstMessage(),
      onMessage: (message) => this.receive(message),
      onSilence: (isSilent) => this.setSilent(isSilent),
      onLoss: () => {
        this.outbox.unlink();
        this.setStatus("offline");
      },
    });
    this.socket.open();
  }

  /** The same object for the life of the connection, over reconnects too. */
  get view(): View {
    return this.runtime.view;
  }

  /** Whether closing the page now could lose something. */
  get hasUnsent(): boolean {
    return this.outbox.hasUnanswered || (this.outbox.hasUnsavedEdits && this.saveState !== "saving");
  }

  send(input: Input): void {
    if (this.status === "closed") return;
    switch (input[0]) {
      case "console":
        // The runtime first tells the server of the selection and the pointer, for `history`. It never sees the line.
        this.runtime.input(["console", ""]);
        this.outbox.add(input, Delivery.once);
        break;
      case "chat":
        this.outbox.add(input, Delivery.once);
        break;
      case "trust":
      case "rename":
      case "relink":
        this.outbox.add(input, Delivery.edit);
        break;
      case "upload":
        this.upload(input[1], input[2]);
        break;
      // A character and a service's windows end with the socket, so input for them means nothing on the next one.
      case "get up":
        this.outbox.add(input, Delivery.ifLinked);
        this.runtime.input(input);
        break;
      case "drive":
      case "lean":
      case "get out":
      case "admin": // The window asks again by itself, and a kick must not come minutes late.
        this.outbox.add(input, Delivery.ifLinked);
        break;
      case "field":
      case "close":
        if (isLocal(input[1])) this.runtime.input(input);
        else this.outbox.add(input, Delivery.ifLinked);
        break;
      default:
        if (input[0] === "move") this.outbox.add(input, Delivery.ifLinked);
        if (input[0] === "aim") this.ray = [input[1], input[2]];
        this.runtime.input(input);
    }
    this.report();
  }

  close(): void {
    this.outbox.unlink();
    this.socket.close();
    this.runtime.close();
    this.setStatus("closed");
  }

  private upload(name: string, bytes: Uint8Array): void {
    if (bytes.length <= this.uploadLimit) this.outbox.add(["upload", name, ...this.ray], Delivery.edit, bytes);
    else this.losses.add(`${name} is larger than this world's limit of ${this.uploadLimit / 2 ** 20} MB.`);
  }

  private get saveState(): SaveState {
    const { hasUnsavedEdits } = this.outbox;
    if (this.status !== "online") return hasUnsavedEdits ? "unsent" : "saved";
    return this.cannotSave ? "failing" : hasUnsavedEdits ? "saving" : "saved";
  }

  /** Tells the rest of the page what has changed in the outbox. */
  private report(): void {
    const { told, options, outbox, saveState: state } = this;
    if (told.version !== outbox.version) {
      told.version = outbox.version;
      options.onWaiting?.(outbox.waiting);
    }
    if (told.state !== state) {
      told.state = state;
      options.onMessage({ type: "saved", state });
    }
    for (const text of this.losses) {
      this.losses.delete(text);
      options.onMessage({ type: "chat", from: null, text });
    }
  }

  /** Returns whether that was news to the runtime. */
  private passOnAnswers(): boolean {
    const { answered } = this.outbox;
    if (answered <= this.told.answered) return false;
    this.told.answered = answered;
    this.runtime.answered(answered);
    return true;
  }

  private afterRun(): void {
    this.outbox.release();
    this.report();
    this.options.onChange?.();
  }

  private greet(): Uint8Array {
    const greeting = this.runtime.greeting();
    if (greeting.length > 0) this.greeting = greeting;
    return this.greeting;
  }

  private firstMessage(): Uint8Array<ArrayBuffer> {
    const { credentials, player, options } = this;
    if (credentials.mustRecall && !this.hasRecalled)
      return encodeMessage(["recall", ...credentials.recallQuestion()], NOTHING);
    const name = player?.name ?? (options.name || credentials.name);
    const claim = player ? credentials.claim(name, player.id) : (credentials.personal ?? credentials.claim(name));
    const join = ["join", PROTOCOL, name, credentials.secrets(claim), credentials.identity];
    join.push(this.mailboxPlace, ++this.attempt);
    return encodeMessage(options.version ? [...join, options.version] : join, this.greet());
  }

  private setStatus(status: Status): void {
    if (this.status === status) return;
    this.status = status;
    this.options.onStatus?.(status);
    this.report();
  }

  private setSilent(isSilent: boolean): void {
    if (this.status !== (isSilent ? "online" : "silent")) return;
    this.outbox.pause(isSilent);
    this.setStatus(isSilent ? "silent" : "online");
  }

  private receive(bytes: Uint8Array): void {
    const messages: HostMessage[] = [];
    let hasNews = false;
    for (const [kind, section] of sectionsOf(bytes)) {
      if (kind === Section.receipt) this.takeReceipt(readReceipt(section));
      else if (kind === Section.control) messages.push(this.readControl(section));
      else if (this.options.takes?.(kind) ?? true) {
        this.runtime.receive(kind, section);
        hasNews = true;
      }
    }
    hasNews = this.passOnAnswers() || hasNews;
    for (const message of messages) this.handle(message);
    if (hasNews || messages.length > 0) this.runtime.run();
    else this.report();
  }

  private takeReceipt(receipt: Receipt): void {
    if (receipt.wantsAcknowledgement) this.socket.acknowledge();
    this.cannotSave = receipt.cannotSave;
    this.mailboxPlace = receipt.mailboxPlace;
    this.outbox.acknowledge(receipt);
  }

  /** The outbox takes a welcome at once, because the sections that follow it assume that. */
  private readControl(section: Uint8Array): HostMessage {
    const message = decoder.decode(section) as HostMessage;
    if (message.type === "welcome" && this.socket.current) {
      this.outbox.link(this.socket.current, message);
      this.passOnAnswers();
    }
    return message;
  }

  private handle(message: HostMessage): void {
    if (message.type === "welcome") this.welcome(message);
    if (message.type === "denied") this.close();
    if (message.type === "profile") this.credentials.noteProfile(message);
    if (message.type === "profile") this.view.media.admit(message.id, message.mediaKey);
    if (message.type === "welcome" || message.type === "profile") this.player = message;
    if (message.type === "place") message.character = this.runtime.localOf(message.character);
    if (message.type === "recalled") this.joinAfter(message);
    if (message.type === "players") message.players = this.completePlayers(message.players);
    this.pass(message, "services");
  }

  /** The page is shown one list of windows: those of its own tools, and those of the server's services. */
  private pass(message: HostMessage, from: keyof Connection["windows"]): void {
    if (message.type === "windows") this.windows[from] = completeWindows(message.windows, this.windows[from]);
    const { tools, services } = this.windows;
    this.options.onMessage(message.type === "windows" ? { ...message, windows: [...tools, ...services] } : message);
  }

  /** When someone joins or leaves, the host sends the others as their ids alone. */
  private completePlayers(sent: readonly (PlayerInfo | number)[]): PlayerInfo[] {
    const players = sent.flatMap((one) => (typeof one === "number" ? (this.players.get(one) ?? []) : one));
    this.players = new Map(players.map((one) => [one.id, one]));
    return players;
  }

  private joinAfter(recalled: MessageOf<"recalled">): void {
    this.credentials.noteRecalled(recalled);
    this.hasRecalled = true;
    this.outbox.unlink();
    this.socket.open();
  }

  private welcome(message: MessageOf<"welcome">): void {
    this.greet();
    this.uploadLimit = message.uploadLimit;
    this.socket.forgetFailures();
    this.credentials.remember(message);
    this.setStatus("online");
  }
}
