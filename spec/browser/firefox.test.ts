// The main story again, in Firefox.
import { test } from "node:test";
import { firefoxVersion } from "./browsers";

// Debian 12 has this version until it takes its security updates. It lacks a command that Playwright needs to start,
// and holds Playwright's own scripts to the page's content security policy.
const UNDRIVABLE = 140;

process.env.TEST_BROWSER = "firefox";
if (firefoxVersion() <= UNDRIVABLE) test("the story", { skip: `it needs a Firefox newer than ${UNDRIVABLE}` });
else await import("./story.test");
