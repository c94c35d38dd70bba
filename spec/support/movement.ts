import type { Movement } from "../../client/wire/messages";

/** What the host sends in "welcome", for tests that move a body without a host. */
export const MOVEMENT: Movement = {
  gravity: 196.2,
  fastestFall: 150,
  flyingFactor: 3,
  halfHeight: 2.5,
  trunkHeight: 0.7,
  headHeight: 1.6,
};
