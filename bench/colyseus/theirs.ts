import type { Vec3 } from "../../client/wire/messages";
import { BLOCKS_EACH, type Block, type Builder, type Host, MOVE, PLAYERS } from "./scene";
import { launchServer, loadClient } from "./sdk";

async function join(address: string, seat: number): Promise<Builder> {
  const Client = await loadClient();
  const room = await new Client(address).joinOrCreate<{ blocks: Block[] }>("world", { seat });
  while (room.state?.blocks?.length !== PLAYERS * BLOCKS_EACH)
    await new Promise<void>((resolve) => room.onStateChange.once(resolve));
  return {
    move: (position) => room.send(MOVE, position),
    positions: () => [...(room.state?.blocks?.values() ?? [])].map(({ x, y, z }) => [x, y, z]),
    watch(onChange) {
      const all = [...(room.state?.blocks?.values() ?? [])];
      const positionOf = (index: number): Vec3 => [all[index]?.x ?? 0, all[index]?.y ?? 0, all[index]?.z ?? 0];
      room.onStateChange(() => onChange(positionOf));
    },
    stopDecoding: () => Object.assign(room.serializer, { patch() {} }),
    leave: () => room.leave(),
  };
}

export async function startColyseus(): Promise<Host> {
  const { child, address, stop } = await launchServer("colyseus/server.mjs");
  return { child, join: (seat) => join(address, seat), equip: async () => {}, stop };
}
