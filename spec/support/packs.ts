// Packs to install, and worlds to install them in.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { blockyard, execute, folder, output, succeeded } from "./binary.ts";

export type Files = Record<string, string>;

/** The files of a pack whose manifest has these rows. Each script that they name is empty, unless it is in `files`. */
export function packFiles(name: string, rows = "", files: Files = {}): Files {
  const named = [...rows.matchAll(/"([^"]+\.luau?)"/g)].map((match) => [match[1], ""]);
  return { ...Object.fromEntries(named), "tools.lua": `return { name = "${name}", ${rows} }`, ...files };
}

export const packFolder = (name: string, rows = "", files: Files = {}) => folder(packFiles(name, rows, files));

export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

export function git(repository: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Ana", "-c", "user.email=ana@example.com", "-c", "commit.gpgsign=false"];
  return succeeded(execute("git", ["-C", repository, ...identity, ...args])).trim();
}

/** Commits these files, in a new repository unless one is given, and returns the repository. */
export function commit(files: Files, repository = folder()): string {
  writeFiles(repository, files);
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Change it"]]) git(repository, ...args);
  return repository;
}

/** A world that does not exist yet, and the commands that work on it. */
export function newWorld(path = join(folder(), "world")) {
  return {
    path,
    pack: (...words: string[]) => output(["pack", ...words, "--world", path]),
    /** The standard error of a `pack` command that must fail. */
    refusal(...words: string[]) {
      const { status, stdout, stderr } = blockyard(["pack", ...words, "--world", path]);
      assert.equal(status, 1, stdout + stderr);
      return stderr;
    },
    run: (code = "", ...more: string[]) =>
      blockyard(["run", join(folder({ "it.lua": `task.wait() ${code}` }), "it.lua"), "--world", path, ...more]),
  };
}
