// Colours, gradients and tints, as CSS. All are built from numbers.
import { svg } from "../ui/dom";
import type { Vec3 } from "../wire/messages";
import type { Gradient, Keypoints } from "./scene";

const WHITE = [1, 1, 1] as const;

/** From 0 to 1, each multiplied by that of `tint`. */
export function channelsOf(rgb: number, tint: Vec3 = WHITE): Vec3 {
  return [((rgb >> 16) / 255) * tint[0], (((rgb >> 8) & 255) / 255) * tint[1], ((rgb & 255) / 255) * tint[2]];
}

export const opacityOf = (transparency: number) => Math.min(Math.max(1 - transparency, 0), 1);

/** A colour that `shades` follows the --shade of a button under the pointer. */
export function rgba(rgb: number, transparency = 0, shades = false, tint: Vec3 = WHITE): string {
  const channels = channelsOf(rgb, tint).map((channel) => Math.round(channel * 255));
  const spelled = shades ? channels.map((channel) => `calc(${channel}*var(--shade))`) : channels;
  return `rgb(${spelled.join(" ")}/${opacityOf(transparency)})`;
}

export function sample(keypoints: Keypoints, time: number): Vec3 {
  const next = Math.max(
    keypoints.findIndex(([at]) => at >= time),
    1,
  );
  const [[start, ...from], [end, ...to]] = [keypoints[next - 1], keypoints[next]] as [Keypoints[0], Keypoints[0]];
  const share = end > start ? (time - start) / (end - start) : 0;
  const mix = (i: 0 | 1 | 2) => from[i] + (to[i] - from[i]) * share;
  return [mix(0), mix(1), mix(2)];
}

/** The colour, multiplied by a UIGradient. */
export function cssGradient(gradient: Gradient, rgb: number, transparency: number, shades = false): string {
  const { Color, Transparency, Rotation, Offset } = gradient;
  const radians = (Rotation * Math.PI) / 180;
  const shift = Offset[0] * Math.cos(radians) + Offset[1] * Math.sin(radians);
  const times = [...new Set([...Color, ...Transparency].map(([time]) => time))].sort((a, b) => a - b);
  const stops = times.map((time) => {
    const opacity = opacityOf(transparency) * opacityOf(sample(Transparency, time)[0]);
    return `${rgba(rgb, 1 - opacity, shades, sample(Color, time))} ${(time + shift) * 100}%`;
  });
  return `linear-gradient(${90 + Rotation}deg,${stops})`;
}

let tintCount = 0;

/** Multiplies the colours of an element. CSS has no function for that, so it takes a filter of SVG. */
export class Tint {
  private readonly name = `gui-tint-${tintCount++}`;
  private matrix: SVGElement | undefined;

  /** The filter is kept in `holder`. */
  constructor(private readonly holder: Element) {}

  apply(target: HTMLElement, [red, green, blue]: Vec3): void {
    const isWhite = Math.min(red, green, blue) === 1;
    target.style.filter = isWhite ? "" : `url(#${this.name})`;
    if (isWhite) return;
    if (!this.matrix) {
      this.matrix = svg("feColorMatrix", {});
      const filter = svg("filter", { id: this.name, "color-interpolation-filters": "sRGB" }, this.matrix);
      this.holder.append(svg("svg", { width: 0, height: 0, "aria-hidden": "true" }, filter));
    }
    this.matrix.setAttribute("values", `${red} 0 0 0 0 0 ${green} 0 0 0 0 0 ${blue} 0 0 0 0 0 1 0`);
  }
}
