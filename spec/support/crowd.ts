// Players who walk and click, and report their moves as often as the page does on a 60 Hz screen.
import { setTimeout as sleep } from "node:timers/promises";
import type { Input, Pose, Vec3 } from "../../client/wire/messages";
import { Channel, Section } from "../../client/wire/protocol";
import { type Guest, type GuestOptions, type Server, until } from "./server";

export const FRAMES_PER_SECOND = 60;
/** client/control/pilot.ts leaves 45 ms between reports. */
const FRAMES_PER_MOVE = 3;
const FRAMES_PER_PRESS = 5;
export const WALK_SPEED = 16;
const ROOT_HEIGHT = 2.5;

// Each player walks round the edge of a square plot, and builds on a grid of cells in its middle.
const PLOTS_IN_ROW = 20;
const PLOT_STUDS = 44;
/** The rows begin here, so that 500 plots fit on the baseplate. */
const FIRST_ROW = -5;
const PATH_RADIUS = 20;
const CELLS_IN_ROW = 4;
const CELL_STUDS = 6;
const CAMERA_HEIGHT = 80;

/**
 * For a player who reads all that comes, but applies no motion, and changes only while `applies` says so. One process
 * could not hold and update the worlds of hundreds.
 */
export function skimming(applies: () => boolean): GuestOptions {
  const isChange = (kind: number) => kind === Section.changes || kind === Section.place;
  return { takes: (kind) => kind !== Section.channel + Channel.motion && (!isChange(kind) || applies()) };
}

/** In milliseconds, on a clock that all threads share. */
export function now(): number {
  return Number(process.hrtime.bigint()) / 1e6;
}

function middleOf(seat: number): [x: number, z: number] {
  return [((seat % PLOTS_IN_ROW) + 1) * PLOT_STUDS, (Math.floor(seat / PLOTS_IN_ROW) + FIRST_ROW) * PLOT_STUDS];
}

/** A place to stand between the plots, in the middle of a crowd of that size. */
export function middleOfCrowd(players: number): Vec3 {
  const [x, z] = middleOf(Math.floor(players / PLOTS_IN_ROW / 2) * PLOTS_IN_ROW + PLOTS_IN_ROW / 2);
  return [x - PLOT_STUDS / 2, ROOT_HEIGHT, z - PLOT_STUDS / 2];
}

/** Whose plot holds that point; -1 near the spawn. */
export function seatAt([x, , z]: Vec3): number {
  const column = Math.round(x / PLOT_STUDS) - 1;
  return column < 0 ? -1 : column + (Math.round(z / PLOT_STUDS) - FIRST_ROW) * PLOTS_IN_ROW;
}

/** Positions in any order, as text that is equal once they have been to the host and back. */
export function spotsOf(positions: Iterable<Vec3>): string {
  return Array.from(positions, (position) => position.map(Math.fround).join(" "))
    .sort()
    .join();
}

/** The same for the characters that a player sees on plots. */
export function spotsSeenBy(guest: Guest): string {
  const positions = guest.named("HumanoidRootPart").map((root) => (root.properties.CFrame as Pose).position);
  return spotsOf(positions.filter((position) => seatAt(position) >= 0));
}

export function pathOf(seat: number, frame: number): { position: Vec3; yaw: number } {
  const [x, z] = middleOf(seat);
  const angle = ((frame / FRAMES_PER_SECOND) * WALK_SPEED) / PATH_RADIUS;
  return { position: [x + PATH_RADIUS * Math.cos(angle), ROOT_HEIGHT, z + PATH_RADIUS * Math.sin(angle)], yaw: -angle };
}

/** How many seconds before that frame the player was last at the position, which is on its path. */
export function secondsSince(seat: number, position: Vec3, frame: number): number {
  const [x, z] = middleOf(seat);
  const behind = -pathOf(seat, frame).yaw - Math.atan2(position[2] - z, position[0] - x);
  return ((behind % (2 * Math.PI)) * PATH_RADIUS) / WALK_SPEED;
}

/** Where that click goes. The pointer's way there is left out, as the host hears nothing of it. */
function cellOf(seat: number, click: number): [x: number, z: number] {
  const [x, z] = middleOf(seat);
  const cell = click % CELLS_IN_ROW ** 2;
  const offset = (index: number) => (index - (CELLS_IN_ROW - 1) / 2) * CELL_STUDS;
  return [x + offset(cell % CELLS_IN_ROW), z + offset(Math.floor(cell / CELLS_IN_ROW))];
}

