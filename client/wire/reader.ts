/** Reads little-endian binary data. Reading past the end throws a RangeError. */
export class Reader {
  private at = 0;
  private readonly data: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    return this.data.getUint8(this.at++);
  }

  uint32(): number {
    return this.data.getUint32(this.skip(4), true);
  }

  /** LEB128, exact up to 2^53. */
  varint(): number {
    let byte = this.byte();
    let number = byte & 0x7f;
    for (let scale = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.byte();
      number += (byte & 0x7f) * scale;
    }
    return number;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  rest(): Uint8Array {
    return this.take(this.bytes.length - this.at);
  }

  private skip(length: number): number {
    this.at += length;
    return this.at - length;
  }
}
