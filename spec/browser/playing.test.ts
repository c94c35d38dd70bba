// Walking, prompts, lights, creatures and the console; a tablet; a slow link; a large world.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { folder } from "../support/binary";
import { linkFor } from "../support/link";
import { scatter } from "../support/probe_pack";
import { startServer } from "../support/server";
import { near } from "./near";
import { eventually, hostHas, hostSays, launch, numbers, open, visit } from "./visitor";

// Stairs lead from the spawn up to a landing, which a wall closes.
const setup = `
local function block(name, size, position)
  local part = Instance.new("Part", workspace)
  part.Name, part.Size, part.Position, part.Color = name, size, position, Color3.new(1, 0, 0)
  return part
end
for step = 1, 5 do block("Step", Vector3.new(4, 1, 30 - step * 4), Vector3.new(0, step - 0.5, -15 - step * 2)) end
local prompt = Instance.new("ProximityPrompt", block("Wall", Vector3.new(4, 12, 0.2), Vector3.new(0, 6, -30)))
prompt.ActionText, prompt.MaxActivationDistance = "<b>Knock</b>", 6
block("A", Vector3.one * 4, Vector3.new(8, 2, -10))`;

const pack = folder({
  "tools.lua": `return { name = "noisy", tools = { { name = "Noisy", key = "V", script = "noisy.lua" } } }`,
  "noisy.lua": `tool:Window({ title = "<i>Title</i>", { name = "Note", type = "label", default = "<i>Note</i>" } })
print("<i>printed</i>")
error("broken")`,
});

