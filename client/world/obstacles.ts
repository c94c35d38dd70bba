// What stops a character, found by place. Each solid is filed once, by its centre, in the finest grid whose cells are
// at least twice its reach; so a search need look only half a cell beyond its own bounds.
import { Vector3 } from "three";
import type { Id } from "../wire/messages";
import { type Part, reachOf } from "./part";
import { rayTo } from "./solid";

const CELL_SIZES = [8, 32, 128, 512, 4096];
const RAY_STRIDE = 16;

const middle = new Vector3();
const centre = new Vector3();
const normal = new Vector3();

interface Grid {
  readonly cellSize: number;
  readonly cells: Map<number, Map<Id, Part>>;
}

/** Cells 1,024 apart share a key, which costs only a few more candidates. */
const cellKey = (x: number, y: number, z: number) => ((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023);

function keyOf({ cellSize }: Grid, { position }: Part): number {
  const [x, y, z] = position;
  return cellKey(Math.floor(x / cellSize), Math.floor(y / cellSize), Math.floor(z / cellSize));
}

function collect({ cellSize, cells }: Grid, point: Vector3, radius: number, found: Map<Id, Part>): void {
  const low = (value: number) => Math.floor((value - radius) / cellSize - 0.5);
  const high = (value: number) => Math.floor((value + radius) / cellSize + 0.5);
  for (let x = low(point.x); x <= high(point.x); x++)
    for (let y = low(point.y); y <= high(point.y); y++)
      for (let z = low(point.z); z <= high(point.z); z++)
        for (const [id, part] of cells.get(cellKey(x, y, z)) ?? [])
          if (centre.fromArray(part.position).distanceTo(point) <= radius + reachOf(part)) found.set(id, part);
}

export class Obstacles {
  private readonly grids: Grid[] = CELL_SIZES.map((cellSize) => ({ cellSize, cells: new Map() }));
  private readonly parts = new Map<Id, Part>();

  set(id: Id, part: Part | undefined): void {
    const before = this.parts.get(id);
    if (before) this.unfile(id, before);
    if (part) {
      this.file(id, part);
      this.parts.set(id, part);
    } else this.parts.delete(id);
  }

  /** The obstacles whose bounding spheres touch this sphere. */
  near(point: Vector3, radius: number): Map<Id, Part> {
    const found = new Map<Id, Part>();
    for (const grid of this.grids) if (grid.cells.size > 0) collect(grid, point, radius, found);
    return found;
  }

  /** How far one can see along a unit `direction`, up to `range`. */
  sight(origin: Vector3, direction: Vector3, range: number, ignores?: (id: Id) => boolean): number {
    let nearest = range;
    for (let start = 0; start < nearest; start += RAY_STRIDE) {
      middle.copy(origin).addScaledVector(direction, start + RAY_STRIDE / 2);
      for (const [id, part] of this.near(middle, RAY_STRIDE / 2))
        if (part.opacity === 1 && !ignores?.(id)) nearest = Math.min(nearest, rayTo(part, origin, direction, normal));
    }
    return nearest;
  }

  canSee(from: Vector3, to: Vector3, ignores?: (id: Id) => boolean): boolean {
    const range = from.distanceTo(to);
    return this.sight(from, to.clone().sub(from).normalize(), range, ignores) >= range;
  }

  private gridFor(part: Part): Grid {
    const width = reachOf(part) * 2;
    return this.grids.find((grid) => grid.cellSize >= width) as Grid;
  }

  private file(id: Id, part: Part): void {
    const grid = this.gridFor(part);
    const key = keyOf(grid, part);
    const cell = grid.cells.get(key);
    if (cell) cell.set(id, part);
    else grid.cells.set(key, new Map<Id, Part>().set(id, part));
  }

  private unfile(id: Id, part: Part): void {
    const grid = this.gridFor(part);
    const key = keyOf(grid, part);
    const cell = grid.cells.get(key);
    cell?.delete(id);
    if (cell?.size === 0) grid.cells.delete(key);
  }
}
