// What an edit costs the host, and how long it takes to reach other players.
import { setTimeout as sleep } from "node:timers/promises";
import type { Vec3 } from "../../client/wire/messages";
import { until } from "../../spec/support/server";
import { cpuSeconds } from "../child";
import { percentile } from "../measure";
import { anyPosition, BLOCKS_EACH, type Builder, blocks, fingerprint, type Host, PLAYERS, seededRandom } from "./scene";

/** About this many edits are timed in each second. Looking for every one would slow the players' process. */
const TIMED_PER_SECOND = 500;

/** A player who notes how long others' edits take to arrive. One whose block moves again meanwhile waits for that. */
class Watcher {
  private awaited: { block: number; sentAt: number }[] = [];

  constructor(
    readonly builder: Builder,
    expected: Vec3[],
    waits: (milliseconds: number) => void,
  ) {
    builder.watch((positionOf) => {
      const now = performance.now();
      this.awaited = this.awaited.filter(({ block, sentAt }) => {
        const hasArrived = positionOf(block).every((value, axis) => value === expected[block]?.[axis]);
        if (hasArrived) waits(now - sentAt);
        return !hasArrived;
      });
    });
  }

  get hasAll(): boolean {
    return this.awaited.length === 0;
  }

  expect(block: number): void {
    this.awaited.push({ block, sentAt: performance.now() });
  }
}

/** The players take turns to move a block, and it is known all along where every block should be. */
export class Editing {
  private readonly random = seededRandom(2);
  private readonly dice = seededRandom(3);
  private readonly expected = blocks().map(({ x, y, z }): Vec3 => [x, y, z]);
  private readonly watchers: Watcher[];
  private waits: number[] = [];
  private moves = 0;

  constructor(
    private readonly host: Host,
    private readonly builders: Builder[],
    decoding: Builder[],
  ) {
    this.watchers = decoding.map((builder) => new Watcher(builder, this.expected, (wait) => this.waits.push(wait)));
  }

  /** The host's CPU time for each edit in microseconds, until players have seen the last, and waits in milliseconds. */
  async run(perSecond: number, seconds: number): Promise<{ cpu: number; usual: number; worst: number }> {
    const [before, began, total] = [cpuSeconds(this.host.child), performance.now(), perSecond * seconds];
    this.waits = [];
    for (let sent = 0; sent < total; await sleep(1))
      for (const due = Math.min(total, ((performance.now() - began) / 1000) * perSecond); sent < due; sent++)
        this.move(this.dice() < TIMED_PER_SECOND / perSecond);
    await until(() => this.watchers.every((watcher) => watcher.hasAll));
    const wanted = fingerprint(this.expected);
    await until(() => this.watchers.every(({ builder }) => fingerprint(builder.positions()) === wanted));
    await sleep(100);
    const cpu = ((cpuSeconds(this.host.child) - before) / total) * 1e6;
    return { cpu, usual: percentile(this.waits, 50), worst: percentile(this.waits, 99) };
  }

  private move(isTimed: boolean): void {
    const [seat, turn] = [this.moves % PLAYERS, Math.floor(this.moves++ / PLAYERS)];
    const [builder, block] = [this.builders[seat], seat * BLOCKS_EACH + (turn % BLOCKS_EACH)];
    const position = anyPosition(this.random);
    this.expected[block] = position;
    if (isTimed) for (const watcher of this.watchers) if (watcher.builder !== builder) watcher.expect(block);
    builder?.move(position);
  }
}