const [server, browser] = await Promise.all([startServer({ setup, packs: [pack] }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const rootOf = (name: string) => `workspace.${name}.HumanoidRootPart.Position`;

test("at a desk", async (t) => {
  const ana = await visit(browser, server.admin, "Ana");
  const { page } = ana;
  t.after(() => ana.leave());

  await t.test("a light colours the night", async () => {
    const ground = [-10, 0, -10];
    const day = await ana.colorAt(ground);
    await server.console('lua game:GetService("Lighting").ClockTime = 0');
    await eventually(async () => assert.ok((await ana.colorAt(ground))[1] < day[1] / 2));
    await server.console(
      'lua local l = Instance.new("PointLight", workspace.A); l.Color, l.Range, l.Brightness = Color3.new(0, 0, 1), 60, 9',
    );
    await ana.sees(ground, "blue");
    await server.console("lua workspace.A.PointLight.Enabled = false");
    await ana.sees(ground, "green");
    await server.console('lua game:GetService("Lighting").ClockTime = 14');
  });

  await t.test("a sign is drawn on its face", async () => {
    await server.console(
      'lua local s = Instance.new("Sign", workspace.A); s.Text, s.Face, s.TextColor = "█", "Back", Color3.new(0, 0, 1)',
    );
    await ana.sees([8, 2, -8], "blue");
    await server.console('lua workspace.A.Sign.Face = "Top"');
    await ana.sees([8, 2, -8], "red");
    await ana.sees([8, 4, -10], "blue");
  });

  await t.test("a moving part is drawn in each frame where it glides, and the frames stop when it does", async () => {
    await server.console(
      'lua local p = Instance.new("Part"); p.Name, p.Position, p.Color, p.Parent = "Cart", Vector3.new(-6, 1, -20), Color3.new(0, 0, 1), workspace',
    );
    await ana.sees([-6, 1, -19], "blue");
    const drawn = await page.evaluateHandle(() => {
      const { chunks } = window.blockyard!.picture;
      const [set, places] = [chunks.set, [] as number[]];
      chunks.set = (id, part) => {
        if (part?.color === 0x0000ff) places.push(part.position[2]);
        set.call(chunks, id, part);
      };
      return places;
    });
    await server.console(
      'lua game:GetService("TweenService"):Create(workspace.Cart, TweenInfo.new(2), { Position = Vector3.new(-6, 1, -4) }):Play()',
    );
    await eventually(async () => assert.equal((await drawn.jsonValue()).at(-1), -4));
    await ana.sees([-6, 1, -3], "blue");
    const places = await drawn.jsonValue();
    assert.ok(places.length > 2 && places.every((z, i) => i === 0 || z >= places[i - 1]), `${places}`);
  });

  await t.test("a creature is a figure with its status under its name", async () => {
    await server.console(
      'lua local m = Instance.new("Model"); local p = Instance.new("Part", m); Instance.new("Humanoid", m).Status = "MOVING 3"; ' +
        'p.Name, p.Size, p.Position, p.Color = "HumanoidRootPart", Vector3.new(2, 5, 2), Vector3.new(-9, 2.5, 0), Color3.new(1, 0, 0); ' +
        'm.Name, m.Parent = "<u>Rat</u>", workspace',
    );
    await page.locator(".tag", { hasText: "<u>Rat</u>MOVING 3" }).waitFor();
    await ana.sees([-9, 2.7, 0.5], "red");
  });

  await t.test("an admin has the console", async () => {
    await page.keyboard.press("Backquote");
    await page.keyboard.insertText("lua print(6 * 7)");
    await page.keyboard.press("Enter");
    await page.getByRole("log").getByText("42", { exact: true }).waitFor();
  });

  await t.test("a tool takes a key from the page, and its words and its traceback show as text", async () => {
    await page.locator("#world").click({ position: { x: 100, y: 500 } });
    await page.keyboard.press("v");
    await page.getByRole("dialog", { name: "<i>Title</i>" }).getByText("<i>Note</i>").waitFor();
    await page.getByRole("log").getByText("<i>printed</i>").waitFor();
    await page.locator(".console .error", { hasText: "noisy.lua:3" }).first().waitFor();
  });

  await t.test("without tools or flight, a player walks up the stairs to the wall, and works its prompt", async () => {
    await server.console("lua game.Players.Ana.ToolsEnabled, workspace.Ana.Humanoid.CanFly = false, false");
    await server.console(
      'lua workspace.Wall.ProximityPrompt.Triggered:Connect(function(p) workspace.Wall:SetAttribute("By", p.Name) end)',
    );
    await page.getByRole("navigation").waitFor({ state: "hidden" });
    await page.getByRole("button", { name: "Fly" }).waitFor({ state: "hidden" });
    await page.keyboard.press("g");
    await page.keyboard.down("w");
    await hostHas(server, rootOf("Ana"), [0, 7.5, -29]);
    await page.keyboard.up("w");
    await page.locator(".prompt", { hasText: "<b>Knock</b>" }).waitFor();
    await page.keyboard.press("e");
    await hostSays(server, 'workspace.Wall:GetAttribute("By")', "Ana");
  });

  await t.test("a WalkSpeed of 0 holds a player still, even inside a block, and the frames stop", async () => {
    await server.console("lua workspace.Ana.Humanoid.WalkSpeed = 0; workspace.Ana:PivotTo(CFrame.new(8, 2.5, -10))");
    await eventually(async () => near(await ana.position(), [8, 2.5, -10]));
    await page.keyboard.down("s");
    await page.keyboard.press("Space");
    await ana.settled();
    near(await ana.position(), [8, 2.5, -10]);
  });
});

test("on a tablet a player builds, drags a handle and a box, adds to the selection, looks, pinches and walks", async (t) => {
  const eva = await visit(browser, server.invite, "Eva", {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 900, height: 620 },
  });
  const { page } = eva;
  t.after(() => eva.leave());
  const screen = await page.context().newCDPSession(page);
  // The touches carry their own clock, so that a busy machine does not make a swipe a rest.
  let timestamp = Date.now() / 1000;
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  const swipe = async (...moments) => {
    for (const [i, fingers] of moments.entries()) await touch(i ? "touchMove" : "touchStart", ...[fingers].flat());
    await touch("touchEnd");
  };
  const tap = async (point) => {
    const { x, y } = await eva.locate(point);
    await page.touchscreen.tap(x, y);
  };
  const camera = () =>
    page.evaluate(() => ({ yaw: window.blockyard!.orbit.yaw, reach: window.blockyard!.orbit.reach }));

  await eva.tool("Build").tap();
  await eva.holds("Build");
  await page.getByRole("button", { name: "Turn" }).tap();
  await tap([9, 0, -2]);
  await hostHas(server, 'workspace["Eva.reg"].Part.Position, workspace["Eva.reg"].Part.Orientation.Y', [9, 1, -2, 90]);
  await eva.tool("Move").tap();
  await eva.holds("Move");
  await tap([9, 2, -2]);
  await swipe(...(await eva.handlePath("Top", [9, 2, -2], [0, 3, 0])));
  await hostHas(server, 'workspace["Eva.reg"].Part.Position', [9, 4, -2]);
  const add = page.getByRole("button", { name: "Add to the selection" });
  await add.tap();
  await tap([0, 1, -15.5]);
  await page.getByRole("dialog", { name: "2 selected" }).waitFor();
  await add.tap();
  await tap([0, 1, -15.5]);
  await page.getByRole("dialog", { name: "1 selected" }).waitFor();
  await touch("touchStart", await eva.locate([4, 9, -12]));
  timestamp += 1;
  await touch("touchMove", await eva.locate([11, 0, 3]));
  await touch("touchEnd");
  await page.getByRole("dialog", { name: /^[2-9] selected/ }).waitFor();

  await swipe(
    [
      { x: 600, y: 500 },
      { x: 640, y: 500 },
    ],
    [
      { x: 570, y: 500 },
      { x: 670, y: 500 },
    ],
  );
  await eventually(async () => assert.ok((await camera()).reach < 15));
  await swipe({ x: 600, y: 560 }, { x: 640, y: 560 }, { x: 700, y: 560 });
  await eventually(async () => near((await camera()).yaw, -0.5));

  const [, , start] = await eva.position();
  const { x, y, width, height } = (await page.locator(".stick").boundingBox())!;
  await touch("touchStart", { x: x + width / 2, y: y + height - 10 });
  await eventually(async () => assert.ok((await numbers(server, rootOf("Eva")))[2] > start + 3));
  await touch("touchEnd");

  await t.test("on a phone, every tool is in reach and windows leave the world in sight", async () => {
    await eva.tool("Color").tap();
    await page.locator(".disc").waitFor();
    for (const [width, height] of [
      [390, 760],
      [800, 380],
    ]) {
      await page.setViewportSize({ width, height });
      await eventually(async () => {
        for (const button of [
          page.getByRole("button", { name: "More tools" }),
          page.getByRole("button", { name: "Keys" }),
        ]) {
          const last = (await button.boundingBox())!;
          assert.ok(last.x + last.width < width);
        }
        assert.equal(await eva.elementAt({ x: width / 2, y: height * 0.6 }), "world");
      });
    }
    await page.getByRole("dialog", { name: "Color" }).getByRole("button", { name: "Fold" }).tap();
    await page.locator(".disc").waitFor({ state: "hidden" });
    await eva.holds("Color");
  });
});

test("over a slow link a player's handle, preview, camera and figure do not wait for the host", async (t) => {
  const link = await linkFor(t, server, { roundTripMs: 100 });
  const max = await visit(browser, link.to(server.admin), "Max");
  const { page } = max;
  t.after(() => max.leave());
  await max.use("Move");
  await max.click([8, 3, -8]);
  const path = await max.handlePath("Top", [8, 4, -10], [0, 3, 0]);
  link.hold();
  await max.pull(path);
  const { y, height } = (await page.locator("[data-handle=Top] .reach").boundingBox())!;
  near(y + height / 2, path[2].y, 2);
  await page.locator(".readout", { hasText: "3 studs" }).waitFor();
  await max.sees([9, 6, -8], "red");
  await page.mouse.up();
  // The page takes a long silence for a lost link, and then the character waits. So each hold is kept short.
  link.release();
  await hostHas(server, "workspace.A.Position", [8, 5, -10]);
  await page.locator(".banner").waitFor({ state: "hidden" });
  link.hold();
  await max.drag(
    [
      { x: 600, y: 450 },
      { x: 640, y: 450 },
    ],
    "right",
  );
  const [, , start] = await max.position();
  await page.keyboard.down("s");
  await eventually(async () => assert.ok((await max.position())[2] > start + 8));
  await page.keyboard.up("s");
  await max.settled();
  const reached = await max.position();
  link.release();
  await hostHas(server, rootOf("Max"), reached);
});

test("a large world loads behind a progress bar, and draw calls do not grow with the parts", async (t) => {
  const large = await startServer({ setup: scatter(10_000, 400) });
  const zoe = await open(browser, large.invite);
  t.after(() => zoe.leave().finally(() => large.stop()));
  const shares = await zoe.page.evaluateHandle(() => {
    const seen = [];
    const note = () => seen.push(document.querySelector(".banner:not([hidden]) progress")?.value);
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["value"] });
    return seen;
  });
  await zoe.enter("Zoe");
  await zoe.arrived();
  assert.ok((await shares.jsonValue()).some((share) => share > 0 && share < 1));
  await zoe.drag(
    [
      { x: 400, y: 500 },
      { x: 400, y: 200 },
    ],
    "right",
  );
  await zoe.settled();
  const [parts, calls] = await zoe.page.evaluate(() => [
    window.blockyard!.picture.chunks.partCount,
    window.blockyard!.stage.drawCalls,
  ]);
  assert.equal(parts, 10_002);
  assert.ok(calls > 2 && calls < 20, `${calls} draw calls`);
});

