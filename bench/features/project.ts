// A Rojo project with many files, through each command that a modder would give it to.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { folder, output } from "../../spec/support/binary";
import { join, startServer, until } from "../../spec/support/server";
import { printed } from "../../spec/support/tools";
import type { Sample } from "../measure";

const CASES = 10;

const tree = {
  $className: "DataModel",
  ReplicatedStorage: { Shared: { $path: "src/shared" } },
  ServerScriptService: { $path: "src/server" },
  StarterPlayer: { StarterPlayerScripts: { $path: "src/client" } },
};

/** About 1.5 kB, as a small real module is. */
function moduleSource(index: number): string {
  const method = (number: number) => `
--- Adds the bonus of level ${number} to each of the player's items, and returns their total.
function Item.bonus${number}(items: { { price: number } }, factor: number?): number
  local total = 0
  for _, item in items do
    total += if item.price > ${index} then item.price * (factor or ${number}) else 1
  end
  return total
end`;
  return `local Item = { number = ${index} }\n${[1, 2, 3, 4, 5].map(method).join("\n")}\n\nreturn Item\n`;
}

/** Each side requires one module in ten, as a game leaves much of its libraries unused. */
const main = (greeting: string) => `local count = 0
for _, group in game.ReplicatedStorage.Shared:GetChildren() do
  count += require(group.Item0).bonus1({ { price = 0 } })
end
print("${greeting}", count)`;

function projectOf(files: number): string {
  const modules = Array.from({ length: files }, (_, i) => [
    `src/shared/Group${Math.floor(i / 10)}/Item${i % 10}.luau`,
    moduleSource(i),
  ]);
  return folder({
    "default.project.json": JSON.stringify({ name: "large", tree }),
    "src/server/Main.server.luau": main("served"),
    "src/client/Main.client.luau": main("started"),
    "spec/items_spec.lua": `for index = 1, ${CASES} do
      it("has an item " .. index, function() assert.equal(0, require(game.ReplicatedStorage.Shared.Group0.Item0).number) end)
    end`,
    ...Object.fromEntries(modules),
  });
}

export function workOn(files: number): () => Promise<Sample> {
  const project = projectOf(files);
  let saves = 0;
  return async () => {
    const costs: Sample["costs"] = {};
    const timed = async <T>(name: string, work: () => T | Promise<T>) => {
      const began = performance.now();
      const result = await work();
      costs[name] = performance.now() - began;
      return result;
    };
    await timed("check", () => output(["check", project]));
    await timed("spec", () => assert.match(output(["spec", project]), new RegExp(`^${CASES} passed, 0 failed`, "m")));
    const server = await timed("serve", () => startServer({ packs: [project], args: ["--trust"] }));
    const guest = await timed("join", async () => {
      const guest = await join(server.invite, "Ana");
      await until(() => printed(guest).some((line) => line.endsWith(`\t${files / 10}`)));
      return guest;
    });
    const greeting = `saved ${++saves}`;
    writeFileSync(joinPath(project, "src/client/Main.client.luau"), main(greeting));
    await timed("reload", () => until(() => printed(guest).includes(`${greeting}\t${files / 10}`)));
    guest.close();
    await server.stop();
    return { costs, answers: {} };
  };
}
