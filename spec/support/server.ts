// Starts `blockyard serve` on loopback, and joins it as socket players.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { webcrypto } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { Connection, type ConnectionOptions } from "../../client/wire/connection";
import type { HostMessage, Id, Input, MessageOf, Node } from "../../client/wire/messages";
import type { Socket } from "../../client/wire/socket";
import { binary, execute, folder, output, succeeded } from "./binary";

// The page's code uses the browser's `crypto`, which Node has as a global only from version 19.
globalThis.crypto ??= webcrypto as Crypto;

const modulePath = process.env.BLOCKYARD_MODULE ?? joinPath(dirname(binary), "page/runtime.wasm");
let compiled: WebAssembly.Module | undefined;

/** The runtime that a page runs. */
export function pageModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(readFileSync(modulePath));
  return compiled;
}

/** Waits until `probe` gives something truthy, and returns that. */
export async function until<T>(probe: () => T | Promise<T>, seconds = 30): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(5)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Timed out waiting for ${probe}`);
}

export interface ServerOptions {
  args?: string[];
  /** Pack folders. Their services do not start unless the world trusts them. */
  packs?: string[];
  /** Lua that `blockyard run` applies to the world first. */
  setup?: string;
  settings?: Record<string, number | string>;
  world?: string;
}

function runOn(world: string, lua: string): string {
  const script = joinPath(folder({ "script.lua": lua }), "script.lua");
  return output(["run", script, "--world", world, "--budget-ms", "120000"]);
}

const running = new Set<ChildProcessWithoutNullStreams>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});

export class Server {
  child!: ChildProcessWithoutNullStreams;
  address = "";
  port = 0;
  stdout = "";
  /** Its standard error. */
  log = "";
  private questions = 0;

  constructor(
    readonly world: string,
    private readonly args: string[],
  ) {}

  get invite(): string {
    return `${this.address}#${this.secret("invite")}`;
  }

  get admin(): string {
    return `${this.address}#${this.secret("admin")}`;
  }

  secret(name: "invite" | "admin" | "metrics"): string {
    const links = readFileSync(joinPath(this.world, "links.txt"), "utf8");
    return links.match(new RegExp(`^${name} .*([0-9a-f]{32})$`, "m"))?.[1] ?? "";
  }

  /** Starts it, on the same port if it has run before. With --url, give a --port too. */
  async start(): Promise<void> {
    const given = this.args.includes("--port") ? this.args[this.args.indexOf("--port") + 1] : undefined;
    const port = given ? [] : ["--port", `${this.port}`];
    const child = spawn(binary, ["serve", "--world", this.world, ...port, ...this.args]);
    this.child = child;
    this.stdout = "";
    running.add(child);
    child.on("close", () => running.delete(child));
    child.stdout.setEncoding("utf8").on("data", (text) => (this.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (this.log += text));
    await this.printed(/links\.txt/);
    this.port = Number(given ?? this.stdout.match(/:(\d+)\/$/m)?.[1]);
    this.address = `http://127.0.0.1:${this.port}/`;
  }

  /** Throws unless it stops cleanly, or the signal is SIGKILL. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (running.has(this.child)) {
      this.child.kill(signal);
      await once(this.child, "close");
    }
    if (signal !== "SIGKILL" && this.child.exitCode !== 0) throw new Error(`The server failed:\n${this.log}`);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** How large a file it may write, in bytes: 0 is as a full disk. */
  limitFiles(size: number | "unlimited"): void {
    succeeded(execute("prlimit", ["--pid", `${this.child.pid}`, `--fsize=${size}:`]));
  }

  /** Types a line at its console, and returns the answer. Lua that yields has not finished by then. */
  async console(line: string): Promise<string> {
    const start = this.stdout.length;
    const mark = `end-of-answer-${this.questions++}`;
    this.child.stdin.write(`${line}\nkick ${mark}\n`);
    await this.printed(new RegExp(`${mark} .*\n`));
    return this.stdout.slice(start, this.stdout.lastIndexOf("\n", this.stdout.indexOf(mark, start)) + 1).trimEnd();
  }

  /** Stops it, and returns the lines that this Lua prints when it is run on the saved world. */
  async inspect(lua: string): Promise<string[]> {
    await this.stop();
    return runOn(this.world, lua).trimEnd().split("\n");
  }

  /** By name, without "blockyard_". */
  async metrics(): Promise<Record<string, number>> {
    const headers = { Authorization: `Bearer ${this.secret("metrics")}` };
    const text = await (await fetch(`${this.address}metrics`, { headers })).text();
    return Object.fromEntries([...text.matchAll(/^blockyard_(\w+) (.+)$/gm)].map((row) => [row[1], Number(row[2])]));
  }

  private printed(pattern: RegExp): Promise<unknown> {
    return until(() => {
      if (!running.has(this.child)) throw new Error(`The server ended:\n${this.stdout}${this.log}`);
      return pattern.test(this.stdout);
    }, 180);
  }
}

