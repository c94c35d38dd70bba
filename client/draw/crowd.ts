// The nearest characters, players and creatures alike, with their name tags, health bars and ForceFields.
import { Quaternion, Vector3 } from "three";
import { Labels } from "../ui/labels";
import type { Id, Node } from "../wire/messages";
import { type Part, Shape } from "../world/part";
import { flagOf, numberOf, referenceOf, textOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import { Batch } from "./batch";
import { Figure, type Posture, shieldAround } from "./figure";
import { HeldParts } from "./held";
import type { Stage } from "./stage";

const MOST_FIGURES = 200;
const FIGURE_STUDS = 400;
const MOST_TAGS = 24;
const TAG_STUDS = 120;
/** Of Roblox's rigs. */
const RIG_HEIGHT = 5;
/** Enum.HumanoidDisplayDistanceType.None. */
const NO_DISPLAY = 2;

/** The player's own character, which the page moves ahead of the host. */
export interface Self {
  readonly character: Id;
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly visible: boolean;
  readonly walks: boolean;
}

/** A rig of ordinary parts is drawn with the scenery, and has no figure. Its tag is over its head. */
interface Member {
  readonly humanoid: Node;
  readonly figure?: Figure;
  readonly blocks?: readonly Part[];
  /** Where its tag is. There is none for a character that cannot be seen. */
  readonly top?: Vector3;
}

/** A figure that stands exactly at the root. */
function stillFigure({ position, rotation }: Part): Figure {
  const figure = new Figure();
  figure.position.set(...position);
  figure.rotation.set(...rotation);
  return figure;
}

function postureOf(humanoid: Node): Posture {
  if (referenceOf(humanoid, "SeatPart")) return "on a seat";
  return flagOf(humanoid, "Sit") && !flagOf(humanoid, "Dead") ? "on the floor" : "upright";
}

export class Crowd {
  private readonly opaque: Batch;
  private readonly clear: Batch;
  private readonly shields: Batch;
  private readonly held: HeldParts;
  private readonly tags = new Labels("tag");
  private readonly bars = new Labels("health-tag");
  private members = new Map<Id, Member>();

  constructor(
    private readonly stage: Stage,
    private readonly scenery: Scenery,
  ) {
    this.opaque = new Batch(Shape.Block, stage.surfaces.opaque);
    this.clear = new Batch(Shape.Block, stage.surfaces.clear);
    this.shields = new Batch(Shape.Ball, stage.surfaces.clear);
    this.held = new HeldParts(stage);
    stage.add(this.opaque.mesh, true);
    stage.add(this.clear.mesh);
    stage.add(this.shields.mesh);
  }

  /** Returns whether any figure is still on the move. */
  update(self: Self, seconds: number): boolean {
    const before = this.members;
    const drawnBefore = this.opaque.count + this.held.count;
    this.members = new Map();
    for (const batch of [this.opaque, this.clear, this.shields, this.held]) batch.clear();
    let moving = false;
    for (const { humanoid, root } of this.nearest(self)) {
      if (!root || root.opacity === 0) {
        this.members.set(humanoid.id, this.addRig(humanoid));
        if (root) this.addTool(humanoid, root, stillFigure(root));
        continue;
      }
      const figure = before.get(humanoid.id)?.figure ?? new Figure();
      const own = humanoid.parent === self.character;
      const posture = postureOf(humanoid);
      const isSteered = own && posture !== "on a seat";
      const position = isSteered ? self.position : new Vector3(...root.position);
      const rotation = isSteered ? self.rotation : new Quaternion(...root.rotation);
      const isDead = flagOf(humanoid, "Dead");
      const bearing = { position, rotation, turnsSlowly: isSteered, walks: !own || self.walks, isDead, posture };
      moving = figure.follow(bearing, seconds) || moving;
      this.addTool(humanoid, root, figure);
      this.members.set(
        humanoid.id,
        own && !self.visible ? { humanoid, figure } : this.addFigure(humanoid, root, figure),
      );
    }
    if (moving || this.opaque.count + this.held.count !== drawnBefore) this.stage.shadows.invalidate(true);
    this.showTags(self);
    return moving;
  }

  /** What was last drawn for a character. It is undefined for a model that has no figure. */
  blocksOf(model: Id): readonly Part[] | undefined {
    const member = this.memberFor(model);
    return member?.figure && (member.blocks ?? []);
  }

  figureOf(model: Id): Figure | undefined {
    return this.memberFor(model)?.figure;
  }

  private memberFor(model: Id): Member | undefined {
    for (const member of this.members.values()) if (member.humanoid.parent === model) return member;
    return undefined;
  }

  /** It shows even when the camera is in the head. */
  private addTool(humanoid: Node, root: Part, figure: Figure): void {
    const { controls } = this.scenery.view;
    const parts = controls.held(humanoid.parent);
    figure.hold(parts.length > 0, parts.length > 0 ? controls.stroke(humanoid.parent) : 0);
    if (parts.length === 0) return;
    const { position, rotation } = figure.hand(root, flagOf(humanoid, "BreakJointsOnDeath"));
    this.held.add(parts, position, rotation);
  }

  /** The figures that are drawn, nearest first. They hide the GUIs behind them. */
  get bodies(): { readonly position: Vector3; readonly blocks: readonly Part[] }[] {
    return [...this.members.values()].flatMap(({ figure, blocks }) =>
      figure && blocks ? [{ position: figure.position, blocks }] : [],
    );
  }

  private addFigure(humanoid: Node, root: Part, figure: Figure): Member {
    const outfit = this.scenery.view.characters.outfitOf(humanoid.parent);
    const blocks = [...figure.parts(root, outfit, flagOf(humanoid, "BreakJointsOnDeath"))];
    for (const part of blocks) (part.opacity < 1 ? this.clear : this.opaque).add(part);
    if (outfit.isShielded) this.shields.add(shieldAround(figure.position, root.size[1]));
    if (outfit.limbs?.[0]?.opacity === 0) return { humanoid, figure, blocks };
    return { humanoid, figure, blocks, top: new Vector3(0, root.size[1] / 2, 0).add(figure.position) };
  }

  private addRig(humanoid: Node): Member {
    const { characters, looks } = this.scenery.view;
    const head = looks.part(characters.headOf(humanoid.parent));
    const { limbs, isShielded } = characters.outfitOf(humanoid.parent);
    if (!head || head.opacity === 0 || limbs) return { humanoid };
    const top = new Vector3(...head.position).setY(head.position[1] + head.size[1] / 2);
    if (isShielded) this.shields.add(shieldAround(top.clone().setY(top.y - RIG_HEIGHT / 2), RIG_HEIGHT));
    return { humanoid, top };
  }

  private nearest(self: Self): { humanoid: Node; root: Part | undefined }[] {
    const { looks, characters } = this.scenery.view;
    const found: { humanoid: Node; id: Id; distance: number }[] = [];
    const centre = new Vector3();
    for (const humanoid of this.scenery.all("Humanoid")) {
      const id = looks.rootOf(humanoid.parent);
      const own = humanoid.parent === self.character;
      if (!looks.centreOf(id || characters.headOf(humanoid.parent), centre)) continue;
      const distance = own ? 0 : centre.distanceTo(self.position);
      if (distance < FIGURE_STUDS) found.push({ humanoid, id, distance });
    }
    return found
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST_FIGURES)
      .map(({ humanoid, id }) => ({ humanoid, root: looks.part(id) }));
  }

  private showTags(self: Self): void {
    const eye = this.stage.camera.position;
    for (const { humanoid, top } of [...this.members.values()].filter(({ top }) => top).slice(0, MOST_TAGS)) {
      const model = this.scenery.view.get(humanoid.parent);
      if (!top || !model || numberOf(humanoid, "DisplayDistanceType") === NO_DISPLAY) continue;
      const distance = top.distanceTo(eye);
      if (distance > TAG_STUDS || !this.scenery.obstacles.canSee(eye, top, model.id)) continue;
      const [own, place] = [model.id === self.character, this.stage.toScreen(top)];
      const isNamed = !own && distance <= numberOf(humanoid, "NameDisplayDistance");
      const name = isNamed ? textOf(humanoid, "DisplayName") || textOf(model, "Name") : "";
      this.tags.show(humanoid.id, place, name, textOf(humanoid, "Status"));
      const share = numberOf(humanoid, "Health") / numberOf(humanoid, "MaxHealth");
      if (!own && share > 0 && share < 1 && distance <= numberOf(humanoid, "HealthDisplayDistance"))
        this.bars.show(humanoid.id, place, " ")?.style.setProperty("--share", String(share));
    }
    this.tags.sweep();
    this.bars.sweep();
  }
}
