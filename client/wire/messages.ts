// What the page's script exchanges with the host, which is its own runtime and the server together. connection.ts says
// which of the two takes each Input.

export type Id = number;
export type Vec3 = readonly [x: number, y: number, z: number];

/** A pose. `rotation` is a unit quaternion. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: readonly [x: number, y: number, z: number, w: number];
}

/** A property's value: a Color3 is 0xRRGGBB, an enum item its number, an instance its Id, Faces and Axes a bit mask. */
export type PropertyValue = null | boolean | number | string | Vec3 | Pose | readonly number[];

/** An instance as the page knows it. `properties` has every property of its class, by its Lua name. */
export interface Node {
  readonly id: Id;
  readonly className: string;
  readonly parent: Id;
  readonly properties: Readonly<Record<string, PropertyValue>>;
}

export interface ToolInfo {
  readonly name: string;
  readonly description: string;
  /** The name of an Enum.KeyCode item. */
  readonly key: string | null;
  /** SVG path data on a 24 by 24 grid, drawn as strokes. */
  readonly icon: string | null;
  /** Tools that name one window are its tabs. */
  readonly window: string | null;
  /** Whether it is of the stock pack. */
  readonly stock: boolean;
  /** Whether it has a group of its own, and so runs beside the tool in hand. */
  readonly beside: boolean;
  readonly selects: boolean;
  /** Whether it starts by itself when the player joins. */
  readonly enabled: boolean;
  readonly running: boolean;
}

export type FieldType =
  | "number" // with `slider`, drawn as one between min and max
  | "vector3"
  | "boolean"
  | "text"
  | "choice" // the value is one of `options`
  | "color" // a swatch and a palette; the value is 0xRRGGBB
  | "hex" // the same value, typed
  | "wheel" // a colour wheel and its value slider; the value is [hue, saturation, value], each 0..1
  | "button"
  | "label"
  | "heading"
  | "preview" // a turning picture; the value is the look of a part, or the id of one of `pictures`
  | "list"; // the value is its rows

export interface ListRow {
  readonly id: string | number;
  readonly text: string;
  readonly detail?: string;
  readonly depth?: number;
  /** A row without it has no arrow. */
  readonly open?: boolean;
  readonly selected?: boolean;
  readonly renamable?: boolean;
  readonly picture?: Id;
}

/** Null is no value, or a mixed one: for the whole field, or for one component of a vector. */
export type FieldValue = PropertyValue | readonly (number | null)[] | readonly ListRow[];

export type ListAction = "select" | "toggle" | "rename" | "activate";

export type FieldEdit =
  | PropertyValue
  | readonly [x: string, y: string, z: string, typedIn?: "X" | "Y" | "Z"]
  | readonly [action: ListAction, id: ListRow["id"], text: string, adds: boolean, from?: ListRow["id"]];

export interface FieldInfo {
  readonly name: string;
  readonly label: string;
  readonly type: FieldType;
  readonly value: FieldValue;
  readonly options?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  readonly slider?: boolean;
  readonly readOnly?: boolean;
  /** Whether a text is sent while it is being typed. */
  readonly live?: boolean;
  /** Whether Enter in its box also presses the next button. */
  readonly submits?: boolean;
  /** Whether a colour takes one line, with no palette. */
  readonly compact?: boolean;
  /** How many rows high a list is. */
  readonly lines?: number;
  readonly placeholder?: string;
  /** A tooltip. */
  readonly hint?: string;
  /** Why what the player last typed here was not taken. */
  readonly error?: string;
}

export interface WindowInfo {
  readonly id: Id;
  readonly title: string;
  /** The tool that it belongs to, or null for a service's. */
  readonly tool: string | null;
  readonly fields: readonly FieldInfo[];
  /** The looks of the parts in each picture that its fields refer to: see world/part.ts. */
  readonly pictures: readonly (readonly [Id, Uint8Array | null])[];
}

export interface Person {
  readonly id: number;
  readonly name: string;
}

export interface PlayerInfo extends Person {
  readonly admin: boolean;
  /** Whether the receiver lets this player change the receiver's blocks. */
  readonly trusted: boolean;
}

/** How a character moves, in studs and seconds. The host checks moves by the same numbers. */
export interface Movement {
  readonly gravity: number;
  readonly fastestFall: number;
  /** Flying is this many times as fast as walking. */
  readonly flyingFactor: number;
  /** The distance from the centre of the root part to the feet. */
  readonly halfHeight: number;
  /** The heights of the middles of the trunk and the head, above that centre. */
  readonly trunkHeight: number;
  readonly headHeight: number;
}

/** Of the player's own edits. They are "unsent" while the link is down, and "failing" while the host cannot write. */
export type SaveState = "saving" | "saved" | "unsent" | "failing";

/** What the player has done that the server has yet to answer. */
export interface Waiting {
  readonly chat: readonly string[];
  readonly commands: readonly string[];
  readonly files: readonly string[];
  readonly edits: number;
}

