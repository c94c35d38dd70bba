// The image of an ImageLabel or an ImageButton.
import { element } from "../ui/dom";
import type { Media } from "../world/media";
import { channelsOf, cssGradient, opacityOf, sample, Tint } from "./colors";
import type { Decor, Pair, Properties } from "./scene";

type Style = Partial<CSSStyleDeclaration>;

const RETRY_MS = 5000;
const PLAIN: Style = { inset: "0", backgroundSize: "", backgroundPosition: "", backgroundRepeat: "", borderImage: "" };

function sliced({ SliceCenter: [left, top, right, bottom], SliceScale }: Properties, natural: Pair): Style {
  const edges = [top, natural[0] - right, natural[1] - bottom, left].map((edge) => Math.max(edge, 0));
  // A middle of no width would leave a hole.
  const slices = edges.map((edge) => (right > left && bottom > top ? edge : Math.max(edge - 0.5, 0))).join(" ");
  return { borderImage: `var(--shown) ${slices} fill / ${edges.map((edge) => `${edge * SliceScale}px`).join(" ")}` };
}

/** Stretch, Fit and Crop, of the whole image or a rectangle of it. */
function scaled(p: Properties, natural: Pair, size: Pair): Style {
  const isWhole = p.ImageRectSize[0] <= 0 || p.ImageRectSize[1] <= 0;
  const [[left, top], [width, height]] = isWhole ? [[0, 0] as const, natural] : [p.ImageRectOffset, p.ImageRectSize];
  let [across, down] = [size[0] / width, size[1] / height];
  if (p.ScaleType === "Fit") across = down = Math.min(across, down);
  if (p.ScaleType === "Crop") across = down = Math.max(across, down);
  const [spareX, spareY] = [(size[0] - width * across) / 2, (size[1] - height * down) / 2];
  return {
    inset: `${Math.max(spareY, 0)}px ${Math.max(spareX, 0)}px`,
    backgroundSize: `${natural[0] * across}px ${natural[1] * down}px`,
    backgroundPosition: `${Math.min(spareX, 0) - left * across}px ${Math.min(spareY, 0) - top * down}px`,
  };
}

function tiled({ TileSize: [across, x, down, y] }: Properties, size: Pair): Style {
  const [width, height] = [across * size[0] + x, down * size[1] + y].map((side) => Math.max(side, 1));
  return { backgroundSize: `${width}px ${height}px`, backgroundRepeat: "repeat" };
}

export class Picture {
  readonly element = element("span", { className: "gui-image" });
  private readonly tint = new Tint(this.element);
  private readonly probe = new Image();
  private url: string | undefined;

  /** `redraw` is called when the image has loaded, and its size is known. */
  constructor(
    private readonly media: Media,
    redraw: () => void,
  ) {
    this.probe.addEventListener("load", redraw);
    const retry = () => {
      this.url = undefined;
      if (this.element.isConnected) redraw();
    };
    this.probe.addEventListener("error", () => setTimeout(retry, RETRY_MS));
  }

  /** Whether its Image names no file that the host has. */
  get isMissing(): boolean {
    return this.url === undefined;
  }

  show(p: Properties, size: Pair, decor: Decor): void {
    const { element, probe, media } = this;
    const url = media.url(p.Image);
    if (url && url !== this.url) probe.src = url;
    this.url = url;
    element.hidden = !url || !probe.complete || probe.naturalWidth === 0;
    if (element.hidden) return;
    for (const name of ["Image", "HoverImage", "PressedImage"] as const) {
      const other = p[name] && media.url(p[name]);
      element.style.setProperty(`--${name}`, other ? `url("${other}")` : null);
    }
    const natural: Pair = [probe.naturalWidth, probe.naturalHeight];
    const placed =
      p.ScaleType === "Slice" ? sliced(p, natural) : p.ScaleType === "Tile" ? tiled(p, size) : scaled(p, natural, size);
    const gradient = decor.UIGradient?.[0];
    Object.assign(element.style, PLAIN, placed, {
      backgroundImage: p.ScaleType === "Slice" ? "none" : "",
      opacity: `${opacityOf(p.ImageTransparency)}`,
      imageRendering: p.ResampleMode === "Pixelated" ? "pixelated" : "",
      maskImage: gradient ? cssGradient(gradient, 0, 0) : "",
    });
    this.tint.apply(element, channelsOf(p.ImageColor3, gradient && sample(gradient.Color, 0.5)));
  }
}
