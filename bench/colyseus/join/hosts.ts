// Each side's server.
import { startServer } from "../../../spec/support/server";
import { launchServer } from "../sdk";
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
  const { address, stop } = await launchServer("colyseus/join/server.mjs", scene.file, compression);
  return { client: "colyseus", address, stop };
}
