// Packs' pictures as textures. Their colours are multiplied by their alpha, so that edges have no dark fringe.
import { DataTexture, LinearFilter, RepeatWrapping, Texture } from "three";
import type { Media } from "../world/media";

/** A larger picture is scaled down to this, as in Roblox. */
const LONGEST_SIDE = 1024;
const MOST_PIXELS = 32 << 20;
const MOST_DOWNLOADS = 4;
const MOST_NAMES = 4096;
const RETRY_MS = 10_000;
const DRAWN_SIDE = 64;

/** A white picture. `opacityAt` takes a point from -1 to 1 each way. */
function drawn(opacityAt: (x: number, y: number) => number): Texture {
  const bytes = new Uint8Array(DRAWN_SIDE * DRAWN_SIDE * 4);
  const along = (pixel: number) => (2 * pixel + 1) / DRAWN_SIDE - 1;
  for (let i = 0; i < DRAWN_SIDE * DRAWN_SIDE; i++) {
    const opacity = opacityAt(along(i % DRAWN_SIDE), along(Math.floor(i / DRAWN_SIDE)));
    bytes.fill(255 * Math.max(0, Math.min(opacity, 1)), i * 4, i * 4 + 4);
  }
  const smooth = { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true };
  return Object.assign(new DataTexture(bytes, DRAWN_SIDE, DRAWN_SIDE), smooth);
}

export const WHITE = drawn(() => 1);
export const DOT = drawn((x, y) => Math.max(1 - x * x - y * y, 0) ** 3);
export const STAR = drawn((x, y) => 2.5 * (1 - Math.sqrt(Math.abs(x)) - Math.sqrt(Math.abs(y))));

interface Held {
  texture?: Texture;
  pixels: number;
  /** The last frame that asked for it. */
  frame: number;
  failedAt?: number;
}

async function fetchScaled(url: string): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const [width, height] = [image.width, image.height].map((side) => Math.min(side, LONGEST_SIDE));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export class Pictures {
  private readonly urls = new Map<string, string | undefined>();
  private readonly held = new Map<string, Held>();
  private frame = 0;
  private pixels = 0;
  private downloads = 0;

  constructor(
    private readonly media: Media,
    private readonly onArrival: () => void,
  ) {
    media.onChange(() => this.urls.clear());
  }

  urlOf(text: string): string | undefined {
    if (this.urls.size > MOST_NAMES) this.urls.clear();
    if (!this.urls.has(text)) this.urls.set(text, this.media.url(text));
    return this.urls.get(text);
  }

  /** Starts to fetch the picture if it is not here. Ask for it in each frame that shows it, or it may be dropped. */
  get(text: string): Texture | undefined {
    const url = this.urlOf(text);
    if (!url) return undefined;
    const held = this.held.get(url);
    if (held) held.frame = this.frame;
    const isMissing = !held || performance.now() - (held.failedAt ?? Infinity) > RETRY_MS;
    if (isMissing && this.downloads < MOST_DOWNLOADS && this.makeRoom()) this.load(url);
    return held?.texture;
  }

  nextFrame(): void {
    this.frame++;
  }

  private makeRoom(): boolean {
    for (const [url, held] of this.held) {
      if (this.pixels < MOST_PIXELS) break;
      if (!held.texture || held.frame >= this.frame - 1) continue;
      held.texture.dispose();
      this.pixels -= held.pixels;
      this.held.delete(url);
    }
    return this.pixels < MOST_PIXELS;
  }

  private async load(url: string): Promise<void> {
    const held: Held = { pixels: 0, frame: this.frame };
    this.held.set(url, held);
    this.downloads++;
    try {
      const canvas = await fetchScaled(url);
      const options = { premultiplyAlpha: true, flipY: false, anisotropy: 4, needsUpdate: true };
      held.texture = Object.assign(new Texture(canvas), { wrapS: RepeatWrapping, wrapT: RepeatWrapping }, options);
      held.pixels = canvas.width * canvas.height;
      this.pixels += held.pixels;
    } catch {
      held.failedAt = performance.now();
    }
    this.downloads--;
    this.onArrival();
  }
}
