// Writes small Rojo projects for tests, and looks at what they become.
import { join } from "node:path";
import { blockyard, folder, succeeded } from "../support/binary";

export type Files = Record<string, string | Uint8Array | object>;

/** A folder with these files, where an object is written as JSON. */
export function project(files: Files): string {
  const isRaw = (content: unknown): content is string | Uint8Array =>
    typeof content === "string" || content instanceof Uint8Array;
  const entries = Object.entries(files);
  return folder(Object.fromEntries(entries.map(([path, it]) => [path, isRaw(it) ? it : JSON.stringify(it, null, 1)])));
}

/** A project whose root is a DataModel. */
export const place = (services: object, files: Files = {}, more: object = {}) =>
  project({
    "default.project.json": { name: "game", ...more, tree: { $className: "DataModel", ...services } },
    ...files,
  });

/** A project that is its folder `src`. */
export const library = (files: Files, more: object = {}) =>
  project({ "default.project.json": { name: "Lib", ...more, tree: { $path: "src" } }, ...files });

export const runWith = (pack: string, lua: string, ...args: string[]) =>
  blockyard(["run", join(folder({ "look.lua": lua }), "look.lua"), "--pack", pack, ...args]);

export const linesWith = (pack: string, lua: string) => succeeded(runWith(pack, lua)).trimEnd().split("\n");

/** "Path:Class" for each instance under the root, parents first. */
export const treeOf = (pack: string, root = "game.ReplicatedStorage") =>
  linesWith(
    pack,
    `for _, item in ipairs(${root}:GetDescendants()) do
      print(item:GetFullName():sub(#${root}:GetFullName() + 2) .. ":" .. item.ClassName)
    end`,
  );

export const item = (className: string, properties = "", children = "") =>
  `<Item class="${className}"><Properties>${properties}</Properties>${children}</Item>`;

export const scriptItem = (name: string, source: string, more = "") =>
  item("Script", `<string name="Name">${name}</string><string name="Source">${source}</string>${more}`);

export const xmlModel = (...items: string[]) => `<roblox version="4">${items.join("")}</roblox>`;

/** Returns a function that picks one of its arguments, in the same way in every run. */
export function randomFrom(seed: number) {
  let state = seed;
  return <T>(...choices: T[]): T => {
    state = (state * 48271) % 0x7fffffff;
    return choices[state % choices.length];
  };
}
