// What the admin's window asks of the server: console commands, and the questions of runtime/cli/console/admin_window.lua.
import type { HostMessage, Input } from "../wire/messages";

export interface PlayerRow {
  readonly id: number;
  readonly name: string;
  /** The address that the player is connected from. One who is away has none. */
  readonly peer?: string;
  readonly admin?: true;
  readonly banned?: true;
  readonly muted?: true;
  readonly owned: number;
}

export interface ChangeRow {
  /** Seconds since 1970, by the server's clock. */
  readonly time: number;
  readonly author: string;
  readonly change: string;
  /** These name whom a rollback could take it back from. */
  readonly player?: string;
  readonly pack?: string;
  /** Whether a player did it to someone else's work. */
  readonly others?: true;
}

export interface ProgramRow {
  readonly name: string;
  readonly is_tool: boolean;
  readonly running: boolean;
  readonly cpu_ms?: number;
  readonly trouble?: string;
}

export interface PackRow {
  readonly name: string;
  readonly version?: string;
  readonly trusted: boolean;
  readonly stock: boolean;
  readonly trouble?: string;
  readonly programs: readonly ProgramRow[];
}

export interface Tally {
  readonly owner: string;
  readonly removed: number;
  readonly returned: number;
  readonly changed: number;
}

export interface Questions {
  /** `more` counts those who are away and were left out. */
  players: { players: readonly PlayerRow[]; connected: number; more: number; closed: boolean; locked: boolean };
  changes: { mark: number; now: number; changes: readonly ChangeRow[] };
  packs: { packs: readonly PackRow[] };
  preview: { owners: readonly Tally[]; undone: number; kept: number; is_partial: boolean };
}

export interface Answer<Data = unknown> {
  readonly lines: { readonly text: string; readonly error: boolean }[];
  data?: Data;
}

const LINK_LOST = "The link dropped before the host answered.";

export class Requests {
  private readonly pending = new Map<number, { answer: Answer; resolve: (answer: Answer) => void }>();
  private lastNumber = 0;

  constructor(private readonly send: (input: Input) => void) {}

  /** Runs a console command. */
  run(line: string): Promise<Answer> {
    const number = ++this.lastNumber;
    const answered = new Promise<Answer>((resolve) => this.pending.set(number, { answer: { lines: [] }, resolve }));
    this.send(["admin", number, line]);
    return answered;
  }

  ask<Name extends keyof Questions>(name: Name, rest = ""): Promise<Answer<Questions[Name]>> {
    return this.run(`?${name} ${rest}`) as Promise<Answer<Questions[Name]>>;
  }

  receive(message: HostMessage): void {
    if (message.type === "welcome" || (message.type === "profile" && message.admin === null)) this.giveUp();
    const entry = message.type === "admin" && this.pending.get(message.request);
    if (!entry) return;
    if (message.text !== undefined) entry.answer.lines.push({ text: message.text, error: message.error ?? false });
    else if (message.data !== undefined) entry.answer.data = message.data;
    else if (this.pending.delete(message.request)) entry.resolve(entry.answer);
  }

  /** Neither a request nor its answer outlasts the socket. */
  private giveUp(): void {
    for (const { answer, resolve } of this.pending.values())
      resolve({ lines: [...answer.lines, { text: LINK_LOST, error: true }] });
    this.pending.clear();
  }
}