test("a step of a drag of 10,000 parts is drawn whole in the next frame", async (t) => {
  const large = await startServer({
    setup: `for i = 0, 9999 do
      local part = Instance.new("Part", workspace)
      part.Size, part.Protected, part.Position = Vector3.one, false, Vector3.new(20 + i % 100 * 2, 1, 20 + i // 100 * 2)
    end`,
  });
  const zoe = await visit(browser, large.invite, "Zoe");
  t.after(() => zoe.leave().finally(() => large.stop()));
  await zoe.use("Move");
  await zoe.page.evaluate(() => {
    const corner = (x: number, z: number) => [x * 105, -300, z * 105] as const;
    window.blockyard!.send(["box", [120, 300, 120], [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]]);
  });
  await zoe.page.getByRole("dialog", { name: /^10,?000 selected/ }).waitFor();
  await zoe.settled();
  const counts = await zoe.page.evaluate(async () => {
    const { picture, send } = window.blockyard!;
    const [handles] = picture.scenery.all("Handles");
    const [set, counts] = [picture.chunks.set, [0, 0, 0]];
    picture.chunks.set = (id, part) => {
      if (part?.opacity) counts[part.position[1] - 2]++;
      set.call(picture.chunks, id, part);
    };
    send(["press", handles.id, 1]);
    for (const amount of [1, 2, 3]) {
      send(["drag", amount]);
      await new Promise(requestAnimationFrame);
    }
    return counts;
  });
  assert.deepEqual(counts, [10_000, 10_000, 10_000]);
});
