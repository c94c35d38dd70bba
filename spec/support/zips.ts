// Writes zip files, including those that no honest program would.
import { deflateRawSync, gzipSync } from "node:zlib";

export interface ZipEntry {
  readonly name: string;
  readonly content?: string | Uint8Array;
  readonly isLink?: boolean;
  readonly isEncrypted?: boolean;
  /** The size that it claims, if that is not the true one. */
  readonly claimedSize?: number;
}

/** Numbers in little-endian order, each with its width in bytes. */
function fields(...pairs: [value: number, width: number][]): Buffer {
  return Buffer.concat(
    pairs.map(([value, width]) => {
      const bytes = Buffer.alloc(width);
      bytes.writeUIntLE(value, 0, width);
      return bytes;
    }),
  );
}

/** Node 18 has no function for CRC-32, but gzip's trailer holds one. */
function checksum(content: Uint8Array): number {
  const gzip = gzipSync(content, { level: 0 });
  return gzip.readUInt32LE(gzip.length - 8);
}

export function zipOf(entries: readonly ZipEntry[]): Buffer {
  const bodies: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const entry of entries) {
    const [name, content] = [Buffer.from(entry.name), Buffer.from(entry.content ?? "")];
    const packed = deflateRawSync(content);
    const size = entry.claimedSize ?? content.length;
    const header = Buffer.concat([
      fields([20, 2], [entry.isEncrypted ? 1 : 0, 2], [8, 2], [0, 4], [checksum(content), 4]),
      fields([packed.length, 4], [size, 4], [name.length, 2], [0, 2]),
    ]);
    const mode = entry.isLink ? 0o120777 : 0o100644;
    const body = Buffer.concat([fields([0x04034b50, 4]), header, name, packed]);
    bodies.push(body);
    directory.push(fields([0x02014b50, 4], [0x314, 2]), header, fields([0, 6], [0, 2], [mode, 2], [offset, 4]), name);
    offset += body.length;
  }
  const [list, count] = [Buffer.concat(directory), entries.length];
  const end = fields([0x06054b50, 4], [0, 4], [count, 2], [count, 2], [list.length, 4], [offset, 4], [0, 2]);
  return Buffer.concat([...bodies, list, end]);
}
