// The join screen. Once the host lets the player in, a Game takes over.
import { Game } from "./game";
import { button, byId, element } from "./ui/dom";
import { Connection, type Status } from "./wire/connection";
import { Credentials } from "./wire/credentials";
import type { HostMessage, Movement } from "./wire/messages";

declare global {
  interface Window {
    /** For the browser's console, tests and benchmarks. */
    blockyard?: Game;
  }
}

const MOST_CHOICES = 8;

const credentials = new Credentials(location.href, localStorage);
const screen = byId("join");
const form = screen.querySelector("form") as HTMLFormElement;
const nameInput = byId<HTMLInputElement>("name");
const problem = byId("problem");

let connection: Connection | undefined;
let game: Game | undefined;

function offerPlayers(): void {
  const choices = credentials.players
    .slice(0, MOST_CHOICES)
    .map(({ name }) => button({}, () => join(name), "Play as ", element("bdi", {}, name)));
  byId("choices").replaceChildren(...choices);
}

/** Takes a link's secret out of the address bar, so that no screenshot shares it and no reload uses it again. */
function hideLink(): void {
  history.replaceState(null, "", location.pathname);
}

function explain(reason: string, ask: "name" | "link" | "patience" | null): void {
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

/** The host has said which names this browser has, and there may be none to join under. */
function afterRecall(): void {
  if (nameInput.value || credentials.name || credentials.personal) return;
  connection?.close();
  explain("", "name");
}

function onMessage(message: HostMessage): void {
  if (message.type === "welcome" || (message.type === "denied" && message.ask === "link")) hideLink();
  if (message.type === "denied") explain(message.reason, game ? null : message.ask);
  if (message.type === "recalled") afterRecall();
  if (message.type === "welcome" && !game && connection) enter(connection, message.movement);
  game?.receive(message);
}

function onStatus(status: Status): void {
  if (status !== "offline") return;
  if (game) game.goOffline();
  else explain("The host does not answer. Trying again…", "patience");
}

function join(name: string): void {
  connection?.close();
  explain("", "patience");
  const onChange = () => game?.wake();
  connection = new Connection({ link: location.href, name, storage: localStorage, onMessage, onStatus, onChange });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (game) location.reload();
  else join(nameInput.value);
});
// Pasting a link over the plain address changes only the fragment, which loads nothing by itself.
window.addEventListener("hashchange", () => location.reload());

nameInput.value = "";
if (credentials.name || credentials.personal || credentials.mustRecall) join("");
else explain("", "name");
