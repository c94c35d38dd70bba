// The fireballs of Explosions.
import { type Camera, Vector3 } from "three";
import type { Id } from "../wire/messages";
import { flagOf, numberOf } from "../world/properties";
import type { Scenery } from "../world/scenery";
import { DOT } from "./pictures";
import { Edge, type Paint, type Quads } from "./quads";
import { listOf } from "./sequences";

const MOST_FIREBALLS = 32;
const PUFFS = 16;
const SECONDS = 0.8;

const FLAME: Paint = {
  color: [
    [0, 1, 0.95, 0.6],
    [0.3, 1, 0.4, 0.05],
    [1, 0.2, 0.15, 0.15],
  ],
  brightness: 1,
  glow: 0.2,
  lit: 0,
};

interface Fireball {
  readonly born: number;
  readonly centre: Vector3;
  readonly radius: number;
  /** Where each puff ends up, from the centre. */
  readonly puffs: Vector3[];
}

export class Fireballs {
  private burning: Fireball[] = [];
  private seen = new Set<Id>();

  constructor(
    private readonly scenery: Scenery,
    private readonly quads: Quads,
  ) {}

  /** Lights one for each new Explosion. */
  catchUp(now: number): void {
    const nodes = [...this.scenery.all("Explosion")];
    for (const node of nodes) {
      if (this.seen.has(node.id) || !flagOf(node, "Visible") || this.burning.length === MOST_FIREBALLS) continue;
      const [centre, radius] = [new Vector3().fromArray(listOf(node, "Position")), numberOf(node, "BlastRadius")];
      const puffs = Array.from({ length: PUFFS }, (_, i) =>
        new Vector3().randomDirection().setLength((radius * i) / PUFFS),
      );
      this.burning.push({ born: now, centre, radius, puffs });
    }
    this.seen = new Set(nodes.map(({ id }) => id));
  }

  /** Returns whether there will be more to draw in the next frame. */
  draw(now: number, camera: Camera): boolean {
    this.burning = this.burning.filter(({ born }) => now - born < SECONDS);
    const [top, bottom, up] = [new Edge(), new Edge(), new Vector3()];
    bottom.v = 1;
    for (const { born, centre, radius, puffs } of this.burning) {
      const age = (now - born) / SECONDS;
      const growth = 1 - 0.7 * (1 - age) ** 4;
      bottom.reach.copy(top.reach.setFromMatrixColumn(camera.matrixWorld, 0).setLength(0.6 * radius * growth));
      up.setFromMatrixColumn(camera.matrixWorld, 1).setLength(0.6 * radius * growth);
      this.quads.tint(top, FLAME, age, age ** 2);
      bottom.tint.copy(top.tint);
      for (const puff of puffs) {
        bottom.centre.copy(centre).addScaledVector(puff, growth);
        top.centre.addVectors(bottom.centre, up);
        bottom.centre.sub(up);
        this.quads.add(DOT, top, bottom);
      }
    }
    return this.burning.length > 0;
  }
}
