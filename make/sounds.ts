// Synthesizes the sound of Doors that its argument names, and prints it as a WAV file. The noise is seeded, so every
// build makes the same sounds. A new one needs a recipe here, and its name in SOUNDS of the Makefile.
import process from "node:process";

const RATE = 16_000;
const TURN = 2 * Math.PI;

/** A signal, by the time in seconds. Oscillators and filters have state, so each is asked once per sample, in order. */
type Signal = (time: number) => number;

function noise(seed: number): Signal {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 31 - 1;
  };
}

const sine = (phase: number) => Math.sin(TURN * phase);
const saw = (phase: number) => 2 * (phase % 1) - 1;

function oscillator(shape: (phase: number) => number, hertz: Signal): Signal {
  let phase = 0;
  return (time) => {
    phase += hertz(time) / RATE;
    return shape(phase);
  };
}

/** A band-pass filter that rings at that pitch. The smaller `damping` is, the longer it rings. */
function resonate(input: Signal, hertz: Signal, damping: number): Signal {
  let [low, band] = [0, 0];
  return (time) => {
    const step = 2 * Math.sin((Math.PI * hertz(time)) / RATE);
    low += step * band;
    band += step * (input(time) - low - damping * band);
    return band * damping;
  };
}

const steady = (value: number) => () => value;
const mix =
  (...parts: Signal[]): Signal =>
  (time) =>
    parts.reduce((sum, part) => sum + part(time), 0);
const shaped =
  (input: Signal, loudness: Signal): Signal =>
  (time) =>
    input(time) * loudness(time);

/** Loudness that jumps up at `start`, and dies away. */
const strike = (start: number, decay: number, peak = 1): Signal => {
  return (time) => (time < start ? 0 : peak * Math.min(1, (time - start) / 0.003) * Math.exp((start - time) / decay));
};

/** Loudness that rises and falls once. */
const swell = (start: number, end: number, peak = 1): Signal => {
  return (time) => (time < start || time > end ? 0 : peak * Math.sin((Math.PI * (time - start)) / (end - start)));
};

/** A struck note, whose overtones are at those multiples of its pitch. */
const note = (start: number, hertz: number, decay: number, overtones = [1, 2, 3]) =>
  mix(
    ...overtones.map((ratio) => shaped((time) => sine(hertz * ratio * time), strike(start, decay / ratio, 1 / ratio))),
  );

const knock = (start: number, hertz: number) =>
  mix(
    note(start, hertz, 0.05, [1, 2.3]),
    shaped(resonate(noise(hertz), steady(hertz * 5), 0.8), strike(start, 0.02, 2)),
  );

function creak(start: number, end: number, from: number, to: number): Signal {
  const slips = oscillator(saw, (time) => from + ((to - from) * time) / end + 9 * sine(11 * time));
  return shaped(
    resonate(slips, (time) => 700 + 500 * time, 0.15),
    swell(start, end, 4),
  );
}

/** Detuned, overdriven voices. Their pitches and tremors are whole cycles in two seconds, so that it can loop. */
function roar(pitches: number[], seed: number): Signal {
  const voices = pitches.map((hertz) => oscillator(saw, (time) => hertz * (1 + 0.06 * sine(4.5 * time))));
  const throat = resonate(mix(...voices), (time) => 650 + 250 * sine(1.5 * time), 0.5);
  const breath = resonate(noise(seed), (time) => 1500 + 500 * sine(time), 0.7);
  return (time) => Math.tanh(1.6 * throat(time) + 0.3 * breath(time)) * (0.8 + 0.2 * sine(13 * time));
}

const METAL = [1, 1.47, 2.09];
const melody = (pitches: number[], gap: number, decay: number) =>
  mix(...pitches.map((hertz, index) => note(index * gap, hertz, decay)));

interface Recipe {
  seconds: number;
  signal: Signal;
  loops?: boolean;
}

