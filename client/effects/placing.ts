// Where parts and Attachments are drawn. What a character wears or holds is drawn with its figure, which the page moves
// ahead of the replica or behind it.
import { Quaternion, Vector3 } from "three";
import type { Crowd } from "../draw/crowd";
import type { Id } from "../wire/messages";
import type { Looks } from "../world/looks";
import type { Box, Part } from "../world/part";

export class Placing {
  constructor(
    private readonly looks: Looks,
    private readonly crowd: Crowd,
  ) {}

  /** The box of a part or an Attachment. */
  boxOf(id: Id): Box | undefined {
    return this.onFigure(id, this.looks.holderAt(id));
  }

  partOf(id: Id): Part | undefined {
    return this.onFigure(id, this.looks.part(id));
  }

  isWorn(id: Id): boolean {
    return this.looks.wearerOf(id) !== 0;
  }

  private onFigure<Kind extends Box>(id: Id, box: Kind | undefined): Kind | undefined {
    const wearer = box ? this.looks.wearerOf(id) : 0;
    const figure = wearer ? this.crowd.figureOf(wearer) : undefined;
    if (!box || !figure) return box;
    const { position, rotation } = this.looks.fromRoot(id);
    return {
      ...box,
      position: new Vector3(...position).applyQuaternion(figure.rotation).add(figure.position).toArray(),
      rotation: new Quaternion(...rotation).premultiply(figure.rotation).toArray(),
    };
  }
}