export interface Play {
  clicksEach: number;
  framesPerClick: number;
}

/** What a player does in one frame. */
export interface Act {
  move?: { position: Vec3; yaw: number };
  click?: { from: Vec3; cell: [x: number, z: number] };
  releases?: boolean;
}

export function framesOf({ clicksEach, framesPerClick }: Play): number {
  return clicksEach * framesPerClick + FRAMES_PER_PRESS + 1;
}

export function actOf(seat: number, frame: number, { clicksEach, framesPerClick }: Play): Act {
  const isClick = (at: number) => at > 0 && at % framesPerClick === 0 && at <= clicksEach * framesPerClick;
  const move = pathOf(seat, frame);
  return {
    move: frame % FRAMES_PER_MOVE === 0 ? move : undefined,
    click: isClick(frame) ? { from: move.position, cell: cellOf(seat, frame / framesPerClick) } : undefined,
    releases: isClick(frame - Math.min(FRAMES_PER_PRESS, framesPerClick)),
  };
}

/** Where the player last reports to be. */
export function lastPositionOf(seat: number, play: Play): Vec3 {
  const last = framesOf(play) - 1;
  return pathOf(seat, last - (last % FRAMES_PER_MOVE)).position;
}

/** The act, as a page has it. With an epoch that is never renewed, a player who is once sent back never arrives. */
export function inputsOf({ move, click, releases }: Act, epoch: number): Input[] {
  const inputs: Input[] = move ? [["move", move.position, move.yaw, false, epoch]] : [];
  if (releases) inputs.push(["button", 1, false]);
  if (!click) return inputs;
  const [[x, , z], [toX, toZ]] = [click.from, click.cell];
  return [...inputs, ["aim", [x, CAMERA_HEIGHT, z], [toX - x, -CAMERA_HEIGHT, toZ - z]], ["button", 1, true]];
}

/** When each player's frames are due, from now on. Their first frames are spread over one click's time. */
export class Timetable {
  private readonly began = now();

  constructor(
    private readonly players: number,
    private readonly play: Play,
  ) {}

  dueAt(seat: number, frame: number): number {
    return this.began + ((frame + (seat % this.play.framesPerClick) + seat / this.players) * 1000) / FRAMES_PER_SECOND;
  }

  /** The reverse, with a fraction. */
  frameAt(seat: number, time: number): number {
    return ((time - this.dueAt(seat, 0)) * FRAMES_PER_SECOND) / 1000;
  }

  /** Plays every frame by the clock, and never waits for the host. */
  async run(playFrame: (seat: number, frame: number) => void): Promise<void> {
    const { players, play } = this;
    const steps = players * (framesOf(play) + play.framesPerClick);
    for (let step = 0; step < steps; await sleep(1))
      for (const time = now(); step < steps; step++) {
        const seat = step % players;
        const frame = Math.floor(step / players) - (seat % play.framesPerClick);
        if (this.dueAt(seat, frame) > time) break;
        if (frame >= 0 && frame < framesOf(play)) playFrame(seat, frame);
      }
  }
}

/** Teleports the guest's character, and returns the epoch of its moves from then on. */
export async function putAt(server: Server, guest: Guest, position: Vec3): Promise<number> {
  await until(() => guest.last("place"));
  const root = `game:GetService("Players")["${guest.last("welcome")?.name}"].Character.HumanoidRootPart`;
  server.child.stdin.write(`${root}.CFrame = CFrame.new(${position})\n`);
  await until(() => seatAt(guest.last("place")?.position ?? [0, 0, 0]) === seatAt(position));
  return guest.last("place")?.epoch ?? 0;
}

/** Puts each guest on a plot, with the tool in hand. Returns a function that has them walk and click. */
export async function gather(server: Server, guests: Guest[], tool: string): Promise<(play: Play) => Promise<void>> {
  const epochs = await Promise.all(guests.map((guest, seat) => putAt(server, guest, pathOf(seat, 0).position)));
  await Promise.all(guests.map((guest) => guest.use(tool)));
  return (play) =>
    new Timetable(guests.length, play).run((seat, frame) =>
      guests[seat]?.send(...inputsOf(actOf(seat, frame, play), epochs[seat] ?? 0)),
    );
}