export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const world = options.world ?? joinPath(folder(), "world");
  if (options.setup || options.settings) runOn(world, options.setup ?? "");
  if (options.settings) {
    const lines = Object.entries(options.settings).map(([name, value]) => `${name} = ${value}\n`);
    writeFileSync(joinPath(world, "settings.conf"), lines.join(""));
  }
  const packs = (options.packs ?? []).flatMap((pack) => ["--pack", pack]);
  const server = new Server(world, [...packs, ...(options.args ?? [])]);
  await server.start();
  return server;
}

/** What one browser remembers. */
export function newStorage(): ConnectionOptions["storage"] {
  const items = new Map<string, string>();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => void items.set(key, value) };
}

export interface GuestOptions {
  storage?: ConnectionOptions["storage"];
  /** Which kinds of section the player applies: all, unless a load test says otherwise. */
  takes?: (kind: number) => boolean;
  socket?: WebSocket.ClientOptions;
}

/** A player with the page's runtime, but no picture. */
export class Guest {
  readonly connection: Connection;
  readonly storage: ConnectionOptions["storage"];
  readonly messages: HostMessage[] = [];
  socket!: WebSocket;
  loaded = false;
  onChange: (() => void) | undefined;

  constructor(link: string, name: string, options: GuestOptions = {}) {
    this.storage = options.storage ?? newStorage();
    this.connection = new Connection({
      link,
      name,
      storage: this.storage,
      module: pageModule(),
      takes: options.takes,
      openSocket: (url) => {
        this.socket = new WebSocket(url, options.socket);
        return this.socket as unknown as Socket;
      },
      onChange: () => this.onChange?.(),
      onMessage: (message) => {
        if (message.type === "welcome") this.loaded = false;
        if (message.type === "loading") this.loaded = message.loaded === message.total;
        this.messages.push(message);
      },
    });
  }

  get view() {
    return this.connection.runtime.view;
  }

  send(...inputs: Input[]): void {
    for (const input of inputs) this.connection.send(input);
  }

  all<Type extends HostMessage["type"]>(type: Type): MessageOf<Type>[] {
    return this.messages.filter((message) => message.type === type) as MessageOf<Type>[];
  }

  last<Type extends HostMessage["type"]>(type: Type): MessageOf<Type> | undefined {
    return this.all(type).at(-1);
  }

  /** The player's personal link, once the host has sent it. */
  async personalLink(): Promise<string> {
    const { address, personal } = await until(() => this.last("profile"));
    return `${address}#${personal}`;
  }

  /** Sends a request that the host answers with a profile, and returns that. */
  ask(request: Input): Promise<MessageOf<"profile">> {
    const count = Math.max(this.all("profile").length, 1);
    this.send(request);
    return until(() => this.all("profile")[count]);
  }

  /** Waits until the server has answered all that the player has sent. */
  async answered(): Promise<void> {
    await until(() => this.connection.status === "online" && this.loaded && !this.connection.hasUnsent);
  }

  /** The committed world that all players share, with the server's ids for the page's own blocks. */
  world(): Map<Id, Node> {
    const serialOf = (id: Id) => this.connection.runtime.serialOf(id);
    const isShared = ({ className }: Node) => className !== "PlayerGui" && className !== "PlayerScripts";
    const nodes = [...this.view.committedNodes.values()].filter(isShared).map((node) => {
      const { PrimaryPart } = node.properties;
      const properties = PrimaryPart
        ? { ...node.properties, PrimaryPart: serialOf(PrimaryPart as Id) }
        : node.properties;
      return { ...node, id: serialOf(node.id), parent: serialOf(node.parent), properties };
    });
    return new Map(nodes.map((node) => [node.id, node]));
  }

  /** The committed instances with that name. */
  named(name: string): Node[] {
    return this.view.named(name);
  }

  /** Starts a tool, and waits until it runs. */
  async use(name: string): Promise<void> {
    this.send(["tool", name, true]);
    await until(() => this.last("tools")?.tools.find((tool) => tool.name === name)?.running);
  }

  /** Clicks on whatever is highest at that spot. */
  clickAt(x: number, z: number): void {
    this.send(["aim", [x, 100, z], [0, -1, 0]], ["button", 1, true], ["button", 1, false]);
  }

  close(): void {
    this.connection.close();
    this.socket.terminate();
  }
}

/** Returns once the player has the world. If the player is turned away, throws the reason. */
export async function join(link: string, name: string, options: GuestOptions = {}): Promise<Guest> {
  const guest = new Guest(link, name, options);
  await until(() => guest.loaded || guest.last("denied")).catch((error) => {
    guest.close();
    throw error;
  });
  if (!guest.loaded) throw new Error(guest.last("denied")?.reason);
  return guest;
}

/** A server and its players, all closed when the test ends. */
export async function serverFor(test: { after(cleanup: () => unknown): void }, options: ServerOptions = {}) {
  const server = await startServer(options);
  const guests: Guest[] = [];
  test.after(() => {
    for (const guest of guests) guest.close();
    return server.stop();
  });
  const enter = async (name: string, link = server.invite, guestOptions: GuestOptions = {}) => {
    const guest = await join(link, name, guestOptions);
    guests.push(guest);
    return guest;
  };
  return { server, enter, guests };
}
