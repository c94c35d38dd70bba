// The mute button, and the link from what the player hears to the speakers. A world with no sound loads none of those.
import type { Camera, Vector3 } from "three";
import type { Speakers } from "./effects/speakers";
import { icon, iconButton } from "./ui/dom";
import { prefer, preferences } from "./ui/preferences";
import type { View } from "./world/view";

const MOST_EXPECTED = 256;

export class Sound {
  readonly muteButton = iconButton("sound", "Mute", () => this.mute(!preferences.muted));
  speakers: Speakers | undefined;
  private isWanted = false;
  private version = "";
  /** The SoundIds that the world has named, until their files are fetched. */
  private readonly expected = new Set<string>();

  constructor(
    private readonly view: View,
    private readonly ears: Vector3,
    private readonly camera: Camera,
  ) {
    this.muteButton.hidden = true;
    this.showMuted();
  }

  /** Call it when the runtime has run. It does not wait for a frame, which a short sound could fall between. */
  catchUp(): void {
    const { hearing, media } = this.view;
    const version = `${hearing.version} ${media.version}`;
    if (version === this.version) return;
    this.version = version;
    for (const soundId of hearing.takeWanted()) if (this.expected.size < MOST_EXPECTED) this.expected.add(soundId);
    this.fetchExpected();
    this.update();
  }

  /** Call it when anything may have moved. */
  readonly update = (): void => {
    const heard = this.view.hearing.at(this.ears.toArray());
    if (heard.length > 0) this.load();
    this.speakers?.play(heard, this.ears, this.camera);
  };

  private fetchExpected(): void {
    for (const soundId of this.expected) {
      const url = this.view.media.url(soundId, "sound");
      if (url) this.load();
      if (url) this.speakers?.expect(url);
      if (this.speakers) this.expected.delete(soundId);
    }
  }

  private async load(): Promise<void> {
    if (this.isWanted) return;
    this.isWanted = true;
    this.muteButton.hidden = false;
    const part = await import("./effects/speakers");
    this.speakers = new part.Speakers(this.view.media, this.update);
    this.speakers.mute(preferences.muted);
    this.fetchExpected();
    this.update();
  }

  private mute(muted: boolean): void {
    prefer({ muted });
    this.showMuted();
    this.speakers?.mute(muted);
    this.update();
  }

  private showMuted(): void {
    this.muteButton.ariaPressed = String(preferences.muted);
    this.muteButton.replaceChildren(icon(preferences.muted ? "muted" : "sound"));
  }
}
