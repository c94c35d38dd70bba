import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { binary, blockyard, execute, folder, output, succeeded } from "../support/binary.ts";

function blocks(page: string) {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split("\n").length,
    file: /^(?:--|\/\/) (\S+\.(?:luau?|json))\b/.exec(code)?.[1],
  }));
}

const useExample = `it("runs", function()
  local part = Instance.new("Part")
  part.Position, part.Parent = Vector3.new(20, 1, 0), workspace
  local ana = sim.join("Ana")
  ana:press("L")
  ana:click(part)
  task.wait(1)
  sim.advance(20)
end)`;
const rights = `may = { "create", "destroy", "attributes", "tags", "CFrame", "Size", "Color", "Transparency" }`;

/** Runs it as what it looks like: a manifest, a spec, a tool, a service or a `run` script. */
function runExample(code: string, beside: Record<string, string>) {
  const bare = code.replace(/--.*|"[^"\n]*"/g, "");
  const run = (files: Record<string, string>, ...args: string[]) =>
    output(args, { cwd: folder({ ...beside, ...files }) });
  const inPack = (rows: string) =>
    run(
      { "tools.lua": `return { name = "example", ${rows} }`, "it.lua": code, "it_spec.lua": useExample },
      "spec",
      "it_spec.lua",
    );
  if (/^\s*return \{\s*name =/.test(bare)) {
    const listed = [...code.matchAll(/"([^"]+\.lua)"/g)].map((match) => [match[1], ""]);
    return output(["check", folder({ ...Object.fromEntries(listed), "tools.lua": code })]);
  }
  if (/^\s*(describe|it)\(/m.test(bare)) return run({ "it_spec.lua": code }, "spec", "it_spec.lua");
  if (/\bsim\./.test(bare)) return run({ "it_spec.lua": `it("runs", function() ${code}\nend)` }, "spec", "it_spec.lua");
  if (/\btool[.:]/.test(bare)) return inPack(`tools = { { name = "It", key = "L", script = "it.lua", ${rights} } }`);
  if (/\bservice[.:]/.test(bare)) return inPack(`services = { { name = "It", script = "it.lua" } }`);
  return run({ "it.lua": code }, "run", "it.lua");
}

const [tutorial, gameTutorial] = ["docs/first-tool.md", "docs/first-game.md"];
const pages = [...readdirSync("."), ...readdirSync("docs").map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith(".md"),
);

for (const page of pages.filter((name) => name !== tutorial && name !== gameTutorial)) {
  const files: Record<string, string> = {};
  for (const { code, line, file } of blocks(page).filter(({ language }) => language === "lua")) {
    test(`${page}:${line} runs`, () => {
      runExample(code, files);
      if (file) files[file] = code;
    });
  }
}

test("the tutorial works, word for word", () => {
  const cwd = folder();
  const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}` };
  const totals = [];
  for (const { language, code, file } of blocks(tutorial).filter(({ code }) => !code.includes("blockyard serve"))) {
    if (language === "sh") {
      succeeded(execute("sh", ["-ec", code], { cwd, env }));
    } else {
      mkdirSync(dirname(join(cwd, file!)), { recursive: true });
      writeFileSync(join(cwd, file!), code);
    }
    totals.push(blockyard(["spec", "lift"], { cwd }).stdout.trimEnd().split("\n").at(-1));
  }
  const counts = ["2 passed, 0", "0 passed, 2", "2 passed, 0", "4 passed, 0", "4 passed, 0"];
  counts.push("4 passed, 0", "4 passed, 0", "5 passed, 0");
  assert.deepEqual(
    totals,
    counts.map((count) => `${count} failed`),
  );
});

test("the game of the tutorial passes its specs, and has no mistakes", () => {
  const files = blocks(gameTutorial).filter(({ file }) => file);
  const cwd = folder(Object.fromEntries(files.map(({ file, code }) => [file, code])));
  assert.match(output(["spec", "coins"], { cwd }), /^3 passed, 0 failed$/m);
  assert.match(output(["check", "coins"], { cwd }), / 0 mistakes/);
});

/** The page's commands in order, except those with a placeholder such as DIR, and bare names of commands. */
function commandsIn(page: string) {
  const found = readFileSync(page, "utf8").matchAll(/(?:^|`|# )(?:build\/)?(blockyard [^`#,\n]+)/gm);
  return [...found]
    .map((match) => match[1].trim())
    .filter((line) => !/\b[A-Z]{3,}\b|^blockyard (run|pack|spec)$/.test(line));
}

/** A server stays on loopback, and trusts as an operator would when asked. Absolute paths move into the folder. */
function typeCommand(line: string, cwd: string) {
  const safe =
    line.replace(/ \//g, " ./") + (/^blockyard serve/.test(line) ? " --listen 127.0.0.1 --port 0 --trust" : "");
  const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}` };
  const { status, stderr } = execute("sh", ["-c", safe], { cwd, env, input: /serve/.test(line) ? "quit\n" : "" });
  assert.ok(status === 0 && !/not trusted|0x[0-9A-F]+ in |left out/.test(stderr), `${line}\n${stderr}`);
}

for (const page of pages.filter((name) => commandsIn(name).length)) {
  test(`the commands of ${page} work`, () => {
    const named = page === tutorial ? [] : blocks(page).filter(({ file }) => file);
    const cwd = folder({ "empty.lua": "", ...Object.fromEntries(named.map(({ file, code }) => [file, code])) });
    for (const name of ["examples", "rooms"]) symlinkSync(resolve(name), join(cwd, name));
    symlinkSync(resolve("spec/fuzz/import_fuzz/parts.rbxmx"), join(cwd, "castle.rbxm"));
    output(["run", "empty.lua", "--world", "world"], { cwd });
    for (const line of commandsIn(page)) typeCommand(line, cwd);
  });
}

test("docs/api.md is up to date", () => {
  assert.ok(readFileSync("docs/api.md", "utf8") === output(["reference", "markdown"]), "run `make docs`");
});
