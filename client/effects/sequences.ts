// NumberSequences and ColorSequences, as Nodes hold them.
import type { Node } from "../wire/messages";

/** Keypoints in order of time, from 0 to 1: a time, then a value and its envelope, or red, green and blue. */
export type Sequence = readonly (readonly number[])[];
export type Rgb = readonly [red: number, green: number, blue: number];

export const sequenceOf = (node: Node, name: string) => node.properties[name] as unknown as Sequence;
export const listOf = (node: Node, name: string) => node.properties[name] as readonly number[];
export const channelsOf = (rgb: number): Rgb => [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255];

/** The value in that column of the keypoints, at a time from 0 to 1. */
export function sample(sequence: Sequence, time: number, column = 1): number {
  let next = 1;
  while (next < sequence.length - 1 && sequence[next][0] < time) next++;
  const [from, to] = [sequence[next - 1], sequence[next]];
  const share = to[0] > from[0] ? (time - from[0]) / (to[0] - from[0]) : 1;
  return from[column] + (to[column] - from[column]) * share;
}

/** A NumberSequence's value for something that lies at `lean` in its envelope, from -1 to 1. */
export const sampleWithin = (sequence: Sequence, time: number, lean: number) =>
  sample(sequence, time) + lean * sample(sequence, time, 2);
