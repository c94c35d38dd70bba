import { Guest, startServer, until } from "../../../spec/support/server";
import { launch } from "../../child";
import { built } from "../../measure";
import { type Block, FIELDS } from "./block";
import { CHECKER, type Host, type Scene, type Visit } from "./scene";

async function checkPage(guest: Guest, scene: Scene): Promise<void> {
  await guest.use("Checker");
  const { text } = await until(() => guest.last("output"));
  if (text !== `hash ${scene.hash}`) throw new Error(`The page has another world: ${text}.`);
}

let visitors = 0;

export async function startBlockyard(scene: Scene): Promise<Host> {
  const server = await startServer({ world: scene.world, packs: [CHECKER] });
  const invite = new URL(server.invite);
  const join = (port: number) =>
    new Promise<Visit>((resolve, reject) => {
      invite.port = `${port}`;
      const guest = new Guest(invite.href, `P${visitors++}`);
      guest.onChange = () => {
        if (guest.loaded) resolve({ check: () => checkPage(guest, scene), leave: () => guest.close() });
        else if (guest.connection.status === "closed") reject(new Error(guest.last("denied")?.reason));
      };
    });
  return { port: server.port, join, stop: () => server.stop() };
}

async function joinRoom(port: number, { blocks }: Scene): Promise<Visit> {
  // Colyseus then uses the package `ws`, as our side does. Node's own WebSocket inflates no message past 4 MB.
  Reflect.deleteProperty(globalThis, "WebSocket");
  const { Client } = await import("@colyseus/sdk");
  const room = await new Client(`ws://127.0.0.1:${port}`).joinOrCreate<{ blocks: Block[] }>("world", {});
  while (room.state?.blocks?.length !== blocks.length)
    await new Promise<void>((resolve) => room.onStateChange.once(resolve));
  const isSame = (got: Block, index: number) => FIELDS.every((field) => Object.is(got[field], blocks[index]?.[field]));
  return {
    async check() {
      if (!room.state?.blocks?.every(isSame)) throw new Error("The client of Colyseus has another world.");
    },
    leave: () => room.leave(),
  };
}

export async function startColyseus(scene: Scene, compression: "none" | "deflate"): Promise<Host> {
  const ready = /port (\d+)\n/;
  const args = [built("colyseus/join/server.mjs"), scene.file, compression];
  const { printed, stop } = await launch({ path: process.execPath, args, ready, env: { NODE_ENV: "production" } });
  return { port: Number(printed.match(ready)?.[1]), join: (port) => joinRoom(port, scene), stop };
}
