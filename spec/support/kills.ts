// Kills a server at random moments while players build, and checks what it kept.
import assert from "node:assert/strict";
import { join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, output } from "./binary";
import { type Guest, join, newStorage, type Server, startServer, until } from "./server";

const PARTS_PER_COMMIT = 25;

/** Each click commits a numbered batch of parts. */
export function batchPack(): string {
  return folder({
    "tools.lua": `return { name = "batches", tools = { { name = "Batch", script = "batch.lua", may = { "create" } } } }`,
    "batch.lua": `
      tool.Mouse.Button1Down:Connect(function()
        for _ = 1, ${PARTS_PER_COMMIT} do
          local part = Instance.new("Part")
          part.Name = ("%s %d"):format(tool.Player.Name, math.floor(tool.Mouse.Hit.Position.X * 100 + 0.5))
          part.Position, part.Parent = Vector3.new(0, 50, -100), workspace
        end
        tool:Commit()
      end)`,
  });
}

/** Prints how many parts each batch has, and clears the world. */
const census = `
local counts = {}
for _, item in ipairs(workspace:GetDescendants()) do
  if item:IsA("Part") and not item.Locked then counts[item.Name] = (counts[item.Name] or 0) + 1 end
end
for name, count in pairs(counts) do print(name .. "=" .. count) end
for _, item in ipairs(workspace:GetDescendants()) do
  if item:IsA("Part") and not item.Locked then item:Destroy() end
end`;

/** Clicks, and returns the name that the batch will have. */
export function clickBatch(guest: Guest, name: string, number: number): string {
  guest.clickAt(number / 100, 200);
  return `${name} ${number}`;
}

/** Whether the player's page would show the batch, and say "saved". A quick enough save never shows as "saving". */
export function showsSaved(guest: Guest, batch: string): boolean {
  return (guest.last("saved")?.state ?? "saved") === "saved" && guest.named(batch).length > 0;
}

/** Builds until `running` ends. A patient builder waits to be told that each batch is saved. */
async function build(guest: Guest, name: string, first: number, saved: Set<string> | null, running: () => boolean) {
  for (let number = first; running(); number++) {
    const batch = clickBatch(guest, name, number);
    const isSaved = () => showsSaved(guest, batch);
    if (saved) await until(() => isSaved() || !running());
    else await sleep(20);
    if (saved && isSaved()) saved.add(batch);
  }
}

async function buildAndKill(server: Server, builders: Map<string, ReturnType<typeof newStorage>>, first: number) {
  const saved = new Set<string>();
  const guests = await Promise.all([...builders].map(([name, storage]) => join(server.invite, name, { storage })));
  await Promise.all(guests.map((guest) => guest.use("Batch")));
  let alive = true;
  const names = [...builders.keys()];
  const work = guests.map((guest, i) => build(guest, names[i] ?? "", first, i % 2 ? null : saved, () => alive));
  await until(() => saved.size > 0);
  await sleep(Math.random() * 250);
  await server.stop("SIGKILL");
  alive = false;
  await Promise.all(work);
  for (const guest of guests) guest.close();
  return saved;
}

/** Returns how many batches were reported saved. */
export async function killRepeatedly(kills: number): Promise<number> {
  const server = await startServer({ packs: [batchPack()], settings: { save_interval: 0.02 } });
  const script = joinPath(folder({ "census.lua": census }), "census.lua");
  const builders = new Map(["Ana", "Ben", "Cam", "Dee"].map((name) => [name, newStorage()]));
  let saved = new Set<string>();
  let total = 0;
  for (let kill = 0; kill < kills; kill++) {
    if (kill > 0) await server.start();
    const fresh = await buildAndKill(server, builders, (kill % 10) * 5000);
    total += fresh.size;
    saved = new Set([...saved, ...fresh]);
    // Most rounds go straight on, so that a server also starts from what a kill left.
    if (kill % 10 !== 9 && kill !== kills - 1) continue;
    const lines = output(["run", script, "--world", server.world]).trim().split("\n");
    const counts = new Map(lines.map((line) => line.split("=") as [string, string]));
    for (const [batch, count] of counts) assert.equal(Number(count), PARTS_PER_COMMIT, `${batch} is not whole`);
    for (const batch of saved) assert.ok(counts.has(batch), `${batch} was reported saved, and is lost`);
    saved.clear();
  }
  return total;
}
