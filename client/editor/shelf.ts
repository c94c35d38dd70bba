// A player's written tools, and how their texts are kept.
//
// Each change makes a new revision, under a random key, and no key's text is ever changed. The browser keeps a revision
// from the key press until the server has it on its disk. Only then are the revisions that it replaces deleted. So if
// two pages change one tool, neither writes over the other: both texts survive, as two tools.
import type { Store } from "../wire/credentials";
import type { EditorHost, ToolText } from "./host";

export const MOST_TOOLS = 50;
export const MOST_CHARACTERS = 100_000;
/** The same as for a name in tools.lua. */
const MOST_NAME_BYTES = 40;
/** A change is sent to the server once it is this old. */
const SAVE_AFTER_MS = 1500;

interface Revision extends ToolText {
  readonly replaces: readonly string[];
}

export interface WrittenTool {
  text: ToolText;
  key: string;
  isSaved: boolean;
  /** The keys of those of its revisions that the server may have. */
  stored: string[];
}

export interface ShelfOptions {
  readonly server: Pick<EditorHost, "list" | "read" | "save" | "delete">;
  readonly browser: Store;
  /** The key under which the browser keeps this player's unsent revisions. */
  readonly place: () => string;
  /** Called when `tools`, `isSaved` or `problem` may have changed. */
  readonly onChange: () => void;
  /** Hears a sentence for the player. */
  readonly onNotice: (text: string) => void;
}

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const byteLength = (text: string) => new TextEncoder().encode(text).length;

function parse(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}

function isRevision(value: unknown): value is Revision {
  const { name, source, selects, replaces } = (value ?? {}) as Partial<Revision>;
  const hasText = typeof name === "string" && typeof source === "string" && typeof selects === "boolean";
  return hasText && Array.isArray(replaces);
}

/** The name that is meant by what was typed. */
export const tidyName = (typed: string) => typed.normalize().trim().replace(/\s+/g, " ");

export class Shelf {
  tools: WrittenTool[] = [];
  /** Why the server did not take the last change. It is offered again with the next one. */
  problem = "";
  /** The server is asked one thing after another. */
  private work = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: ShelfOptions) {}

  get isSaved(): boolean {
    return this.tools.every((tool) => tool.isSaved);
  }

  /** Why the tool cannot have that name, if it cannot. */
  faultOfName(name: string, tool?: WrittenTool): string | undefined {
    if (!/^[\p{L}\p{M}\p{N} _-]+$/u.test(name)) return "A name is made of letters, digits, spaces, _ and -.";
    if (byteLength(name) > MOST_NAME_BYTES) return `That name is too long: the limit is ${MOST_NAME_BYTES} bytes.`;
    const isTaken = this.tools.some((other) => other !== tool && other.text.name.toLowerCase() === name.toLowerCase());
    return isTaken ? `You have a tool named ${name} already.` : undefined;
  }

  /** A name that is taken gets a number. */
  add(text: ToolText): WrittenTool {
    const tool = { text, key: "", isSaved: false, stored: [] };
    this.tools.push(tool);
    this.change(tool, { name: this.freeName(tool) });
    return tool;
  }

  change(tool: WrittenTool, changes: Partial<ToolText>): void {
    const earlier = tool.key;
    Object.assign(tool, { text: { ...tool.text, ...changes }, key: newKey(), isSaved: false });
    this.keepUnsent(earlier, { [tool.key]: { ...tool.text, replaces: tool.stored } });
    this.timer ??= setTimeout(() => this.save(), SAVE_AFTER_MS);
    this.options.onChange();
  }

  remove(tool: WrittenTool): Promise<void> {
    this.tools = this.tools.filter((other) => other !== tool);
    this.keepUnsent(tool.key);
    return this.inTurn(async () => {
      for (const key of await this.options.server.list())
        if (tool.stored.includes(key)) await this.options.server.delete(key);
    });
  }

  /** Sends what has changed, without the usual wait. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      // A tool that is refused must not hold back the others, which may make room for it.
      const refusals: unknown[] = [];
      for (const tool of this.tools) await this.saveTool(tool).catch((error) => refusals.push(error));
      if (refusals.length > 0) throw refusals[0];
    });
  }

  /** Takes in what other pages have saved or left unsent. Call it at first, and after each reconnect. */
  async refresh(): Promise<void> {
    await this.inTurn(async () => {
      const known = new Set(this.tools.flatMap((tool) => tool.stored));
      const keys = await this.options.server.list();
      const found: Record<string, Revision> = {};
      for (const key of keys.filter((key) => !known.has(key))) {
        const revision = parse(await this.options.server.read(key));
        if (isRevision(revision)) found[key] = revision;
      }
      this.merge(keys, { ...found, ...this.unsent() });
    });
    void this.save();
  }

  private merge(keys: string[], found: Record<string, Revision>): void {
    const replaced = new Set(Object.values(found).flatMap((revision) => revision.replaces));
    this.tools = this.tools.filter(({ key, isSaved }) => !isSaved || (keys.includes(key) && !replaced.has(key)));
    for (const [key, { replaces, ...text }] of Object.entries(found)) {
      if (this.tools.some((tool) => tool.key === key)) continue;
      const isSaved = keys.includes(key);
      if (isSaved || replaced.has(key)) this.keepUnsent(key);
      if (replaced.has(key)) continue;
      const stored = keys.filter((other) => other === key || replaces.includes(other));
      const tool = { text, key, isSaved, stored };
      this.tools.push(tool);
      if (!this.faultOfName(text.name, tool)) continue;
      this.change(tool, { name: this.freeName(tool) });
      this.options.onNotice(`${text.name} was changed in two places. Both are kept: one is now ${tool.text.name}.`);
    }
  }

  private async saveTool(tool: WrittenTool): Promise<void> {
    if (!this.tools.includes(tool)) return;
    const { server } = this.options;
    const { key, text } = tool;
    const replaces = tool.stored.filter((other) => other !== key);
    if (!tool.isSaved) {
      tool.stored = [...replaces, key];
      await server.save(key, JSON.stringify({ ...text, replaces })).catch((error) => {
        tool.stored = replaces;
        throw error;
      });
      tool.isSaved = tool.key === key;
      this.keepUnsent(key);
    }
    // Another page may have deleted it first. If it stays for another reason, the next refresh finds it.
    for (const other of replaces) await server.delete(other).catch(() => {});
    tool.stored = [key];
  }

  private freeName(tool: WrittenTool): string {
    let stem = [...tool.text.name.replace(/ \d+$/, "").replace(/[^\p{L}\p{M}\p{N} _-]/gu, "")];
    while (byteLength(`${stem.join("")} 999`) > MOST_NAME_BYTES) stem = stem.slice(0, -1);
    let { name } = tool.text;
    for (let number = 2; this.faultOfName(name, tool); number++) name = tidyName(`${stem.join("")} ${number}`);
    return name;
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    this.work = this.work.then(async () => {
      this.problem = await task().then(
        () => "",
        (error: Error) => error.message,
      );
      this.options.onChange();
    });
    return this.work;
  }

  /** It is read anew each time, as this player's other tabs share it. */
  private unsent(): Record<string, Revision> {
    const kept = parse(this.options.browser.getItem(this.options.place())) ?? {};
    return Object.fromEntries(Object.entries(kept).filter(([, revision]) => isRevision(revision)));
  }

  private keepUnsent(dropped: string, added: Record<string, Revision> = {}): void {
    const { [dropped]: _, ...kept } = this.unsent();
    this.options.browser.setItem(this.options.place(), JSON.stringify({ ...kept, ...added }));
  }
}
