// The mute button, and the link from what the player hears to the speakers. A world with no sound loads none of those.
import type { Camera, Vector3 } from "three";
import type { Speakers } from "./effects/speakers";
import { loadPart } from "./parts";
import { icon, iconButton } from "./ui/dom";
import { prefer, preferences } from "./ui/preferences";
import type { View } from "./world/view";

const MOST_NAMED = 256;

export class Sound {
  readonly muteButton = iconButton("sound", "Mute", () => this.mute(!preferences.muted));
  speakers: Speakers | undefined;
  private isWanted = false;
  private version = 0;
  /** The SoundIds that the world has named. Their files are fetched ahead, when there are any. */
  private readonly named = new Set<string>();

  constructor(
    private readonly view: View,
    private readonly ears: Vector3,
    private readonly camera: Camera,
  ) {
    this.muteButton.hidden = true;
    this.showMuted();
    view.media.onChange(() => this.expect(this.named));
  }

  /** Call it when the runtime has run. It does not wait for a frame, which a short sound could fall between. */
  catchUp(): void {
    const { hearing } = this.view;
    if (hearing.version === this.version) return;
    this.version = hearing.version;
    const wanted = hearing.takeWanted();
    for (const soundId of wanted) if (this.named.size < MOST_NAMED) this.named.add(soundId);
    this.expect(wanted);
  }

  /** Call it when anything may have moved. */
  readonly update = (): void => {
    const heard = this.view.hearing.at(this.ears.toArray());
    if (heard.length > 0) this.load();
    this.speakers?.play(heard, this.ears, this.camera);
  };

  private expect(soundIds: Iterable<string>): void {
    for (const soundId of soundIds) {
      const url = this.view.media.url(soundId, "sound");
      if (!url) continue;
      this.load();
      this.speakers?.expect(url);
    }
    this.update();
  }

  private async load(): Promise<void> {
    if (this.isWanted) return;
    this.isWanted = true;
    this.muteButton.hidden = false;
    const part = await loadPart(() => import("./effects/speakers"));
    this.speakers = new part.Speakers(this.view.media, this.update);
    this.speakers.mute(preferences.muted);
    this.expect(this.named);
  }

  private mute(muted: boolean): void {
    prefer({ muted });
    this.showMuted();
    this.speakers?.mute(muted);
    this.expect(this.named);
  }

  private showMuted(): void {
    this.muteButton.ariaPressed = String(preferences.muted);
    this.muteButton.replaceChildren(icon(preferences.muted ? "muted" : "sound"));
  }
}
