// The pictures in windows: a preview that turns, and the thumbnails of a list's rows.
import { Subject, Turntable } from "../draw/preview";
import type { FieldInfo, Id } from "../wire/messages";
import { partAt } from "../world/part";
import { element } from "./dom";
import type { Control } from "./fields";

/** A window's pictures. Each stays the same object for as long as it is in the window. */
export type Pictures = ReadonlyMap<Id, Uint8Array | null>;

/** LOOK_FLOATS of runtime/play/look.h. */
const LOOK_FLOATS = 15;
const PREVIEW_PIXELS = { width: 456, height: 192 };
export const THUMBNAIL_PIXELS = { width: 160, height: 128 };
const PREVIEW_MILLISECONDS = 40;
const PREVIEW_RADIANS_PER_SECOND = 0.8;
/** Shows the front and one side. */
const FIRST_ANGLE = 2.4;

let turntable: Turntable | undefined;

function draw(...picture: Parameters<Turntable["draw"]>): void {
  turntable ??= new Turntable();
  turntable.draw(...picture);
}

function subjectOf(looks: Uint8Array): Subject {
  const floats = new Float32Array(looks.slice().buffer);
  return new Subject(Array.from({ length: floats.length / LOOK_FLOATS }, (_, i) => partAt(floats, i * LOOK_FLOATS)));
}

/** Its value is the look of a part, or the id of a Model's picture. */
export function preview({ label }: FieldInfo): Control {
  const canvas = element("canvas", { ...PREVIEW_PIXELS, role: "img", ariaLabel: label });
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  let source: string | Uint8Array | null | undefined;
  let subject: Subject | undefined;
  let drawnAngle: number | undefined;
  const timer = setInterval(() => {
    if (!canvas.isConnected) clearInterval(timer);
    const angle = FIRST_ANGLE + (still.matches ? 0 : (performance.now() / 1000) * PREVIEW_RADIANS_PER_SECOND);
    if (!subject || angle === drawnAngle || document.hidden || !canvas.offsetParent) return;
    drawnAngle = angle;
    draw(subject, angle, canvas);
  }, PREVIEW_MILLISECONDS);
  return {
    element: canvas,
    show(value, _, pictures) {
      const next = Array.isArray(value) ? String(value) : pictures.get(value as Id);
      if (next === source) return;
      source = next;
      drawnAngle = undefined;
      // A part alone is drawn solid, so that its shape shows however clear it is.
      if (typeof next === "string") subject = new Subject([{ ...partAt(value as number[], 0), opacity: 1 }]);
      else subject = next ? subjectOf(next) : undefined;
      if (!subject) canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
    },
  };
}

const thumbnails = new WeakMap<Uint8Array, HTMLCanvasElement>();
/** The canvases that wait for a thumbnail which has never been drawn. */
const waiting = new Map<HTMLCanvasElement, Uint8Array>();
let isScheduled = false;

/** Draws one thumbnail for each frame, so that a full gallery does not hold up the page. */
function drawNext(): void {
  isScheduled = false;
  for (const canvas of waiting.keys()) if (!canvas.isConnected) waiting.delete(canvas);
  const [looks] = waiting.values();
  if (!looks) return;
  const thumbnail = element("canvas", THUMBNAIL_PIXELS);
  draw(subjectOf(looks), FIRST_ANGLE, thumbnail, true);
  thumbnails.set(looks, thumbnail);
  for (const [canvas, wanted] of [...waiting]) showThumbnail(canvas, wanted);
}

export function showThumbnail(canvas: HTMLCanvasElement, looks: Uint8Array | undefined): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const thumbnail = looks && thumbnails.get(looks);
  context.clearRect(0, 0, canvas.width, canvas.height);
  waiting.delete(canvas);
  if (thumbnail) context.drawImage(thumbnail, 0, 0);
  else if (looks) waiting.set(canvas, looks);
  if (waiting.size === 0 || isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(drawNext);
}
