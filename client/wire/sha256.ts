// SHA-256 (FIPS 180-4). Browsers offer their own only to pages that came over TLS.

function firstPrimes(count: number): number[] {
  const primes: number[] = [];
  for (let n = 2; primes.length < count; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  return primes;
}

const fractionBits = (root: number) => ((root % 1) * 2 ** 32) >>> 0;
const INITIAL = firstPrimes(8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUNDS = firstPrimes(64).map((prime) => fractionBits(Math.cbrt(prime)));

const rotate = (word: number, bits: number) => (word >>> bits) | (word << (32 - bits));

function pad(bytes: Uint8Array): DataView {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);
  return view;
}

function schedule(message: DataView, start: number): number[] {
  const words = Array.from({ length: 16 }, (_, i) => message.getInt32(start + 4 * i));
  for (let i = 16; i < 64; i++) {
    const [far, near] = [words[i - 15], words[i - 2]];
    const mixed =
      (rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3)) + (rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10));
    words.push((words[i - 16] + words[i - 7] + mixed) | 0);
  }
  return words;
}

function round([a, b, c, d, e, f, g, h]: number[], word: number, index: number): number[] {
  const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[index] + word;
  const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
  return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
}

/** The hash of the text's UTF-8, in hexadecimal. */
export function sha256(text: string): string {
  const message = pad(new TextEncoder().encode(text));
  let state = INITIAL;
  for (let start = 0; start < message.byteLength; start += 64) {
    const mixed = schedule(message, start).reduce(round, state);
    state = state.map((word, i) => (word + mixed[i]) >>> 0);
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}
