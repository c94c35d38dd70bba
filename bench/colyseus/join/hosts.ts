// Each side's server.
import { startServer } from "../../../spec/support/server";
import { launch } from "../../child";
import { built } from "../../measure";
import type { ClientName } from "./clients";
import { CHECKER, type Scene } from "./scene";

export interface Host {
  client: ClientName;
  address: string;
  stop(): Promise<void>;
}

export async function startBlockyard(scene: Scene): Promise<Host> {
  const server = await startServer({ world: scene.world, packs: [CHECKER] });
  return { client: "blockyard", address: server.invite, stop: () => server.stop() };
}

export async function startColyseus(scene: Scene, compression: "none" | "deflate"): Promise<Host> {
  const ready = /port (\d+)\n/;
  const args = [built("colyseus/join/server.mjs"), scene.file, compression];
  const { printed, stop } = await launch({ path: process.execPath, args, ready, env: { NODE_ENV: "production" } });
  return { client: "colyseus", address: `http://127.0.0.1:${printed.match(ready)?.[1]}`, stop };
}
