// What the editor asks of the page's runtime, and through it of the server. runtime/page/editor.c is the other half.
import type { HostMessage } from "../wire/messages";
import { Reader } from "../wire/reader";
import type { Runtime } from "../wire/runtime";
import { PageBuffer } from "../world/buffer";

interface Exports {
  editor_check(): void;
  editor_load(selects: boolean, starts: boolean): void;
  editor_unload(): void;
  editor_ask(): void;
}

/** All that a player writes of a tool. */
export interface ToolText {
  readonly name: string;
  readonly source: string;
  /** As in a tool's row in tools.lua. */
  readonly selects: boolean;
  /** From Run until Stop. */
  readonly isOnBar?: boolean;
}

export interface LineError {
  readonly line: number;
  readonly message: string;
}

/** These two are as in runtime/play/written.h. Followed by a tool's name, the prefix names that tool's pack. */
const PREFIX = "editor:";
export const WRITTEN_PROGRAM = 0xed;

/** The numbers of runtime/play/saved.h. */
const Request = { list: 0, load: 1, save: 4, delete: 6 } as const;
const DONE = 0;

const encode = (text: string) => new TextEncoder().encode(text);
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

const varint = (number: number): number[] =>
  number < 0x80 ? [number] : [(number % 0x80) + 0x80, ...varint(Math.floor(number / 0x80))];

function counted(text: string): number[] {
  const bytes = encode(text);
  return [...varint(bytes.length), ...bytes];
}

/** What the runtime calls a written tool whose name an installed tool has. */
export const fullName = (name: string) => `${PREFIX}${name}/${name}`;

/** The innermost line of that tool's script that an error's message or traceback names. */
export function errorIn(name: string, report: string): LineError | undefined {
  const [, after] = report.split(`${PREFIX}${name}/tool.lua:`);
  const line = Number.parseInt(after, 10);
  const [first] = report.replaceAll(`${PREFIX}${name}/`, "").split("\n");
  return line > 0 ? { line, message: first.replace(/^tool\.lua:\d+: /, "") } : undefined;
}

export class EditorHost {
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;
  /** By the tokens of the requests. */
  private readonly waiting = new Map<number, (answer: Reader) => void>();

  constructor(private readonly runtime: Runtime) {
    this.exports = runtime.instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(runtime.instance);
  }

  /** Call it with each of the host's messages. */
  receive(message: HostMessage): void {
    if (message.type !== "shelf") return;
    const answer = new Reader(message.answer);
    const token = answer.varint();
    this.waiting.get(token)?.(answer);
    this.waiting.delete(token);
  }

  /** The first syntax error. None of the script runs. */
  check(source: string): LineError | undefined {
    this.buffer.fill(encode(source));
    this.exports.editor_check();
    const report = decode(this.buffer.bytes());
    const [, line = 1, message = report] = /^tool\.lua:(\d+): (.*)/s.exec(report) ?? [];
    return report ? { line: Number(line), message } : undefined;
  }

  /** Puts the tool on the top bar, in the place of any earlier version. */
  load({ name, source, selects }: ToolText, starts: boolean): void {
    this.call([...counted(PREFIX + name), ...encode(source)], () => this.exports.editor_load(selects, starts));
  }

  unload(name: string): void {
    this.call(counted(PREFIX + name), () => this.exports.editor_unload());
  }

  /** These four are for the items in which the server keeps the texts. Each waits for the link, and rejects if refused. */
  async list(): Promise<string[]> {
    const keys = [];
    for (const answer = await this.ask(Request.list, []); !answer.done; answer.varint())
      keys.push(decode(answer.take(answer.varint())));
    return keys;
  }

  async read(key: string): Promise<string> {
    return decode((await this.ask(Request.load, counted(key))).rest());
  }

  async save(key: string, content: string): Promise<void> {
    const [replaces, preview] = [1, counted("")];
    await this.ask(Request.save, [...counted(key), replaces, ...counted(content), ...preview]);
  }

  async delete(key: string): Promise<void> {
    await this.ask(Request.delete, counted(key));
  }

  private async ask(kind: number, rest: number[]): Promise<Reader> {
    const token = 1 + Math.floor(Math.random() * 2 ** 52);
    const answer = await new Promise<Reader>((resolve) => {
      this.waiting.set(token, resolve);
      this.call([...varint(token), kind, ...counted(PREFIX), ...rest], () => this.exports.editor_ask());
    });
    if (answer.byte() !== DONE) throw new Error(decode(answer.rest()));
    return answer;
  }

  private call(bytes: number[], exported: () => void): void {
    this.runtime.call(() => {
      this.buffer.fill(new Uint8Array(bytes));
      exported();
    });
  }
}
