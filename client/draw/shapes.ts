// The shapes, each filling the unit cube. Besides position and normal, a vertex has `facing`: the direction from
// which its material's pattern is projected, then its shape's Trim.
import { BoxGeometry, BufferAttribute, BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import { DrawnShape, Shape } from "../world/part";

/** The radius of a head's rims, as a share of its least side. */
export const HEAD_RIM = 0.25;

/** What the shader adds to a shape: rims that stay round at any size, shaded edges, or a truss's holes. */
export const Trim = { Rims: -1, None: 0, Edges: 1, Rungs: 2, Braces: 3, Zigzag: 4 } as const;

function addFacing(geometry: BufferGeometry, trim: number): BufferGeometry {
  const normals = geometry.getAttribute("normal");
  const facing = new BufferAttribute(new Float32Array(normals.count * 4), 4);
  for (let i = 0; i < normals.count; i++) facing.setXYZW(i, normals.getX(i), normals.getY(i), normals.getZ(i), trim);
  return geometry.setAttribute("facing", facing).deleteAttribute("uv");
}

/** Round shapes are bent cubes, so that patterns lie on them as on a block. */
function bent(
  cube: BoxGeometry,
  bend: (point: Vector3, normal: Vector3) => void,
  trim: number = Trim.None,
): BufferGeometry {
  const points = addFacing(cube, trim).getAttribute("position");
  const normals = cube.getAttribute("normal");
  const [point, normal] = [new Vector3(), new Vector3()];
  for (let i = 0; i < points.count; i++) {
    bend(point.fromBufferAttribute(points, i), normal.fromBufferAttribute(normals, i));
    points.setXYZ(i, point.x, point.y, point.z);
    normals.setXYZ(i, normal.x, normal.y, normal.z);
  }
  return cube;
}

function toBall(point: Vector3, normal: Vector3): void {
  normal.copy(point.setLength(0.5)).normalize();
}

function toCylinder(point: Vector3, normal: Vector3): void {
  const { x, y, z } = point;
  point.set(0, y, z).setLength(Math.max(Math.abs(y), Math.abs(z)));
  if (normal.x === 0) normal.copy(point).normalize();
  point.setX(x);
}

function toUprightCylinder(point: Vector3, normal: Vector3): void {
  const swap = (vector: Vector3) => vector.set(vector.y, vector.x, vector.z);
  toCylinder(swap(point), swap(normal));
  swap(point);
  swap(normal);
}

/** The side of the cube becomes the straight wall, and the outer rings of its top and bottom become the rims. */
function toHead(point: Vector3, normal: Vector3): void {
  const up = Math.sign(point.y);
  const out = Math.max(Math.abs(point.x), Math.abs(point.z));
  const core = 0.5 - HEAD_RIM;
  const angle = (Math.max(out - 0.125, 0) / 0.375) * (Math.PI / 2);
  point.setY(0).normalize();
  normal
    .copy(point)
    .multiplyScalar(Math.sin(angle))
    .setY(up * Math.cos(angle));
  point
    .multiplyScalar(core)
    .setY(up * core)
    .addScaledVector(normal, HEAD_RIM);
}

/** A block whose top is narrower than its bottom. */
function tapered(topWidth: number, topDepth: number): BufferGeometry {
  const geometry = new BoxGeometry();
  const points = geometry.getAttribute("position");
  for (let i = 0; i < points.count; i++)
    if (points.getY(i) > 0) points.setXYZ(i, points.getX(i) * topWidth, 0.5, points.getZ(i) * topDepth);
  geometry.computeVertexNormals();
  return addFacing(geometry, Trim.Edges);
}

/** `triangles` lists corners of the cube, anticlockwise from outside; a corner's bits 0, 1 and 2 mean +X, +Y and +Z. */
function faceted(triangles: number[]): BufferGeometry {
  const points = triangles.flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)));
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(points, 3));
  geometry.computeVertexNormals();
  return addFacing(geometry, Trim.Edges);
}

const BOTTOM = [0, 1, 5, 0, 5, 4];

const GEOMETRIES: Record<number, BufferGeometry> = {
  [Shape.Block]: addFacing(new BoxGeometry(), Trim.Edges),
  [Shape.Ball]: bent(new BoxGeometry(1, 1, 1, 8, 8, 8), toBall),
  [Shape.Cylinder]: bent(new BoxGeometry(1, 1, 1, 1, 8, 8), toCylinder),
  [Shape.Wedge]: faceted([...BOTTOM, 4, 5, 7, 4, 7, 6, 0, 6, 7, 0, 7, 1, 0, 4, 6, 1, 7, 5]),
  [Shape.CornerWedge]: faceted([...BOTTOM, 1, 3, 5, 0, 3, 1, 0, 4, 3, 4, 5, 3]),
  [DrawnShape.UprightCylinder]: bent(new BoxGeometry(1, 1, 1, 8, 1, 8), toUprightCylinder),
  [DrawnShape.Head]: bent(new BoxGeometry(1, 1, 1, 8, 1, 8), toHead, Trim.Rims),
  [DrawnShape.Torso]: tapered(0.7, 1),
  [DrawnShape.Prism]: tapered(0.001, 1),
  [DrawnShape.Pyramid]: tapered(0.001, 0.001),
  [DrawnShape.AlternatingTruss]: addFacing(new BoxGeometry(), Trim.Zigzag),
  [DrawnShape.BridgeTruss]: addFacing(new BoxGeometry(), Trim.Braces),
  [DrawnShape.BareTruss]: addFacing(new BoxGeometry(), Trim.Rungs),
};

export const geometryOf = (shape: number) => GEOMETRIES[shape] as BufferGeometry;
