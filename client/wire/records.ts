// Decodes instances. runtime/wire/encode.h describes the format.
import type { Id, Node, Pose, PropertyValue, Vec3 } from "./messages";
import { Reader } from "./reader";

export type Properties = Record<string, PropertyValue>;

type Encoding = keyof typeof valueReaders;

/** The host's class table: each class's code and name, and its properties in the order of their bits. */
export type Schema = readonly (readonly [
  code: number,
  name: string,
  properties: readonly (readonly [name: string, encoding: Encoding])[],
])[];

export interface RecordSink {
  put(node: Node): void;
  patch(id: Id, className: string, properties: Properties): void;
  remove(id: Id): void;
}

interface Layout {
  readonly className: string;
  readonly columns: readonly { readonly name: string; readonly read: (reader: Reader) => PropertyValue }[];
  readonly blank: Properties;
}

const Operation = { putAlike: 0, put: 1, patch: 2, remove: 3 } as const;
const UPRIGHT: Pose["rotation"] = [0, 0, 0, 1];
const QUATERNION_STEPS = 16238;

function unzigzag(number: number): number {
  return number % 2 ? -(number + 1) / 2 : number / 2;
}

function readFloats(reader: Reader): Vec3 {
  return [reader.float32(), reader.float32(), reader.float32()];
}

function readVector(reader: Reader): Vec3 {
  const first = reader.uint16();
  return first === 0xffff ? readFloats(reader) : [first / 1000, reader.uint16() / 1000, reader.uint16() / 1000];
}

function quaternionPart(word: number): number {
  return (((word >> 1) - QUATERNION_STEPS) / QUATERNION_STEPS) * Math.SQRT1_2;
}

function readRotation(reader: Reader): Pose["rotation"] {
  const form = reader.byte();
  if (form === 0) return UPRIGHT;
  if (form === 2) return [reader.float32(), reader.float32(), reader.float32(), reader.float32()];
  const first = form | (reader.byte() << 8);
  const second = reader.uint16();
  const third = reader.uint16();
  const a = quaternionPart(first);
  const b = quaternionPart(second);
  const c = quaternionPart(third);
  const largest = Math.sqrt(1 - a * a - b * b - c * c);
  if (third & 1) return second & 1 ? [a, b, c, largest] : [a, b, largest, c];
  return second & 1 ? [a, largest, b, c] : [largest, a, b, c];
}

function readPose(reader: Reader): Pose {
  return { position: readFloats(reader), rotation: readRotation(reader) };
}

const valueReaders = {
  boolean: (reader: Reader) => reader.byte() !== 0,
  integer: (reader: Reader) => unzigzag(reader.varint()),
  number: (reader: Reader) => reader.float64(),
  text: (reader: Reader) => reader.text(),
  floats: (reader: Reader) => Array.from({ length: reader.varint() }, () => reader.float32()),
  vector: readVector,
  pose: readPose,
  optionalPose: (reader: Reader) => (reader.byte() ? readPose(reader) : null),
  color: (reader: Reader) => reader.uint16() | (reader.byte() << 16),
  instance: (reader: Reader) => reader.varint() || null,
};

function readProperties(reader: Reader, layout: Layout, properties: Properties): Properties {
  for (let first = 0, mask = 0x80; mask & 0x80; first += 7) {
    mask = reader.byte();
    for (let bits = mask & 0x7f; bits; bits &= bits - 1) {
      const column = layout.columns[first + 31 - Math.clz32(bits & -bits)];
      if (!column) throw new RangeError(`The host sent a property that ${layout.className} does not have.`);
      properties[column.name] = column.read(reader);
    }
  }
  return properties;
}

/** V8 copies an object quickly only at a place in the code that has met few shapes, so Parts get one of their own. */
function copyOf(properties: Properties, layout: Layout): Properties {
  if (layout.className === "Part") return { ...properties };
  return { ...properties };
}

export class RecordDecoder {
  private readonly layouts: Layout[] = [];

  constructor(schema: Schema) {
    for (const [code, className, properties] of schema) {
      const columns = properties.map(([name, encoding]) => ({ name, read: valueReaders[encoding] }));
      // JSON.parse lays all the properties out inside one object, which makes copies of it small and quick.
      const blank = JSON.parse(JSON.stringify(Object.fromEntries(properties.map(([name]) => [name, null]))));
      this.layouts[code] = { className, columns, blank };
    }
  }

  decode(bytes: Uint8Array, sink: RecordSink): void {
    const lastOfClass: Properties[] = [];
    let id = 0;
    let code = 0;
    let parent = 0;
    for (const reader = new Reader(bytes); !reader.done; ) {
      const head = reader.varint();
      const operation = head % 4;
      id += unzigzag((head - operation) / 4);
      if (operation === Operation.remove) {
        sink.remove(id);
      } else if (operation === Operation.patch) {
        const layout = this.layoutOf(reader.varint());
        sink.patch(id, layout.className, readProperties(reader, layout, {}));
      } else {
        if (operation === Operation.put) [code, parent] = [reader.varint(), reader.varint()];
        const layout = this.layoutOf(code);
        const properties = readProperties(reader, layout, copyOf(lastOfClass[code] ?? layout.blank, layout));
        lastOfClass[code] = properties;
        sink.put({ id, className: layout.className, parent, properties });
      }
    }
  }

  private layoutOf(code: number): Layout {
    const layout = this.layouts[code];
    if (!layout) throw new RangeError(`The host sent an instance of the unknown class ${code}.`);
    return layout;
  }
}
