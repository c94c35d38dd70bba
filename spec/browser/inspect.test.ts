// The Explorer, Properties and Place, by mouse, keyboard and touch, with a second player and a stalled link.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Link } from "../support/link";
import { join, startServer, until } from "../support/server";
import { eventually, hostHas, hostSays, launch, type Visitor, visit } from "./visitor";

const setup = `local model = Instance.new("Model", workspace)
model.Name, model.Protected = "Café", false
for i, name in ipairs({ "Wall", "Étagère", "Door" }) do
  local part = Instance.new("Part", model)
  part.Name, part.Size, part.Position, part.Protected = name, Vector3.new(4, 5, i), Vector3.new(i * 5 - 10, 2.5, -14), false
end
local crowd = Instance.new("Folder", game.ReplicatedStorage)
crowd.Name = "Crowd"
for i = 1, 20000 do Instance.new("Part", crowd).Name = "Pièce " .. i end`;
const [server, browser] = await Promise.all([startServer({ setup }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const find = (name: string) => `workspace:FindFirstChild("${name}", true)`;

function windowsOf({ page }: Visitor) {
  const explorer = page.getByRole("dialog", { name: "Explorer" });
  const properties = page.getByRole("dialog", { name: "Properties" });
  const field = (label: string) => properties.getByLabel(label, { exact: true });
  return {
    explorer,
    properties,
    field,
    search: explorer.getByLabel("Search"),
    row: (name: string) => explorer.locator(".row", { has: page.locator(".text").getByText(name, { exact: true }) }),
    shows: (label: string, text: string) => eventually(async () => assert.equal(await field(label).inputValue(), text)),
    async tabThrough(label: string, ...texts: string[]) {
      await field(label).click();
      for (const text of texts) {
        await page.keyboard.type(text);
        await page.keyboard.press("Tab");
      }
    },
  };
}

test("on a desktop", async (t) => {
  const link = await Link.open(server.port, { roundTripMs: 200 });
  const ana = await visit(browser, link.to(server.invite), "Ana", { viewport: { width: 1100, height: 700 } });
  const ben = await join(server.invite, "Ben");
  t.after(() => {
    ben.close();
    return ana.leave().finally(() => link.close());
  });
  const { page } = ana;
  const { keyboard } = page;
  const { explorer, properties, field, search, row, shows, tabThrough } = windowsOf(ana);
  const isInView = (name: string) =>
    eventually(async () => {
      const [inner, outer] = [(await row(name).boundingBox())!, (await explorer.getByLabel("Tree").boundingBox())!];
      assert.ok(inner.y >= outer.y - 1 && inner.y + inner.height <= outer.y + outer.height + 1, `${name} is hidden`);
    });
  const benSets = (tool: string, name: string, value: string | boolean) => {
    const holds = (each) => each.tool === tool && each.fields.some((given) => given.name === name && !given.readOnly);
    return until(() => ben.last("windows")?.windows.find(holds)).then(({ id }) => ben.send(["field", id, name, value]));
  };

  await t.test("a search ignores case and accents, and leads to the thing's place in the tree", async () => {
    await ana.use("Explorer");
    await ana.use("Properties");
    await search.pressSequentially("PIECE 19999");
    await explorer.getByText("1 found.").waitFor();
    await row("Pièce 19999").dblclick();
    await row("Pièce 19998").waitFor();
    await shows("Name", "Pièce 19999");
    await isInView("Pièce 19999");
    await search.fill("piece");
    await explorer.getByText("These are the first 200").waitFor();
    await isInView("Pièce 1");
    await search.fill("etagere");
    await row("Étagère").dblclick();
    await shows("Name", "Étagère");
  });

  await t.test("keys move through the tree and rename, and a name stays text", async () => {
    await keyboard.press("ArrowDown");
    await shows("Name", "Door");
    await keyboard.press("F2");
    await keyboard.type("<b>Tür");
    await keyboard.press("Tab");
    await shows("Name", "<b>Tür");
    await hostSays(server, find("<b>Tür"), "<b>Tür");
    await row("<b>Tür").click();
    await keyboard.press("Control+z");
    await row("Door").waitFor();
    await hostSays(server, find("Door"), "Door");
  });

  await t.test("each type of property is edited without Enter", async () => {
    await tabThrough("Orientation X", "180", "0", "0");
    await hostHas(server, `${find("Door")}.CFrame.UpVector, ${find("Door")}.CFrame.RightVector`, [0, -1, 0, 1, 0, 0]);
    await tabThrough("Color", "F00");
    await tabThrough("Transparency", "0,25");
    await field("Material").selectOption("Brick");
    await properties.getByRole("radio", { name: "Wedge", exact: true }).click();
    await field("CastShadow").click();
    const door = find("Door");
    const looks = `${door}.Color:ToHex(), ${door}.Transparency, ${door}.Material.Name, ${door}.Shape.Name, ${door}.CastShadow`;
    await hostSays(server, `("%s %s %s %s %s"):format(${looks})`, "ff0000 0.25 Brick Wedge false");
    await tabThrough("Size X", "900");
    await properties.getByText("A side of 900 is outside").waitFor();
    await hostHas(server, `${door}.Size`, [4, 5, 3]);
  });

  await t.test("a range of rows changes together, in one step", async () => {
    await row("Door").click();
    await row("Wall").click({ modifiers: ["Shift"] });
    await properties.getByText("3 selected: Part").waitFor();
    await shows("Size Z", "");
    await tabThrough("Size Y", "7");
    await hostHas(server, `${find("Wall")}.Size, ${find("Door")}.Size`, [4, 7, 1, 4, 7, 3]);
    await page.getByRole("button", { name: /^Undo/ }).click();
    await hostHas(server, `${find("Wall")}.Size, ${find("Door")}.Size`, [4, 5, 1, 4, 5, 3]);
    await shows("Size Y", "5");
  });

  await t.test("attributes and tags are added, changed and removed", async () => {
    await tabThrough("New", "Lava");
    await properties.getByRole("button", { name: "Add" }).click();
    await hostSays(server, `${find("Wall")}:HasTag("Lava")`, "true");
    await shows("New", "");
    await properties.getByRole("radio", { name: "Number" }).click();
    await field("New").fill("Höhe");
    await keyboard.press("Enter");
    await tabThrough("Höhe", "1,5");
    await hostHas(server, `${find("Door")}:GetAttribute("Höhe")`, 1.5);
    await field("Tag: Lava").click();
    await properties.getByRole("button", { name: "Remove" }).click();
    await hostSays(server, `next(${find("Door")}:GetAttributes()) or #${find("Door")}:GetTags()`, "0");
  });

  await t.test("another player's change keeps the typing, and a deletion empties the window", async () => {
    await row("Wall").click();
    await shows("Name", "Wall");
    await field("Name").click();
    await keyboard.type("Half");
    await ben.use("Properties");
    ben.send(["key", "LeftAlt", true]);
    ben.clickAt(-5, -14);
    await benSets("Properties", "Transparency", "0.5");
    await shows("Transparency", "0.5");
    await keyboard.type("way");
    await keyboard.press("Tab");
    await hostHas(server, `${find("Halfway")}.Transparency`, 0.5);
    await field("Name").click();
    await keyboard.type("Too late");
    await benSets("Edit", "Delete", true);
    await properties.getByText("Click something").waitFor();
    await row("Halfway").waitFor({ state: "detached" });
    await row("Door").click();
    await shows("Name", "Door");
  });

  await t.test("the server refuses what the page still believed was allowed", async () => {
    await ben.use("Build");
    ben.clickAt(12, -10);
    await hostHas(server, '#workspace["Ben.reg"]:GetChildren()', 1);
    const block = 'workspace["Ben.reg"]:GetChildren()[1]';
    await search.fill("ben.reg");
    await row("Ben.reg").dblclick();
    await keyboard.press("ArrowRight");
    await row("Part").click();
    await properties.getByText("belongs to Ben").waitFor();
    assert.ok(await field("CanCollide").isDisabled());
    await server.console(`lua ${block}.Protected = false`);
    await properties.getByText("belongs to Ben").waitFor({ state: "detached" });
    link.hold();
    await server.console(`lua ${block}.Protected = true`);
    await tabThrough("Name", "Stolen");
    await row("Stolen").waitFor();
    link.release();
    await shows("Name", "Part");
    await hostSays(server, block, "Part");
  });

  await t.test("a light is placed, shines, and is changed and deleted", async () => {
    await server.console("lua game.Lighting.ClockTime = 0");
    await ana.use("Place");
    assert.equal(await page.getByRole("radio", { name: "Spawn" }).count(), 0);
    const place = page.getByRole("dialog", { name: "Place" });
    await place.getByLabel("Color", { exact: true }).fill("00f");
    await place.getByLabel("Brightness").fill("20");
    await ana.click([-6, 0, -10]);
    await hostHas(server, `${find("PointLight")}.Brightness`, 20);
    await ana.sees([-5, 0.9, -5], "blue");
    await search.fill("pointlight");
    await row("PointLight").click();
    await shows("Brightness", "20");
    await tabThrough("Color", "f00");
    await ana.sees([-5, 0.9, -5], "red");
    await row("PointLight").click();
    await keyboard.press("Delete");
    await hostSays(server, find("PointLight"), "nil");
    await server.console("lua game.Lighting.ClockTime = 14");
  });

  await t.test("a click in the world shows its row though Properties grows, and a folder moves whole", async () => {
    const fence = `local fence = Instance.new("Folder", workspace) fence.Name = "Fence"
      for i = 1, 40 do
        local post = Instance.new("Part", fence)
        post.Name, post.Protected, post.Size = "Post " .. i, false, Vector3.one * 2
        post.Position = Vector3.new(6, i % 40 * 2 + 1, -9)
      end`;
    await server.console(`lua ${fence.replaceAll("\n", " ")}`);
    await search.fill("fence");
    await explorer.getByText("1 found.").waitFor();
    await search.fill("");
    await ana.use("Move");
    await properties.getByText("Click something").waitFor();
    await ana.click([6, 1, -8]);
    await shows("Name", "Post 40");
    await isInView("Post 40");
    await search.fill("fence");
    await row("Fence").click();
    await shows("Name", "Fence");
    await page.getByRole("dialog", { name: "Transform" }).getByLabel("Position X").fill("30");
    await keyboard.press("Tab");
    await hostHas(server, `${find("Post 1")}.Position.X, ${find("Post 40")}.Position.X`, [30, 30]);
    await server.console("lua workspace.Fence:Destroy()");
  });
});

test("on a phone", async (t) => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const eva = await visit(browser, server.admin, "Eva", phone);
  t.after(() => eva.leave());
  const { page } = eva;
  const { explorer, field, search, row, shows } = windowsOf(eva);
  const tap = async (point: number[]) => {
    const spot = await eva.locate(point);
    assert.equal(await eva.elementAt(spot), "world");
    await page.touchscreen.tap(spot.x, spot.y);
  };

  await t.test("a player finds, renames and edits a block", async () => {
    await eva.use("Explorer");
    await search.fill("ÉTAG");
    await row("Étagère").tap();
    await row("Étagère").locator(".rename").tap();
    await page.keyboard.type("Shelf");
    await search.tap();
    await hostSays(server, find("Shelf"), "Shelf");
    await explorer.getByText("Nothing has that name").waitFor();
    await eva.use("Properties");
    await shows("Name", "Shelf");
    await field("Size Y").tap();
    await page.keyboard.type("6");
    await field("Anchored").tap();
    await hostHas(server, `${find("Shelf")}.Size, ${find("Shelf")}.Anchored or 0`, [4, 6, 2, 0]);
  });

  await t.test("a sign is placed, changed and removed with its board", async () => {
    await eva.use("Place");
    await page.getByRole("radio", { name: "Sign" }).tap();
    await eva.field("Text").fill("Bäckerei");
    await tap([5, 0, -8]);
    await hostSays(server, `${find("Signboard")}.Sign.Text`, "Bäckerei");
    await tap([5, 2, -8]);
    await page.getByRole("button", { name: "Done" }).waitFor();
    await eva.field("Text").fill("Closed");
    await page.getByRole("button", { name: "Done" }).tap();
    await hostSays(server, `${find("Signboard")}.Sign.Text`, "Closed");
    await tap([5, 2, -8]);
    await page.getByRole("button", { name: "Remove" }).tap();
    await hostSays(server, find("Signboard"), "nil");
  });

  await t.test("an admin places a spawn", async () => {
    await page.getByRole("radio", { name: "Spawn" }).tap();
    await tap([6, 0, -9]);
    await hostHas(server, 'workspace["Eva.reg"].SpawnLocation.Position', [6, 0.5, -9]);
  });
});
