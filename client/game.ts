// One visit to a world: joins the picture, the controls and the HUD to the connection, and runs the frames.
import { Vector2, Vector3 } from "three";
import { Director } from "./control/director";
import { Handles } from "./control/handles";
import { Keyboard } from "./control/keyboard";
import { PointerLock } from "./control/lock";
import { Orbit } from "./control/orbit";
import { Pilot } from "./control/pilot";
import { Pointer } from "./control/pointer";
import { Prompts } from "./control/prompts";
import { touchControls } from "./control/stick";
import { Stage } from "./draw/stage";
import type { Workshop } from "./editor/workshop";
import { Frames } from "./frames";
import type { Gui } from "./gui/gui";
import { loadPart } from "./parts";
import { Picture } from "./picture";
import { Sound } from "./sound";
import { byId } from "./ui/dom";
import { acceptDrops, readFile } from "./ui/files";
import { Hotbar } from "./ui/hotbar";
import { Hud } from "./ui/hud";
import { preferences } from "./ui/preferences";
import type { Connection, Status } from "./wire/connection";
import type { HostMessage, Input, MessageOf, Movement, Vec3, Waiting } from "./wire/messages";

const endsDrag = ([kind, name]: Input) => kind === "undo" || kind === "redo" || (kind === "key" && name === "Escape");

export class Game {
  readonly frames = new Frames((seconds) => this.frame(seconds));
  readonly stage: Stage;
  readonly picture: Picture;
  readonly orbit: Orbit;
  readonly pilot: Pilot;
  readonly sound: Sound;
  private readonly director: Director;
  private readonly lock: PointerLock;
  private readonly hotbar: Hotbar;
  private readonly handles: Handles;
  private readonly prompts: Prompts;
  private readonly keyboard: Keyboard;
  private readonly pointer: Pointer;
  private readonly hud: Hud;
  private loading = true;
  private gui: Gui | "asked for" | undefined;
  private workshop: Workshop | undefined;
  private profile: MessageOf<"profile"> | undefined;

  constructor(
    readonly connection: Connection,
    movement: Movement,
  ) {
    const canvas = byId<HTMLCanvasElement>("world");
    const { send, wake } = this;
    this.stage = new Stage(canvas, preferences.quality);
    this.picture = new Picture(this.stage, connection.view, wake);
    const { scenery } = this.picture;
    this.orbit = new Orbit(this.stage.camera, scenery.obstacles);
    this.pilot = new Pilot(scenery, this.orbit, send, movement);
    this.director = new Director(this.stage, scenery, this.orbit, send);
    this.lock = new PointerLock(canvas);
    this.hotbar = new Hotbar(connection.view, send);
    this.handles = new Handles(this.stage, scenery, send);
    this.prompts = new Prompts(this.stage, scenery, send);
    this.sound = new Sound(connection.view, this.pilot.position, this.stage.camera);
    this.hud = this.makeHud();
    byId("hud").append(this.hotbar.element);
    this.showScreen();
    this.keyboard = this.makeKeyboard();
    this.pointer = this.makePointer(canvas);
    acceptDrops((file, event) => this.placeFile(file, new Vector2(event.clientX, event.clientY)), this.say);
    window.addEventListener("resize", () => this.resize());
    canvas.addEventListener("webglcontextrestored", () => this.resize());
    wake();
  }

  readonly wake = () => this.frames.wake();

  /** Call it when the runtime has run. */
  catchUp(): void {
    this.sound.catchUp();
    this.wake();
  }

  readonly send = (input: Input) => {
    const endedBox = endsDrag(input) && this.pointer.drop();
    if (endedBox && input[0] === "key") return; // The runtime would take that Escape to mean "select nothing".
    this.connection.send(input);
  };

  private readonly isSunk = () => this.connection.view.controls.isSunk;

  private readonly say = (text: string) => this.hud.chat.add(null, text);

  receive(message: HostMessage): void {
    if (message.type === "place") this.pilot.place(message);
    if (message.type === "selection") this.picture.select(message.ids);
    if (message.type === "loading") this.loading = message.loaded < message.total;
    if (message.type === "profile") this.profile = message;
    if (message.type === "profile" && message.hasEditor && message.hasWritten) this.loadWorkshop();
    const isInEditor = this.workshop?.receive(message);
    this.hud.receive(isInEditor && message.type === "output" ? { ...message, quiet: true } : message);
    if (message.type === "tools") queueMicrotask(() => this.showScreen());
    // An input's news must come after the rest of the messages that came with this one.
    if (message.type === "tools" && !this.loading) queueMicrotask(() => this.keyboard.takeAwaited(message.tools));
  }

  showLink(status: Status): void {
    this.hud.status.showLink(status);
    this.wake();
  }

  showWaiting(waiting: Waiting): void {
    this.hud.status.showWaiting(waiting);
    this.hud.chat.showWaiting(waiting.chat);
  }

  /** Where a point of the world shows on the screen. */
  locate(point: Vec3): Vector2 | undefined {
    return this.stage.toScreen(new Vector3(...point));
  }

