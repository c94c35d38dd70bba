// The sounds that the build synthesizes for Doors.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary } from "../support/binary";

const folder = join(dirname(binary), "sounds");

function samplesOf(name: string): number[] {
  const file = readFileSync(join(folder, name));
  assert.equal(file.readUInt32LE(40), file.length - 44, name);
  return Array.from({ length: (file.length - 44) / 2 }, (_, index) => file.readInt16LE(44 + 2 * index) / 32768);
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

test("each sound is audible, does not clip, and has no click where it ends or loops", () => {
  const names = readdirSync(folder);
  assert.ok(names.includes("monster.wav"));
  for (const name of names) {
    const samples = samplesOf(name);
    const steps = samples.slice(1).map((sample, index) => Math.abs(sample - samples[index]));
    assert.ok(Math.sqrt(mean(samples.map((sample) => sample * sample))) > 0.05, `${name} is faint`);
    assert.ok(!samples.some((sample) => Math.abs(sample) > 0.91), `${name} clips`);
    assert.ok(Math.abs(mean(samples)) < 0.02, `${name} is off centre`);
    assert.ok(Math.abs(samples[0] - samples[samples.length - 1]) <= 4 * mean(steps), `${name} clicks`);
  }
});