const RECIPES: Record<string, Recipe> = {
  door: { seconds: 0.75, signal: mix(knock(0, 260), knock(0.06, 180), creak(0.1, 0.75, 55, 130)) },
  locked: { seconds: 0.4, signal: mix(knock(0, 310), knock(0.09, 270), knock(0.2, 320), note(0.2, 1900, 0.03, METAL)) },
  wardrobe: { seconds: 0.45, signal: mix(creak(0, 0.22, 120, 70), knock(0.22, 130)) },
  drawer: {
    seconds: 0.45,
    signal: mix(
      shaped(
        resonate(noise(3), (time) => 450 + 900 * time, 0.4),
        swell(0, 0.3, 2),
      ),
      knock(0.28, 190),
    ),
  },
  key: { seconds: 0.5, signal: mix(...[2350, 2900, 2600, 3150].map((hertz, i) => note(i * 0.06, hertz, 0.07, METAL))) },
  coins: { seconds: 0.45, signal: melody([1319, 1976], 0.07, 0.09) },
  charm: { seconds: 0.9, signal: melody([880, 1109, 1319, 1760], 0.08, 0.17) },
  flicker: {
    seconds: 0.9,
    signal: shaped(
      resonate(mix(oscillator(saw, steady(120)), noise(4)), steady(1800), 1),
      mix(swell(0, 0.12), swell(0.2, 0.27), swell(0.38, 0.6), swell(0.72, 0.9, 0.6)),
    ),
  },
  monster: { seconds: 2, loops: true, signal: roar([55, 58.5, 82, 116.5], 5) },
  caught: { seconds: 1.2, signal: mix(shaped(roar([311, 330, 466, 494], 6), strike(0, 0.3)), knock(0, 70)) },
  escape: { seconds: 1.9, signal: melody([392, 523, 659, 784, 659, 784, 1047], 0.14, 0.3) },
  night: {
    seconds: 4,
    loops: true,
    signal: mix(
      (time) => 0.1 * (sine(110 * time) + sine(110.25 * time) + sine(155.5 * time)),
      resonate(noise(7), (time) => 380 + 120 * sine(time / 4), 0.25),
    ),
  },
};

/** A loop's overrun is faded into its start, and any other sound is faded out, so that neither clicks. */
function render({ seconds, signal, loops }: Recipe): number[] {
  const [count, fade] = [Math.round(seconds * RATE), RATE / 20];
  const raw = Array.from({ length: count + fade }, (_, index) => signal(index / RATE));
  const centre = raw.reduce((sum, sample) => sum + sample) / raw.length;
  return raw.slice(0, count).map((sample, index) => {
    if (!loops) return sample * Math.min(1, (count - 1 - index) / fade);
    return (index < fade ? (sample * index + raw[count + index] * (fade - index)) / fade : sample) - centre;
  });
}

/** 16-bit mono, with its peak at nine tenths of full scale. */
function wav(samples: number[]): Buffer {
  const file = Buffer.alloc(44 + 2 * samples.length);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  file.write("RIFF");
  file.writeUInt32LE(file.length - 8, 4);
  file.write("WAVEfmt ", 8);
  file.writeUInt32LE(16, 16); // the length of the format
  file.writeUInt16LE(1, 20); // PCM
  file.writeUInt16LE(1, 22); // channels
  file.writeUInt32LE(RATE, 24);
  file.writeUInt32LE(2 * RATE, 28); // bytes a second
  file.writeUInt16LE(2, 32); // bytes a sample
  file.writeUInt16LE(16, 34); // bits a sample
  file.write("data", 36);
  file.writeUInt32LE(2 * samples.length, 40);
  for (const [index, sample] of samples.entries())
    file.writeInt16LE(Math.round((sample / peak) * 0.9 * 32767), 44 + 2 * index);
  return file;
}

const recipe = RECIPES[process.argv[2]];
if (!recipe) throw new Error(`there is no recipe for a sound named ${process.argv[2]}`);
process.stdout.write(wav(render(recipe)));
