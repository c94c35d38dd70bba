// Shifts the clock of a server.
import { join } from "node:path";
import { execute, folder, succeeded } from "./binary";

/** The programs that `start` starts believe that it is so many days ago. */
export async function daysAgo<T>(days: number, start: () => Promise<T>): Promise<T> {
  const then = Math.floor(Date.now() / 1000) - days * 86400;
  const place = folder({ "past.c": `long time(long *out) { return out ? *out = ${then} : ${then}; }` });
  const library = join(place, "past.so");
  succeeded(execute("cc", ["-shared", "-fPIC", "-o", library, join(place, "past.c")]));
  const { env } = process;
  process.env = { ...env, LD_PRELOAD: library, ASAN_OPTIONS: `${env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0` };
  return start().finally(() => {
    process.env = env;
  });
}
