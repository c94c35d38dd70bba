// Starts the system's own Chromium, or with TEST_BROWSER=firefox its Firefox, which Playwright drives by WebDriver BiDi.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, firefox } from "playwright-core";
import { folder } from "../support/binary";

const CHROMIUM_FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The tests reach their server by its number, so Firefox need look up no name, and has nobody else to call. */
const FIREFOX_OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "dom.push.connection.enabled": false,
};

/** With no display, Firefox has WebGL only through Mesa's software driver, by EGL. */
const FIREFOX_GRAPHICS = { MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" };

/** The path in that environment variable, or the first of the programs that is on the PATH. */
function findBrowser(variable: string, names: string[]): string {
  const folders = process.env.PATH!.split(delimiter);
  const path =
    process.env[variable] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(path, `The browser tests need ${names[0]} on the PATH, or its path in $${variable}.`);
  return path;
}

export function launchChromium(...flags: string[]): Promise<Browser> {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: [...CHROMIUM_FLAGS, ...flags] });
}

const findFirefox = () => findBrowser("FIREFOX", ["firefox-esr", "firefox"]);

const firefoxEnvironment = () => ({
  ...process.env,
  ...FIREFOX_GRAPHICS,
  // Firefox refuses a home that is another user's, as under sudo.
  HOME: folder(),
  // Without this, a release ignores services.settings.server.
  MOZ_REMOTE_SETTINGS_DEVTOOLS: "1",
});

export function firefoxVersion(): number {
  const answer = execFileSync(findFirefox(), ["--version"], { encoding: "utf8", env: firefoxEnvironment() });
  return Number(answer.match(/\d+/)?.[0]);
}

function launchFirefox(): Promise<Browser> {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: findFirefox(),
    firefoxUserPrefs: { ...FIREFOX_OFFLINE, "webgl.force-enabled": true },
    env: firefoxEnvironment(),
  });
}

export const launch = () => (process.env.TEST_BROWSER === "firefox" ? launchFirefox() : launchChromium());
