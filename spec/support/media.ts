// Small sounds and pictures for tests' packs.
import { deflateSync } from "node:zlib";

const SAMPLE_RATE = 8000;

/** A mono WAV file of a steady tone. */
export function tone(seconds: number, hertz = 440): Buffer {
  const samples = Math.round(seconds * SAMPLE_RATE);
  const file = Buffer.alloc(44 + samples * 2);
  file.write("RIFF....WAVEfmt ");
  for (const [i, word] of [16, 0x10001, SAMPLE_RATE, SAMPLE_RATE * 2, 0x100002].entries())
    file.writeUInt32LE(word, 16 + i * 4);
  file.write("data", 36);
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(samples * 2, 40);
  for (let i = 0; i < samples; i++)
    file.writeInt16LE(Math.round(Math.sin((2 * Math.PI * hertz * i) / SAMPLE_RATE) * 16000), 44 + i * 2);
  return file;
}

function crc32(bytes: Buffer): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return ~crc >>> 0;
}

function words(...numbers: number[]): Buffer {
  const bytes = Buffer.alloc(numbers.length * 4);
  for (const [i, number] of numbers.entries()) bytes.writeUInt32BE(number, i * 4);
  return bytes;
}

function chunk(name: string, body: Buffer): Buffer {
  const named = Buffer.concat([Buffer.from(name), body]);
  return Buffer.concat([words(body.length), named, words(crc32(named))]);
}

/** A PNG file. `paint` gives each pixel as 0xRRGGBBAA, with y counted from the top. */
export function picture(width: number, height: number, paint: (x: number, y: number) => number): Buffer {
  const row = (y: number) => [Buffer.alloc(1), words(...Array.from({ length: width }, (_, x) => paint(x, y)))];
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([words(width, height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.concat(Array.from({ length: height }, (_, y) => row(y)).flat()))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