  private frame(seconds: number): boolean {
    const { picture, pilot, orbit } = this;
    picture.catchUp(seconds, this.loading);
    // The host gives a returning player the place that it last heard of, so the character waits there for the link.
    const steering = this.connection.status === "online" && pilot.step(seconds, this.loading || picture.scenery.behind);
    const cameraMoved = this.director.follow(pilot, seconds);
    const { isStepped, locksPointer, hidesPointer } = this.director.wishes;
    // What scripts have moved in their render step is drawn in the same frame as the camera.
    if (isStepped && picture.scenery.catchUp(seconds)) picture.invalidate();
    this.lock.follow(locksPointer && !(typeof this.gui === "object" && this.gui.hasModal), hidesPointer);
    this.hotbar.update();
    if (cameraMoved) this.pointer.aim();
    const drawn = picture.draw(pilot, cameraMoved, seconds);
    if (drawn) this.handles.update();
    if (drawn) this.sound.update();
    if (drawn) this.prompts.update(pilot.position);
    const scores = picture.scenery.view.characters.takeScores();
    if (scores) this.hud.players.showScores(scores);
    this.hud.health.show(pilot.traits);
    if (this.connection.runtime.hasGui) this.drawGui(drawn);
    this.hud.showMotion(pilot.flying, pilot.canFly, orbit.firstPerson);
    return steering || isStepped || drawn;
  }

  private drawGui(hasMoved: boolean): void {
    if (typeof this.gui === "object") this.gui.update(hasMoved);
    if (this.gui) return;
    this.gui = "asked for";
    const { stage, picture, pilot, connection, send, say } = this;
    const explain = () => say("This game's GUI did not arrive. Trying again…");
    loadPart(() => import("./gui/gui"), explain).then(({ Gui }) => {
      this.gui = new Gui({ runtime: connection.runtime, stage, crowd: picture.crowd, self: pilot, send, say });
      this.wake();
    });
  }

  private async loadWorkshop(): Promise<Workshop | undefined> {
    const explain = () => this.say("The editor did not arrive. Trying again…");
    const { Workshop } = await loadPart(() => import("./editor/workshop"), explain);
    const { connection, profile, hud, say } = this;
    this.workshop ??= profile && new Workshop({ connection, profile, room: hud.room, say });
    return this.workshop;
  }

  private resize(): void {
    this.stage.resize();
    this.showScreen();
    this.connection.runtime.run();
    this.picture.invalidate();
    this.wake();
  }

  private showScreen(): void {
    const { inset } = this.hud;
    document.body.style.setProperty("--inset", `${inset}px`);
    this.connection.view.controls.showScreen(this.stage.viewport, inset, matchMedia("(pointer: coarse)").matches);
  }

  private async placeFile(file: File, place: Vector2): Promise<void> {
    const bytes = await readFile(file, this.connection.uploadLimit, this.say);
    if (!bytes) return;
    this.pointer.aim(place);
    this.send(["upload", file.name, bytes]);
  }

  private switchPlayer(): void {
    if (this.connection.hasUnsent && !confirm("Not all that you did has reached the host. Switch player anyway?"))
      return;
    this.connection.close();
    this.connection.credentials.leavePlayer();
    location.reload();
  }

  private makeHud(): Hud {
    const waking = (action: () => void) => () => {
      action();
      this.wake();
    };
    const actions = {
      send: this.send,
      switchFlight: waking(() => this.pilot.switchFlight()),
      switchPerson: waking(() => this.orbit.switchPerson()),
      switchPlayer: () => this.switchPlayer(),
      openEditor: async () => (await this.loadWorkshop())?.openEditor(),
      placeFile: (file: File) => this.placeFile(file, new Vector2(innerWidth / 2, innerHeight / 2)),
    };
    return new Hud(actions, touchControls(this.pilot, this.wake), this.sound.muteButton);
  }

  private makeKeyboard(): Keyboard {
    const { pilot, orbit, prompts, hud, isSunk, send, wake } = this;
    const shortcuts = {
      G: () => pilot.switchFlight(),
      V: () => orbit.switchPerson(),
      Home: () => send(["get out"]),
      Return: () => hud.chat.open(),
      KeypadEnter: () => hud.chat.open(),
      Slash: () => hud.chat.open(),
      Backquote: () => hud.console.toggle(),
      "?": () => hud.showHelp(),
    };
    const isToolKey = (name: string) => hud.tools.some((tool) => tool.key === name);
    const selectedCount = () => this.picture.selectedCount();
    return new Keyboard({ pilot, orbit, prompts, shortcuts, isToolKey, isSunk, selectedCount, send, wake });
  }

  private makePointer(canvas: HTMLCanvasElement): Pointer {
    const { stage, orbit, handles, lock, hud, keyboard, isSunk, send, wake } = this;
    const use = () => this.connection.runtime.pointerUse();
    const syncModifiers = (event: MouseEvent) => keyboard.syncModifiers(event, hud.adding);
    return new Pointer({ canvas, stage, orbit, handles, lock, use, isSunk, syncModifiers, send, wake });
  }
}
