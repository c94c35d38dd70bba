import type { Vec3 } from "../../client/wire/messages";
import type { Play } from "../../spec/support/crowd";
import { until } from "../../spec/support/server";
import { launchServer, loadClient } from "../colyseus/sdk";
import { type Host, rehearse, type Sight, type Walker, type Watch } from "./host";
import { Message, STEP, type State } from "./state";

const BLOCK = { size: [4, 1, 2], color: 0xa3a2a5 };

async function enter(address: string, options: { seat?: number }) {
  const Client = await loadClient();
  const room = await new Client(address).joinOrCreate<State>("plots", options);
  await until(() => room.state?.blocks);
  return room;
}

async function joinAsWalker(address: string, seat: number, play: Play): Promise<Walker> {
  const room = await enter(address, { seat });
  return rehearse(room.connection.transport.ws, seat, play, ({ move, click }) => {
    if (move) room.send(Message.move, [...move.position, move.yaw]);
    if (click) room.send(Message.build, [click.cell[0], 0.5, click.cell[1], ...BLOCK.size, BLOCK.color]);
  });
}

export async function watchColyseus({ address }: Watch, onBlock: (position: Vec3) => void): Promise<Sight> {
  const room = await enter(address, {});
  const { players, blocks } = room.state as State;
  let count = 0;
  room.onStateChange(() => {
    for (let block = blocks[count]; block; block = blocks[++count]) onBlock([block.x, block.y, block.z]);
  });
  const positionOf = (seat: number): Vec3 | undefined => {
    const player = players.get(`${seat}`);
    return player && [player.x, player.y, player.z];
  };
  return { positionOf, tolerance: STEP };
}

export async function startColyseus(): Promise<Host> {
  const { child, address, stop } = await launchServer("crowd/server.mjs");
  return {
    child,
    join: (seat, play) => joinAsWalker(address, seat, play),
    watch: (name) => ({ side: "theirs", address, name }),
    place: async () => {}, // Everyone is sent the same, wherever they stand.
    stop,
  };
}
