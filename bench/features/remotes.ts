// A small game's remotes, between a server and players who have the page's runtime.
import { join, startServer, until } from "../../spec/support/server";
import { printed } from "../../spec/support/tools";
import { cpuSeconds } from "../child";
import { median, type Sample } from "../measure";

const SHOTS = 10;

/** Sets the attribute that starts the players' LocalScripts, and waits until each has checked its answers. */
async function play(players: number, attribute: string, value: number) {
  const server = await startServer({ packs: ["bench/features/arena"], args: ["--trust"] });
  const guests = await Promise.all(Array.from({ length: players }, (_, i) => join(server.invite, `Player${i}`)));
  const allPrint = (line: string) => until(() => guests.every((guest) => printed(guest).includes(line)));
  await allPrint("ready");
  const before = cpuSeconds(server.child);
  await server.console(`lua workspace:SetAttribute("${attribute}", ${value})`);
  await allPrint("done");
  const cpu = cpuSeconds(server.child) - before;
  const waits = guests.flatMap(printed).flatMap((line) => line.match(/(?<=^waited\s).*/)?.map(Number) ?? []);
  for (const guest of guests) guest.close();
  await server.stop();
  return { cpu, wait: median(waits) };
}

export async function shoot(players: number): Promise<Sample> {
  const { cpu, wait } = await play(players, "Shots", SHOTS);
  const messages = players * SHOTS * (players + 3);
  return { costs: { wait, message: (cpu / messages) * 1e6 }, answers: {} };
}

export async function sendInventory(items: number): Promise<Sample> {
  return { costs: { wait: (await play(1, "Items", items)).wait }, answers: {} };
}
