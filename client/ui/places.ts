// Where a window is. It is in a dock, a column at one side that shares its height out, unless the player has dragged it out.
import { prefer, preferences } from "./preferences";

export type Side = "left" | "right";

/** The top left corner of a window that floats, and the size that the page had when it was put there. */
interface Spot {
  readonly x: number;
  readonly y: number;
  readonly pageWidth: number;
  readonly pageHeight: number;
}

export type Place = Side | Spot;

/** This much of a window's height always stays in reach. */
const LEAST_SHOWN_PIXELS = 90;
/** A page that has shrunk by less, as for a browser's own bar, counts as no smaller. */
const SLACK_PIXELS = 50;
/** A window is docked when it is dropped this close to a dock's line, or to its top corner. */
const LINE_PIXELS = 24;
const CORNER_PIXELS = 130;

/** On a page that has shrunk, a floating window could be out of sight or over another, so it waits in its dock. */
export function placeOf(name: string, home: Side): Place {
  const place = Object.hasOwn(preferences.windows, name) ? (preferences.windows[name] as Place) : home;
  if (typeof place === "string") return place;
  const fits = innerWidth + SLACK_PIXELS > place.pageWidth && innerHeight + SLACK_PIXELS > place.pageHeight;
  return fits ? spotAt(place.x, place.y, 0) : home;
}

export const keepPlace = (name: string, place: Place) => prefer({ windows: { ...preferences.windows, [name]: place } });

/** The nearest spot at which a window of that width is in reach. */
export function spotAt(x: number, y: number, width: number): Spot {
  const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
  const [pageWidth, pageHeight] = [innerWidth, innerHeight];
  return { x: within(x, pageWidth - width), y: within(y, pageHeight - LEAST_SHOWN_PIXELS), pageWidth, pageHeight };
}

/** The dock that would take a window that is dropped here. `room` is the area that has a dock at each side. */
export function dockNear(box: DOMRect, room: DOMRect): Side | undefined {
  const reach = box.top < room.top + CORNER_PIXELS ? CORNER_PIXELS : LINE_PIXELS;
  return (["left", "right"] as const).find((side) => Math.abs(box[side] - room[side]) < reach);
}
