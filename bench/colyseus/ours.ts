import type { Node, Pose } from "../../client/wire/messages";
import { Section } from "../../client/wire/protocol";
import { Guest, startServer } from "../../spec/support/server";
import { BLOCKS_EACH, type Builder, blocks, type Host } from "./scene";

/**
 * A player at 10,000 edits a second makes 200 of them. The limits are still checked, but must not refuse or merge.
 * With a short journal, old history is being thinned from the first fold on, as it is in a world that has run for long.
 */
const SETTINGS = { commits_per_second: 1000, commit_burst: 5000, input_share: 1, history_mb: 8 };

function setup(): string {
  const rows = blocks().map((block) => `{${Object.values(block)}}`);
  return `local folder
    for index, block in ipairs({${rows}}) do
      if index % ${BLOCKS_EACH} == 1 then
        folder = Instance.new("Folder")
        folder.Name, folder.Parent = "Seat" .. index // ${BLOCKS_EACH}, workspace
      end
      local part = Instance.new("Part")
      part.CFrame, part.Size = CFrame.new(table.unpack(block, 1, 7)), Vector3.new(table.unpack(block, 8, 10))
      part.Color = Color3.fromHex(("%06x"):format(block[11]))
      part.Protected, part.Parent = false, folder
    end`;
}

const positionIn = (node: Node) => (node.properties.CFrame as Pose).position;

function builderOf(guest: Guest, skipChanges: () => void): Builder {
  return {
    move: (position) => guest.send(["aim", position, [0, -1, 0]]),
    positions: () => guest.named("Part").map(positionIn),
    watch(onChange) {
      const ids = guest.named("Part").map((node) => node.id);
      const positionOf = (block: number) => positionIn(guest.view.get(ids[block] ?? 0) as Node);
      guest.onChange = () => onChange(positionOf);
    },
    stopDecoding() {
      skipChanges();
      // With no changes from the host, an answer would put each block back where the page last heard that it was.
      guest.connection.runtime.answered = () => {};
    },
    leave: () => guest.close(),
  };
}

export async function startBlockyard(): Promise<Host> {
  const server = await startServer({ setup: setup(), settings: SETTINGS, packs: ["bench/colyseus/mover"] });
  const { invite } = server;
  const guests: Guest[] = [];
  const join = (seat: number) =>
    new Promise<Builder>((resolve, reject) => {
      let decodes = true;
      const guest = new Guest(invite, `P${seat}`, { takes: (kind) => decodes || kind !== Section.changes });
      guests.push(guest);
      guest.onChange = () => {
        if (guest.loaded) resolve(builderOf(guest, () => (decodes = false)));
        else if (guest.connection.status === "closed") reject(new Error(guest.last("denied")?.reason));
        if (guest.loaded) guest.onChange = undefined;
      };
    });
  const equip = () => Promise.all(guests.map((guest) => guest.use("Mover")));
  return { child: server.child, join, equip, stop: () => server.stop() };
}
