// One clip as it plays.
import type { Heard } from "../world/hearing";

/** Changes of loudness and direction are spread over about this long, so that they do not click. */
const EASE_SECONDS = 0.015;
/** A sound that is stopped this near its end is left to finish, since it was the server's clock that ran out. */
const TAIL_SECONDS = 0.15;
/** A sound that has got no further than this is played from its start, as it was only held up. */
const LONGEST_DELAY_SECONDS = 0.5;

export class Voice {
  private readonly source: AudioBufferSourceNode;
  private readonly loudness: GainNode;
  private readonly direction: StereoPannerNode;
  /** Where the runtime had the sound at the last `follow`, and the audio clock's time then. */
  private position: number;
  private since: number;

  constructor(
    readonly clip: AudioBuffer,
    heard: Heard,
    pan: number,
    output: AudioNode,
  ) {
    const { context } = output;
    this.source = new AudioBufferSourceNode(context, { buffer: clip, loop: heard.looped, playbackRate: heard.speed });
    this.loudness = new GainNode(context, { gain: heard.gain });
    this.direction = new StereoPannerNode(context, { pan });
    this.source.connect(this.loudness).connect(this.direction).connect(output);
    this.source.onended = () => this.direction.disconnect();
    this.position = heard.position;
    this.since = context.currentTime;
    this.source.start(0, heard.position < LONGEST_DELAY_SECONDS * heard.speed ? 0 : heard.position);
  }

  /** Whether the sound is about where this voice expects it. It is not once a newcomer has been told the true time. */
  keepsUpWith({ position, speed }: Heard): boolean {
    const gap = Math.abs(this.expectedPosition() - position) % this.clip.duration;
    return Math.min(gap, this.clip.duration - gap) < 2 * LONGEST_DELAY_SECONDS * Math.max(speed, 1);
  }

  follow(heard: Heard, pan: number): void {
    const now = this.source.context.currentTime;
    this.position = heard.position;
    this.since = now;
    this.source.loop = heard.looped;
    this.source.playbackRate.value = heard.speed;
    this.loudness.gain.setTargetAtTime(heard.gain, now, EASE_SECONDS);
    this.direction.pan.setTargetAtTime(pan, now, EASE_SECONDS);
  }

  /** Fades it out at once, unless it `mayFinish` and the runtime has brought it to its end, or nearly. */
  stop(mayFinish: boolean): void {
    const now = this.source.context.currentTime;
    const isAtEnd = !this.source.loop && this.clip.duration - this.expectedPosition() < TAIL_SECONDS;
    const delay = mayFinish && isAtEnd ? LONGEST_DELAY_SECONDS + TAIL_SECONDS : 0;
    this.loudness.gain.setTargetAtTime(0, now + delay, EASE_SECONDS);
    this.source.stop(now + delay + 6 * EASE_SECONDS);
  }

  private expectedPosition(): number {
    return this.position + (this.source.context.currentTime - this.since) * this.source.playbackRate.value;
  }
}
