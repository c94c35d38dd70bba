import type { Id, Pose, Vec3 } from "../../client/wire/messages";
import { encodeMessage } from "../../client/wire/outbox";
import { readReceipt, Section, sectionsOf } from "../../client/wire/protocol";
import { inputsOf, type Play, pathOf, putAt } from "../../spec/support/crowd";
import { join, type Server, startServer } from "../../spec/support/server";
import { type Host, rehearse, type Sight, type Walker, type Watch } from "./host";

const NOTHING = new Uint8Array();

/** Whether a page answers that message with an empty one. */
function wantsAcknowledgement(message: Uint8Array): boolean {
  for (const [kind, section] of sectionsOf(message)) {
    if (kind === Section.piece) return section.length > 0;
    if (kind === Section.receipt) return readReceipt(section).wantsAcknowledgement;
  }
  return false;
}

/** This stands apart so that its closure does not keep the page, which is large, from being collected. */
function acknowledging(walker: Walker): Walker {
  const hear = (message: Uint8Array) => {
    if (wantsAcknowledgement(message)) walker.socket.send(NOTHING);
  };
  walker.socket.on("message", hear);
  return { ...walker, hear };
}

async function joinAsWalker(server: Server, seat: number, play: Play): Promise<Walker> {
  const guest = await join(server.invite, `P${seat}`);
  const epoch = await putAt(server, guest, pathOf(seat, 0).position);
  await guest.use("Build");
  await guest.answered();
  const walker = rehearse(guest.socket, seat, play, (act) => {
    const inputs = inputsOf(act, epoch);
    // A page sends a move as it is, and its runtime needs only the one from which it clicks.
    if (act.click || act.releases) guest.send(...inputs);
    else for (const move of inputs) guest.socket.send(encodeMessage(move, NOTHING));
  });
  const { socket } = walker;
  socket.close = () => {}; // The page stops, and its socket stays open.
  guest.connection.close();
  Reflect.deleteProperty(socket, "close");
  return acknowledging(walker);
}

export async function watchBlockyard({ address, name }: Watch, onBlock: (position: Vec3) => void): Promise<Sight> {
  const guest = await join(address, name);
  const known = new Set<Id>();
  const roots = new Map<string, Id>();
  guest.onChange = () => {
    for (const id of guest.view.takeChanged()) {
      const node = known.has(id) ? undefined : guest.view.get(id);
      known.add(id);
      if (node?.properties.Name === "Part") onBlock((node.properties.CFrame as Pose).position);
      if (node?.properties.Name === "HumanoidRootPart")
        roots.set(`${guest.view.get(node.parent)?.properties.Name}`, id);
    }
  };
  for (const { id, parent } of guest.named("HumanoidRootPart"))
    roots.set(`${guest.view.get(parent)?.properties.Name}`, id);
  return { positionOf: (seat) => guest.view.looks.part(roots.get(`P${seat}`) ?? 0)?.position };
}

export async function startBlockyard(players: number): Promise<Host> {
  const server = await startServer({ settings: { max_players: players + 2 } });
  return {
    child: server.child,
    join: (seat, play) => joinAsWalker(server, seat, play),
    watch: (name) => ({ side: "ours", address: server.invite, name }),
    place: (name, position) =>
      server.console(`game:GetService("Players").${name}.Character.HumanoidRootPart.CFrame = CFrame.new(${position})`),
    stop: () => server.stop(),
  };
}