/** From the host, besides the changes that update the View. Lists replace the previous list. */
export type HostMessage =
  /** With `resumed`, the server knows this page's visit, and `handled` is the last numbered message that it read. */
  | {
      type: "welcome";
      id: number;
      name: string;
      admin: boolean;
      movement: Movement;
      uploadLimit: number;
      resumed: boolean;
      handled: number;
      commitsPerSecond: number;
      commitBurst: number;
    }
  /** The player was not let in, or was put out. With `ask: "name"`, another name may work. */
  | { type: "denied"; reason: string; ask: "name" | "link" | null }
  /** The answer to a "recall": the whole hash of each secret that is this world's, and the identity's names. */
  | { type: "recalled"; link: string | null; identity: string | null; players: readonly Person[] }
  /**
   * Follows "welcome", "rename", "relink" and any change. `personal` is the fragment of the personal link, and `address`
   * is where the host believes that its page is. Only an admin is sent the secrets `invite` and `admin`. `problem` says
   * why a "rename" was refused.
   */
  | {
      type: "profile";
      id: number;
      name: string;
      address: string;
      personal: string;
      mediaKey: string;
      invite: string | null;
      admin: string | null;
      /** Whether the player may write tools in the page, and whether the host keeps any for that player. */
      hasEditor: boolean;
      hasWritten: boolean;
      problem: string | null;
    }
  | { type: "loading"; loaded: number; total: number }
  | { type: "tools"; tools: readonly ToolInfo[] }
  | { type: "windows"; windows: readonly WindowInfo[] }
  | { type: "selection"; ids: readonly Id[] }
  /** `away` lists those whom the receiver trusts, and who are not connected. */
  | { type: "players"; players: readonly PlayerInfo[]; away: readonly Person[] }
  /** Puts the player's character (a Model) somewhere: on spawning, a script's teleport, or a move that the host refused. */
  | { type: "place"; character: Id; position: Vec3; yaw: number; flying: boolean; epoch: number }
  | { type: "refusal"; code: number; severity: 0 | 1 | 2; message: string }
  /** `from` is null for the host and for services. */
  | { type: "chat"; from: string | null; text: string }
  /** A tool's print or traceback, or the answer to a console command. `quiet` output must not interrupt. */
  | { type: "output"; source: string; text: string; error: boolean; quiet?: true }
  /** A part of the answer to an "admin" request: a line, or data. The last part has neither. */
  | { type: "admin"; request: number; text?: string; error?: boolean; data?: unknown }
  | { type: "saved"; state: SaveState }
  /** The answer to a request of the editor's about saved items: see runtime/play/saved.h. */
  | { type: "shelf"; answer: Uint8Array }
  | { type: "download"; name: string; bytes: Uint8Array };

export type MessageOf<Type> = Extract<HostMessage, { type: Type }>;

/** To the host. Each is an array that starts with its kind. */
export type Input =
  /** The ray under the pointer, and the pixel that it is at. */
  | ["aim", origin: Vec3, direction: Vec3, pixel?: Vec3]
  /** A drag or a locked mouse is about to turn the camera by so many pixels. */
  | ["turn", pixels: Vec3]
  | ["wheel", forward: boolean]
  | ["jump"]
  /** A frame is about to be drawn. */
  | ["frame", seconds: number]
  /** Takes a Tool of the hotbar in hand, or puts it away if it is in hand. */
  | ["equip", tool: Id]
  | ["drop"]
  | ["button", button: 1 | 2, down: boolean]
  /** An Enum.KeyCode name, by the key's place on the keyboard. Shift, Control and Alt are sent as keys too. */
  | ["key", name: string, down: boolean]
  | ["tool", name: string, running: boolean]
  /** `part` is a NormalId for Handles and an Axis for ArcHandles. `amount` is studs or radians since the press. */
  | ["press", handles: Id, part: number]
  | ["drag", amount: number]
  | ["release"]
  /** A press on the world has begun to travel, from where the player last aimed. If a tool captures it, "release" ends it. */
  | ["grab", byTouch: boolean]
  /** Box selection: the camera, and the directions through the box's four corners in order around it. */
  | ["box", origin: Vec3, corners: readonly [Vec3, Vec3, Vec3, Vec3]]
  | ["nudge", direction: Vec3]
  /** What was typed goes as text, three texts for a vector3: the host reads it. */
  | ["field", window: Id, name: string, value: FieldEdit]
  | ["close", window: Id]
  | ["undo"]
  | ["redo"]
  /** The centre of the character's root part. `epoch` is that of the last "place", so that moves made before it are ignored. */
  | ["move", position: Vec3, yaw: number, flying: boolean, epoch: number]
  /** Asks for a way out of the players' blocks that shut the character in. */
  | ["get out"]
  | ["drive", controls: Vec3]
  | ["get up"]
  | ["lean", direction: Vec3]
  /** runtime/play/gui/gui.c says what each action takes. */
  | ["gui", action: GuiAction, id: Id, finger: number, value: Vec3 | string | boolean]
  | ["prompt", prompt: Id, down: boolean]
  | ["chat", text: string]
  | ["trust", player: number, trusted: boolean]
  | ["rename", name: string]
  /** Replaces the player's personal link. */
  | ["relink"]
  | ["console", line: string]
  /** From the admin's window: see admin/requests.ts. */
  | ["admin", request: number, line: string]
  /** Asks for the selection as a model file; places a model file where the player last aimed. */
  | ["download"]
  | ["upload", name: string, bytes: Uint8Array];

export type GuiAction =
  `${"" | "taken "}${"down" | "up"}` | "taken move" | "point" | "click" | "focus" | "blur" | "type" | "scroll";
