// The C runtime in the page. It holds the replica and runs the player's tools: it takes Inputs, and gives HostMessages.
import { Decoder, Encoder } from "@msgpack/msgpack";
import { PageBuffer } from "../world/buffer";
import { View } from "../world/view";
import type { HostMessage, Id, Input } from "./messages";
import { type Delivery, sectionsOf } from "./protocol";
import { instantiate } from "./system";

export interface RuntimeOptions {
  readonly module: WebAssembly.Module;
  /** Sends a channel's message to the server. Returns its number, or 0 if it is `ifLinked` or there is no room. It must not call back. */
  readonly send: (channel: number, bytes: Uint8Array, delivery: Delivery) => number;
  readonly onMessage: (message: HostMessage) => void;
  /** Called when the view may have changed. */
  readonly onChange: () => void;
  /** Called if the module fails. It then does nothing more. */
  readonly onCrash: (error: unknown) => void;
}

/** The arguments of page_measure, in runtime/page/gui.c. */
type Measured = [text: number, length: number, family: number, familyLength: number, weight: number, italic: number];

/** The functions of runtime/page/page.c. */
interface Exports {
  readonly memory: WebAssembly.Memory;
  open(): void;
  greet(): void;
  receive(kind: number, now: number): void;
  answered(number: number): void;
  input(now: number): void;
  /** Leaves control sections in the buffer, and returns when it must next be called. */
  run(now: number): number;
  pointer_use(): number;
  gui_is_needed(): number;
  local_of(serial: number): Id;
  serial_of(id: Id): number;
}

/** What the left button or a finger is for, in the order of runtime/play/drag.h, which explains each. */
const POINTER_USES = ["look", "select", "box", "hold", "captured", "wield", "play"] as const;
export type PointerUse = (typeof POINTER_USES)[number];

/** FIRST_LOCAL_ID of runtime/wire/serials.h. */
const FIRST_LOCAL_ID = 2 ** 50;

/** Whether the page itself made the window or instance. */
export const isLocal = (id: Id) => id >= FIRST_LOCAL_ID;

const encoder = new Encoder();
const decoder = new Decoder();

export class Runtime {
  readonly view: View;
  /** These two are for client/gui/ and client/editor/, which have their own calls of the module. */
  readonly instance: WebAssembly.Instance;
  measure = (..._: Measured) => -1;
  private readonly exports: Exports;
  private readonly buffer: PageBuffer;
  private readonly began = performance.now();
  private alarm: ReturnType<typeof setTimeout> | undefined;
  private alarmDue = Infinity;
  private closed = false;

  constructor(private readonly options: RuntimeOptions) {
    const send = (channel: number, address: number, length: number, delivery: Delivery) =>
      options.send(channel, new Uint8Array(this.exports.memory.buffer, address >>> 0, length).slice(), delivery);
    const measure = (...text: Measured) => this.measure(...text);
    const instance = instantiate(options.module, { send, measure });
    this.instance = instance;
    this.exports = instance.exports as unknown as Exports;
    this.buffer = new PageBuffer(instance);
    this.exports.open();
    this.view = new View(instance, () => this.now());
  }

  /** The bytes that follow "join". They tell the server what this runtime already has. */
  greeting(): Uint8Array {
    this.guarded(() => this.exports.greet());
    return this.closed ? new Uint8Array() : this.buffer.bytes().slice();
  }

  /** Takes one section of a message from the server. Call `run` after the message's last. */
  receive(kind: number, bytes: Uint8Array): void {
    this.guarded(() => {
      this.buffer.fill(bytes);
      this.exports.receive(kind, this.now());
    });
  }

  /** The server has answered every message up to that number, or they will never be sent. Call `run` afterwards. */
  answered(number: number): void {
    this.guarded(() => this.exports.answered(number));
  }

  /** Plays the input, and all that the tools do about it. */
  input(input: Input): void {
    this.call(() => {
      this.buffer.fill(encoder.encodeSharedRef(input));
      this.exports.input(this.now());
    });
  }

  /** Makes a call of the module that may leave work to be run. */
  call(exported: () => void): void {
    this.guarded(exported);
    this.run();
  }

  /** Runs what is ready or due, and passes on the news. */
  run(): void {
    const messages: HostMessage[] = [];
    this.guarded(() => {
      this.setAlarm(this.exports.run(this.now()));
      for (const [, section] of sectionsOf(this.buffer.bytes().slice()))
        messages.push(decoder.decode(section) as HostMessage);
      this.view.media.catchUp();
    });
    for (const message of messages) this.options.onMessage(message);
    this.options.onChange();
  }

  pointerUse(): PointerUse {
    return this.closed ? "look" : (POINTER_USES[this.exports.pointer_use()] as PointerUse);
  }

  get hasGui(): boolean {
    return !this.closed && this.exports.gui_is_needed() !== 0;
  }

  /** The number by which the server knows an instance; 0 if it does not. */
  serialOf(id: Id): number {
    return this.exports.serial_of(id);
  }

  /** The reverse. After a server was killed, even an instance that it made may have another id here. */
  localOf(serial: number): Id {
    return this.closed ? serial : this.exports.local_of(serial);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.alarm);
  }

  private now(): number {
    return (performance.now() - this.began) / 1000;
  }

  private guarded(call: () => void): void {
    if (this.closed) return;
    try {
      call();
    } catch (error) {
      this.close();
      this.options.onCrash(error);
    }
  }

  private setAlarm(due: number): void {
    if (due === this.alarmDue) return;
    clearTimeout(this.alarm);
    this.alarmDue = due;
    if (due === Infinity) return;
    const ring = () => {
      this.alarmDue = Infinity;
      this.run();
    };
    // A timer's delay must fit in 31 bits.
    this.alarm = setTimeout(ring, Math.min(Math.max(Math.ceil((due - this.now()) * 1000), 0), 2 ** 30));
  }
}
