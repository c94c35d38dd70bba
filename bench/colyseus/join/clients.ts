// Each side's client. Joining returns as soon as the player has decoded the world.
import { randomUUID } from "node:crypto";
import { Guest, pageModule, until } from "../../../spec/support/server";
import { loadClient } from "../sdk";
import { type Block, FIELDS } from "./block";
import type { Scene } from "./scene";

export interface Visit {
  /** Throws unless the player has every value bit for bit. */
  check(scene: Scene): Promise<void>;
  leave(): unknown;
}

export type Join = (address: string) => Promise<Visit>;

function visitOf(guest: Guest): Visit {
  return {
    async check(scene) {
      await guest.use("Checker");
      const { text } = await until(() => guest.last("output"));
      if (text !== `hash ${scene.hash}`) throw new Error(`The page has another world: ${text}.`);
    },
    leave: () => guest.close(),
  };
}

async function blockyard(): Promise<Join> {
  pageModule();
  return (address) =>
    new Promise((resolve, reject) => {
      const guest = new Guest(address, `P${randomUUID().slice(0, 8)}`);
      guest.onChange = () => {
        if (guest.loaded) resolve(visitOf(guest));
        else if (guest.connection.status === "closed") reject(new Error(guest.last("denied")?.reason));
      };
    });
}

async function colyseus(): Promise<Join> {
  const Client = await loadClient();
  return async (address) => {
    const room = await new Client(address).joinOrCreate<{ blocks: Block[] }>("world", {});
    while (!room.state?.blocks?.length) await new Promise<void>((resolve) => room.onStateChange.once(resolve));
    const got = room.state.blocks;
    const hasCome = (block: Block, at: number) => FIELDS.every((field) => Object.is(got[at]?.[field], block[field]));
    return {
      async check({ blocks }) {
        if (!blocks.every(hasCome)) throw new Error("The client of Colyseus has another world.");
      },
      leave: () => room.leave(),
    };
  };
}

/** Each loads its code, which is not timed. */
export const clients = { blockyard, colyseus };
export type ClientName = keyof typeof clients;
