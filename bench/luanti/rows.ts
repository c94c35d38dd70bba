// Starting, and the Lua API, beside Luanti (formerly Minetest).
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { binary, execute, folder, succeeded } from "../../spec/support/binary";
import { Guest, pageModule } from "../../spec/support/server";
import { cpuSeconds, type Launch, launch, residentMiB } from "../child";
import { type Line, parseSample, type Row, type Sample, script } from "../measure";

const DONE = /answer done 1\n/;
/** Debian's minetestserver in /usr/games only adds the system's own settings and log file. */
const SERVERS = ["/usr/lib/luanti/luantiserver", "/usr/lib/minetest/minetestserver"];
const SERVER = SERVERS.find(existsSync) ?? "luantiserver";

/** The version matters: 5.6 answers a query by looking at every entity, and later versions keep an index. */
function luantiName(): string {
  return `Luanti ${succeeded(execute(SERVER, ["--version"])).match(/\d+\.\d+/)?.[0]}`;
}

async function freePort(): Promise<number> {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  socket.close();
  return port;
}

async function luanti(row: string): Promise<Launch> {
  const settings = {
    bind_address: "127.0.0.1",
    port: await freePort(),
    ipv6_server: false,
    enable_ipv6: false,
    server_announce: false,
    serverlist_url: "",
    mg_name: "singlenode",
    bench_row: row,
  };
  const home = folder({
    "settings.conf": Object.entries(settings).reduce((text, [name, value]) => `${text}${name} = ${value}\n`, ""),
    "world/world.mt": "gameid = bench\nbackend = sqlite3\n",
    "world/game/game.conf": "title = bench\n",
    "world/game/mods/bench/mod.conf": "name = bench\n",
    "world/game/mods/bench/init.lua": readFileSync("bench/luanti/theirs.lua"),
    "world/game/mods/bench/work.lua": readFileSync("bench/luanti/work.lua"),
  });
  const args = ["--config", join(home, "settings.conf"), "--world", join(home, "world"), "--logfile", ""];
  return { path: SERVER, args, ready: DONE, env: { HOME: home } };
}

async function runLuanti(row: string): Promise<Sample> {
  const { printed, stop } = await launch(await luanti(row));
  await stop();
  return parseSample(printed);
}

function apiRow(name: string, rounds: number, ...lines: Omit<Line, "unit">[]): Row {
  return {
    name,
    rounds,
    tolerance: 1e-4,
    lines: lines.map((line) => ({ ...line, unit: "µs" })),
    sides: () => ({ Blockyard: script("bench/luanti/ours.lua", name), [luantiName()]: () => runLuanti(name) }),
  };
}

/** A shell waits for a line and then becomes the server, so that the clock leaves out Node's forking of itself. */
async function launchOnCue({ path, args, ready, input = "", env }: Launch) {
  const script = 'echo waiting; read cue; exec "$0" "$@"';
  const shell = await launch({ path: "sh", args: ["-c", script, path, ...args], ready: /waiting/, env });
  const began = performance.now();
  const { printed } = await shell.ask(`\n${input}`, ready);
  return { ...shell, printed, began, milliseconds: performance.now() - began };
}

async function startAndRest(server: Launch): Promise<Sample> {
  const { child, milliseconds, printed, stop } = await launchOnCue(server);
  await sleep(300);
  const memory = residentMiB(child);
  await stop();
  return { costs: { milliseconds, memory }, answers: parseSample(printed).answers };
}

const serving = (world: string) => ["serve", "--port", "0", "--world", world];

/** The page's module is compiled beforehand, as a browser keeps it. */
async function startAndBuild(): Promise<Sample> {
  pageModule();
  const world = join(folder(), "world");
  const { began, ...server } = await launchOnCue({ path: binary, args: serving(world), ready: /links\.txt/ });
  const invite = readFileSync(join(world, "links.txt"), "utf8").match(/^invite .*?(http\S+)$/m)?.[1] ?? "";
  const guest = new Guest(invite, "Ana");
  const reach = async (isDone: () => unknown) => {
    while (!isDone()) {
      if (performance.now() - began > 30_000) throw new Error(`The first player never got to ${isDone}`);
      await setImmediate();
    }
  };
  await reach(() => guest.loaded && guest.last("tools"));
  guest.send(["tool", "Build", true]);
  await reach(() => guest.last("tools")?.tools.some(({ name, running }) => name === "Build" && running));
  guest.clickAt(20, 0);
  await reach(() => !guest.connection.hasUnsent);
  const costs = { milliseconds: performance.now() - began, cpu: cpuSeconds(server.child) * 1000 };
  const count = `lua print("built", #workspace:GetPartBoundsInRadius(Vector3.new(20, 1.5, 0), 1))\n`;
  assert.match((await server.ask(count, /built\s+\d+\n/)).printed, /built\s+1\n/);
  guest.close();
  await server.stop();
  return { costs, answers: {} };
}

const firstPlayer: Row = {
  name: "start",
  rounds: 11,
  lines: [
    { work: "From launch until the server has accepted a first player's block", cost: "milliseconds", unit: "ms" },
    { work: "Host CPU by then", cost: "cpu", unit: "ms" },
  ],
  sides: () => ({ Blockyard: startAndBuild }),
};

const start: Row = {
  name: "start",
  rounds: 11,
  lines: [
    { work: "From launch to the first tick of a new world", cost: "milliseconds", unit: "ms", atLeast: 2 },
    { work: "Resident memory, idle", cost: "memory", unit: "MiB", atLeast: 2 },
  ],
  sides: () => ({
    Blockyard: () => {
      const args = serving(join(folder(), "world"));
      return startAndRest({ path: binary, args, ready: DONE, input: 'lua print("answer done 1")\n' });
    },
    [luantiName()]: async () => startAndRest(await luanti("start")),
  }),
};

export const luantiRows = [
  start,
  firstPlayer,
  apiRow("create", 5, { work: "Make, place and index a part, 10,000 times", cost: "create", atLeast: 5 }),
  apiRow(
    "move",
    5,
    { work: "Set a position and index it, as 10,000 parts jump between two queries", cost: "set", atLeast: 2 },
    { work: "The same, with a query after every 100", cost: "few" },
    { work: "Read a position", cost: "get", atLeast: 2 },
  ),
  apiRow(
    "query",
    3,
    { work: "Cast a ray among 10,000 parts", cost: "ray", atLeast: 100 },
    { work: "Find the parts within 8 studs", cost: "radius", atLeast: 20 },
  ),
  apiRow("timers", 3, { work: "A step with 100,000 timers pending and 10 due", cost: "step", atLeast: 100 }),
];
