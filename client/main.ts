// The join screen. Once the host lets the player in, a Game takes over.
import { Game } from "./game";
import { button, byId, element, leaveComposingAlone } from "./ui/dom";
import { learnLayout } from "./ui/keycaps";
import { canRemember, keepInTab, store, tabStore } from "./ui/storage";
import { Connection, type Status } from "./wire/connection";
import { Credentials } from "./wire/credentials";
import type { HostMessage, MessageOf, Movement, Waiting } from "./wire/messages";

declare global {
  interface Window {
    /** For the browser's console, tests and benchmarks. */
    blockyard?: Game;
  }
}

const MOST_CHOICES = 8;
const CRASH_KEY = "blockyard.crashed";
/** After a crash the page reloads by itself, unless it has just done that. */
const CRASH_SHOWN_MS = 2000;
const BETWEEN_RELOADS_MS = 60_000;
const UNSUPPORTED =
  "This browser cannot run Blockyard, which needs WebAssembly with exceptions and SIMD. Update it, or use another.";
const NOT_FETCHED = "Part of the page did not arrive. Press Join to try again.";

/** The server puts the version into this script's address: see runtime/server/page_files.h. */
const version = new URL(import.meta.url).search.slice(1);

const credentials = new Credentials(location.href, store);
const screen = byId("join");
const form = screen.querySelector("form") as HTMLFormElement;
const nameInput = byId<HTMLInputElement>("name");
const problem = byId("problem");

let connection: Connection | undefined;
let game: Game | undefined;
let isBroken = false;
let isNameless = false;

const compiling = compileRuntime();

/** If it fails, the player is told why. */
async function compileRuntime(): Promise<WebAssembly.Module | undefined> {
  try {
    return await WebAssembly.compileStreaming(fetch(`runtime.wasm?${version}`));
  } catch (error) {
    const isBrowsersFault = !globalThis.WebAssembly || error instanceof WebAssembly.CompileError;
    giveUp(`${isBrowsersFault ? UNSUPPORTED : NOT_FETCHED} (${error})`);
  }
}

function offerPlayers(): void {
  const choices = credentials.players
    .slice(0, MOST_CHOICES)
    .map(({ name }) => button({}, () => join(name), "Play as ", element("bdi", {}, name)));
  byId("choices").replaceChildren(...choices);
}

/** Takes a link's secret out of the address bar, so that no screenshot shares it and no reload uses it again. */
function hideLink(): void {
  keepInTab(location.pathname);
}

function explain(reason: string, ask: "name" | "link" | "patience" | null): void {
  if (isBroken) return;
  screen.hidden = false;
  screen.dataset.ask = ask ?? "";
  problem.textContent = reason;
  nameInput.required = ask === "name";
  offerPlayers();
  if (ask === "name") nameInput.focus();
}

function enter(joined: Connection, movement: Movement): void {
  try {
    window.blockyard = game = new Game(joined, movement);
    screen.hidden = true;
    nameInput.blur();
  } catch (error) {
    joined.close();
    explain(`Blockyard needs a browser with WebGL 2. ${error}`, null);
  }
}

/** With no name to give, the page only wanted to know whether its link is good. A name that it knows may yet get in. */
function explainDenial({ reason, ask }: MessageOf<"denied">): void {
  explain(reason, game ? null : (ask ?? (isNameless && credentials.players.length > 0 ? "name" : null)));
}

function onMessage(message: HostMessage): void {
  if (message.type === "welcome" || (message.type === "denied" && message.ask === "link")) hideLink();
  if (message.type === "denied") explainDenial(message);
  if (message.type === "welcome" && !game && connection) enter(connection, message.movement);
  game?.receive(message);
}

function onStatus(status: Status): void {
  if (game) game.showLink(status);
  else if (status === "offline") explain("The host does not answer. Trying again…", "patience");
}

function giveUp(reason: string): void {
  explain(reason, null);
  isBroken = true;
}

function onCrash(error: unknown): void {
  console.error(error);
  const isRepeat = Date.now() - Number(tabStore.getItem(CRASH_KEY)) < BETWEEN_RELOADS_MS;
  tabStore.setItem(CRASH_KEY, `${Date.now()}`);
  explain("The page's runtime has crashed. It will reload once the host has all that you did.", "patience");
  const timer = setInterval(() => {
    if (connection?.status !== "closed" && connection?.hasUnsent) return;
    clearInterval(timer);
    if (isRepeat) giveUp(`The page's runtime has crashed again. ${error}`);
    else location.reload();
  }, CRASH_SHOWN_MS);
}

async function join(name: string): Promise<void> {
  isNameless = !name && !credentials.name && !credentials.personal;
  explain("", isNameless && !credentials.mustRecall ? "name" : "patience");
  const module = await compiling;
  if (!module) return;
  connection?.close();
  const onChange = () => game?.catchUp();
  const onWaiting = (waiting: Waiting) => game?.showWaiting(waiting);
  const listeners = { onMessage, onStatus, onChange, onWaiting, onCrash };
  connection = new Connection({ link: location.href, name, storage: store, module, version, ...listeners });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (game || isBroken) location.reload();
  else join(nameInput.value);
});
window.addEventListener("beforeunload", (event) => {
  if (connection?.status !== "closed" && connection?.hasUnsent) event.preventDefault();
});
// Pasting a link over the plain address changes only the fragment, which loads nothing by itself.
window.addEventListener("hashchange", () => {
  keepInTab();
  location.reload();
});

nameInput.value = "";
byId("forgetful").hidden = canRemember;
leaveComposingAlone();
learnLayout();
join("");
