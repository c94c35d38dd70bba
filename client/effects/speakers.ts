// Plays what the player hears, with Web Audio. This part of the page is loaded when a world first has a sound.
import { type Camera, Vector3 } from "three";
import type { Heard } from "../world/hearing";
import type { Media } from "../world/media";
import { Clips } from "./clips";
import { Voice } from "./voice";

/** However many sounds play, and however loudly, what leaves the page stays below about this share of full scale. */
const LIMITER = { threshold: -9, knee: 6, ratio: 20, attack: 0.002, release: 0.2 };
/** A compressor also raises all that passes through it, and this takes that back. */
const MASTER_GAIN = 0.65;
/** Even a sound from straight to one side is heard a little in the other ear. */
const WIDEST_PAN = 0.8;
/** Within this distance, a sound's direction counts less and less. */
const CLOSE_STUDS = 6;
/** Bounds the voices that are playing out their last moments. */
const FINISHES_PER_SECOND = 48;
const GESTURES = ["pointerdown", "pointerup", "keydown"];

export class Speakers {
  readonly context = new AudioContext();
  /** All that is heard passes through this. */
  readonly output = new GainNode(this.context, { gain: MASTER_GAIN });
  private readonly input = new DynamicsCompressorNode(this.context, LIMITER);
  private readonly clips: Clips;
  private voices = new Map<number, Voice>();
  private muted = false;
  private finishes = { second: 0, count: 0 };

  /** `refresh` is called when `play` may have more that it can do. */
  constructor(
    private readonly media: Media,
    refresh: () => void,
  ) {
    this.clips = new Clips(this.context, refresh);
    this.input.connect(this.output).connect(this.context.destination);
    this.context.onstatechange = refresh;
    // A browser lets a page sound only once the player has clicked, tapped or typed in it.
    for (const gesture of GESTURES) window.addEventListener(gesture, () => this.switchOnOrOff(), { capture: true });
    document.addEventListener("visibilitychange", () => this.switchOnOrOff());
  }

  get voiceCount(): number {
    return this.voices.size;
  }

  mute(muted: boolean): void {
    this.muted = muted;
    this.switchOnOrOff();
  }

  expect(url: string): void {
    if (!this.muted) this.clips.expect(url);
  }

  /** Distance is from the `ears`, and left and right are the camera's. */
  play(sounds: readonly Heard[], ears: Vector3, camera: Camera): void {
    const before = this.voices;
    this.voices = new Map();
    const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
    for (const heard of this.isOn && this.context.state === "running" ? sounds : []) {
      const offset = heard.place.length ? new Vector3(...heard.place).sub(ears) : new Vector3();
      const pan = (WIDEST_PAN * offset.dot(right)) / Math.max(offset.length(), CLOSE_STUDS);
      const voice = this.voiceFor(heard, pan || 0, before.get(heard.cue));
      if (voice) this.voices.set(heard.cue, voice);
    }
    for (const [cue, voice] of before) if (this.voices.get(cue) !== voice) voice.stop(this.mayFinish());
    this.clips.trim(new Set([...this.voices.values()].map((voice) => voice.clip)));
  }

  private get isOn(): boolean {
    return !this.muted && !document.hidden;
  }

  private voiceFor(heard: Heard, pan: number, known: Voice | undefined): Voice | undefined {
    const url = this.media.url(heard.soundId, "sound");
    const clip = url ? this.clips.get(url) : undefined;
    if (!clip) return undefined;
    if (known?.clip !== clip || !known.keepsUpWith(heard)) return new Voice(clip, heard, pan, this.input);
    known.follow(heard, pan);
    return known;
  }

  private mayFinish(): boolean {
    const second = Math.floor(this.context.currentTime);
    if (second !== this.finishes.second) this.finishes = { second, count: 0 };
    return this.isOn && this.finishes.count++ < FINISHES_PER_SECOND;
  }

  private switchOnOrOff(): void {
    if (this.isOn !== (this.context.state === "running")) this.context[this.isOn ? "resume" : "suspend"]();
  }
}
