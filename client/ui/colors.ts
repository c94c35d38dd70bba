// The fields that choose a colour by pointing: a palette, and a wheel.
import type { Vec3 } from "../wire/messages";
import { button, cssColor, type DragPoint, element, onDrag } from "./dom";
import type { Control, Edit } from "./fields";

// biome-ignore format: three rows, as they are shown
const PALETTE = [
  0xf5f3ee, 0xffb3b3, 0xffcf9e, 0xfff0a3, 0xb9e8a6, 0xa3e6e0, 0xa9cdff, 0xd6baff, 0xd9b98c,
  0xa3a2a5, 0xe5484d, 0xf58a2e, 0xf7ce38, 0x52b04f, 0x21b3a6, 0x3584e4, 0x9560e0, 0xa06b3f,
  0x2b2d33, 0x96322d, 0xb85c24, 0xad8b1f, 0x2a6b37, 0x166b6e, 0x204a8f, 0x58348f, 0x5c3d28,
];

const clamp = (value: number) => Math.min(1, Math.max(0, value));

/** The browser's own way to choose any colour. */
export function picker(edit: Edit, label: string): Control {
  const custom = element("input", { type: "color", ariaLabel: label, title: "Any colour" });
  custom.addEventListener("change", () => {
    edit(Number.parseInt(custom.value.slice(1), 16));
    custom.blur();
  });
  return {
    element: custom,
    show(value) {
      custom.value = cssColor(Number(value));
      custom.classList.toggle("mixed", value === null);
    },
  };
}

export function palette(edit: Edit, label: string): Control {
  const custom = picker(edit, label);
  const swatches = PALETTE.map((rgb) => {
    const swatch = button({ className: "swatch", ariaLabel: cssColor(rgb) }, () => edit(rgb));
    swatch.style.background = cssColor(rgb);
    return swatch;
  });
  return {
    element: element("div", { className: "palette" }, custom.element, element("div", {}, ...swatches)),
    show(value, ...rest) {
      custom.show(value, ...rest);
      for (const [i, swatch] of swatches.entries()) swatch.ariaPressed = String(PALETTE[i] === value);
    },
  };
}

function cssHsv(hue: number, saturation: number, value: number): string {
  return `hwb(${hue * 360} ${(1 - saturation) * value * 100}% ${(1 - value) * 100}%)`;
}

/** Hue is the angle, anticlockwise from red on the right; saturation is the distance from the centre. */
export function wheel(edit: Edit): Control {
  const [marker, level] = [element("i"), element("i")];
  const disc = element("div", { className: "disc", ariaLabel: "Hue and saturation" }, marker);
  const bar = element("div", { className: "value", ariaLabel: "Value" }, level);
  let [hue, saturation, value] = [0, 0, 1];
  let dragging = false;

  const draw = () => {
    const angle = hue * Math.PI * 2;
    marker.style.left = `${50 + Math.cos(angle) * saturation * 50}%`;
    marker.style.top = `${50 - Math.sin(angle) * saturation * 50}%`;
    marker.style.background = level.style.background = cssHsv(hue, saturation, value);
    level.style.top = `${(1 - value) * 100}%`;
    disc.style.setProperty("--shade", String(1 - value));
    bar.style.color = cssHsv(hue, saturation, 1);
  };
  // The choice goes to the host once, on release; until then the page draws it.
  const track = (target: HTMLElement, choose: (point: DragPoint) => void) =>
    onDrag(target, {
      move(point) {
        dragging = true;
        marker.hidden = level.hidden = false;
        choose(point);
        draw();
      },
      end() {
        dragging = false;
        edit([hue, saturation, value]);
      },
    });
  track(disc, ({ across, down }) => {
    hue = (Math.atan2(0.5 - down, across - 0.5) / (Math.PI * 2) + 1) % 1;
    saturation = clamp(Math.hypot(across - 0.5, down - 0.5) * 2);
  });
  track(bar, ({ down }) => {
    value = clamp(1 - down);
  });

  return {
    element: element("div", { className: "wheel" }, disc, bar),
    show(shown) {
      marker.hidden = level.hidden = shown === null && !dragging;
      if (shown && !dragging) [hue, saturation, value] = shown as Vec3;
      draw();
    },
  };
}
