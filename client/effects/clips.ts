// Fetches and decodes sounds, and keeps those that were used last.

/** Decoded sound takes 0.4 MB for each second of stereo, so this is about eleven minutes. */
const MOST_BYTES = 256 << 20;
/** Sounds are fetched ahead of need only up to this size of file, and while there is this much room to spare. */
const LARGEST_AHEAD_BYTES = 512 << 10;
const MOST_BYTES_AHEAD = 64 << 20;
const MOST_DOWNLOADS = 3;
const RETRY_MS = 10_000;

const sizeOf = (clip: AudioBuffer) => clip.length * clip.numberOfChannels * Float32Array.BYTES_PER_ELEMENT;

export class Clips {
  /** By address, the least recently used first. */
  private readonly decoded = new Map<string, AudioBuffer>();
  private readonly fetching = new Set<string>();
  private readonly failedAt = new Map<string, number>();
  private readonly ahead = new Set<string>();
  private bytes = 0;

  constructor(
    private readonly context: BaseAudioContext,
    private readonly onArrival: () => void,
  ) {}

  /** Starts to fetch the clip if it is not here. `onArrival` is called when it is worth asking again. */
  get(url: string): AudioBuffer | undefined {
    const clip = this.decoded.get(url);
    if (clip) {
      this.decoded.delete(url);
      this.decoded.set(url, clip);
    } else if (this.bytes <= MOST_BYTES) this.load(url, Infinity);
    return clip;
  }

  /** Fetches a short sound before it is played, so that it starts on time. */
  expect(url: string): void {
    this.ahead.add(url);
    this.loadAhead();
  }

  /** Makes room, by forgetting clips that are not playing. */
  trim(playing: ReadonlySet<AudioBuffer>): void {
    for (const [url, clip] of this.decoded) {
      if (this.bytes <= MOST_BYTES) return;
      if (playing.has(clip)) continue;
      this.decoded.delete(url);
      this.bytes -= sizeOf(clip);
    }
  }

  private loadAhead(): void {
    for (const url of this.ahead) {
      if (this.fetching.size > 0 || this.bytes > MOST_BYTES_AHEAD) return;
      this.ahead.delete(url);
      if (!this.decoded.has(url)) this.load(url, LARGEST_AHEAD_BYTES);
    }
  }

  private async load(url: string, mostFileBytes: number): Promise<void> {
    const hasJustFailed = performance.now() - (this.failedAt.get(url) ?? -Infinity) < RETRY_MS;
    if (this.fetching.has(url) || this.fetching.size >= MOST_DOWNLOADS || hasJustFailed) return;
    this.fetching.add(url);
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`the host answered ${response.status}`);
      if (Number(response.headers.get("Content-Length")) > mostFileBytes) await response.body?.cancel();
      else this.keep(url, await this.context.decodeAudioData(await response.arrayBuffer()));
    } catch (error) {
      // A file that this browser cannot decode is not tried again.
      this.failedAt.set(url, (error as Error).name === "EncodingError" ? Infinity : performance.now());
      console.warn(`The sound ${new URLSearchParams(url.split("?")[1]).get("name")} cannot be played: ${error}`);
    }
    this.fetching.delete(url);
    this.onArrival();
    this.loadAhead();
  }

  private keep(url: string, clip: AudioBuffer): void {
    this.decoded.set(url, clip);
    this.bytes += sizeOf(clip);
  }
}
