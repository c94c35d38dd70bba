// Decals, particles, highlights and sound, as a browser shows and plays them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { folder } from "../support/binary";
import { picture, tone } from "../support/media";
import { startServer } from "../support/server";
import { eventually, launch, type Visitor, visit } from "./visitor";

const [RED, GREEN, CLEAR] = [0xff0000ff, 0x00ff00ff, 0];
const ENDINGS = ["ogg", "opus", "mp3"];
const pack = folder({
  "tools.lua": 'return { name = "art" }',
  "corners.png": picture(32, 32, (x, y) => (x < 16 && y < 16 ? RED : x >= 16 && y >= 16 ? GREEN : CLEAR)),
  "tone.wav": tone(1),
  ...Object.fromEntries(ENDINGS.map((ending) => [`tone.${ending}`, readFileSync(`spec/media/formats/tone.${ending}`)])),
});
const [server, browser] = await Promise.all([startServer({ packs: [pack] }), launch()]);
let ana: Visitor;

before(async () => {
  ana = await visit(browser, server.invite, "Ana", { viewport: { width: 640, height: 480 } });
  await ana.page.evaluate(() => {
    window.blockyard!.orbit.switchPerson();
    window.blockyard!.wake();
  });
});

after(async () => {
  await ana.leave().finally(() => Promise.all([browser.close(), server.stop()]));
});

/** The player's eyes are at this height, and look along -Z at a blue wall. */
const EYES = 5.3;

const PRELUDE = `local V = Vector3.new
  if workspace:FindFirstChild("Scene") then workspace.Scene:Destroy() end
  local scene = Instance.new("Folder", workspace) scene.Name = "Scene"
  local function add(class, parent, properties)
    local it = Instance.new(class) for name, value in pairs(properties) do it[name] = value end
    it.Parent = parent return it
  end
  local function part(x, z, size)
    return add("Part", scene, { Position = V(x, ${EYES}, z), Size = size, Color = Color3.new(0.5, 0.5, 1) })
  end
  local wall = part(0, -30, V(80, 40, 1))
  local red = ColorSequence.new(Color3.new(1, 0, 0))`;

async function run(lua: string) {
  assert.equal(await server.console(`lua ${lua}`.replaceAll("\n", " ")), "");
}

const build = (lua: string) => run(`${PRELUDE} ${lua}`);
const sees = (x: number, y: number, z: number, channel: "red" | "green" | "blue") =>
  ana.sees([x, EYES + y, z], channel);
const parts = () =>
  ana.page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.includes("part-")).length);

test("a Decal is stretched upright over its face, and a Texture repeats", async () => {
  const partsBefore = await parts();
  await build(`add("Decal", part(-6, -20, V(8, 8, 0.2)), { Texture = "corners.png", Face = "Back" })
    add("Texture", part(6, -20, V(8, 8, 0.2)), { Texture = "corners.png", Face = "Back", StudsPerTileU = 4, StudsPerTileV = 8 })
    add("Decal", wall, { Texture = "rbxassetid://1", Face = "Back" })`);
  await sees(-8, 2, -20, "red");
  await sees(-4, -2, -20, "green");
  await sees(-4, 2, -20, "blue");
  await sees(7, 2, -20, "red");
  await sees(5, 2, -20, "blue");
  assert.ok((await parts()) > partsBefore, "the code that draws them came only now");
  await run("workspace.Scene:GetChildren()[2].Position += Vector3.new(-4, 0, 0)");
  await sees(-12, 2, -20, "red");
});

test("a Highlight shows through a wall, unless it is Occluded", async () => {
  await build(`add("Highlight", part(-6, -40, V(6, 6, 6)), { FillTransparency = 0 })
    add("Highlight", part(6, -40, V(6, 6, 6)), { FillTransparency = 0, DepthMode = "Occluded" })
    add("Highlight", scene, { FillTransparency = 0, DepthMode = "Occluded", Adornee = part(12, -20, V(2, 2, 2)) })`);
  await sees(-6, 0, -40, "red");
  await sees(6, 0, -40, "blue");
  await sees(12, 0, -20, "red");
});

test("Emit and Clear show, as does a Beam, and frames stop while nothing in view moves", async () => {
  await build(`local at = add("Attachment", wall, { Position = V(0, 0, 10) })
    add("ParticleEmitter", at, { Name = "Puff", Enabled = false, Speed = NumberRange.new(0), Color = red,
      Lifetime = NumberRange.new(20), TimeScale = 0, Size = NumberSequence.new(3) }):Emit(5)
    add("Beam", wall, { Attachment0 = add("Attachment", wall, { Position = V(5, -2, 10) }), Color = red,
      Attachment1 = add("Attachment", wall, { Position = V(12, -2, 10) }), Transparency = NumberSequence.new(0) })
    add("Fire", part(0, 200, V(1, 1, 1)), {})`);
  await sees(0, 0, -20, "red");
  await sees(8, -2, -20, "red");
  await run('workspace:FindFirstChild("Puff", true):Clear()');
  await sees(0, 0, -20, "blue");
  await run('workspace:FindFirstChild("Fire", true).Parent.Position = Vector3.new(0, 5, -20)');
  await ana.page.waitForFunction(() => window.blockyard!.picture.effects.visuals?.isAnimated);
  await run('workspace:FindFirstChild("Fire", true).Enabled = false');
  await ana.settled();
});

test("a Visible rope hangs slack, a spring coils, and an Explosion burns out", async () => {
  await build(`local function cord(class, x, properties)
      properties.Attachment0 = add("Attachment", wall, { Position = V(x - 3, 3, 10) })
      properties.Attachment1 = add("Attachment", wall, { Position = V(x + 3, 3, 10) })
      properties.Color, properties.Thickness = BrickColor.new("Really red"), properties.Thickness or 1
      add(class, wall, properties)
    end
    cord("RopeConstraint", -8, { Visible = true, Length = 10 }) cord("RodConstraint", 0, {})
    cord("SpringConstraint", 8, { Visible = true, Radius = 1.5, Thickness = 0.4 })`);
  await sees(-8, -0.6, -20, "red");
  await sees(-8, 3, -20, "blue");
  await sees(0, 3, -20, "blue");
  await Promise.all([
    ana.page.waitForFunction(() => window.blockyard!.picture.effects.visuals?.isAnimated),
    run('Instance.new("Explosion", workspace).Position = Vector3.new(0, 5, -20)'),
  ]);
  await ana.settled();
});

/** The loudest samples that leave the page just now, on the left and on the right. */
function loudness(): Promise<number[]> {
  return ana.page.evaluate(async () => {
    const { context, output } = window.blockyard!.sound.speakers!;
    const splitter = output.connect(new ChannelSplitterNode(context));
    const ears = [0, 1].map((side) => splitter.connect(new AnalyserNode(context), side) as AnalyserNode);
    await new Promise((resolve) => setTimeout(resolve, 150));
    output.disconnect(splitter);
    return ears.map((ear) => {
      const samples = new Float32Array(ear.fftSize);
      ear.getFloatTimeDomainData(samples);
      return Math.max(...samples.map(Math.abs));
    });
  });
}

test("a sound comes from its side, many are no louder than is safe, and Mute is remembered", async () => {
  const mute = ana.page.getByRole("button", { name: "Mute" });
  const voices = (count: number) =>
    ana.page.waitForFunction((wanted) => window.blockyard?.sound.speakers?.voiceCount === wanted, count);
  assert.ok(await mute.isHidden(), "a silent world has no use for it");
  await build('add("Sound", part(-9, 0, V(1, 1, 1)), { SoundId = "tone.wav", Looped = true }):Play()');
  await voices(1);
  await eventually(async () => {
    const [left, right] = await loudness();
    assert.ok(left > 0.1 && left > 2 * right, `${left} and ${right}`);
  });
  await build(`for _, ending in ipairs({ "${ENDINGS.join('", "')}" }) do
    add("Sound", scene, { SoundId = "tone." .. ending, Looped = true }):Play() end`);
  await voices(ENDINGS.length);
  await build('for _ = 1, 100 do add("Sound", scene, { SoundId = "tone.wav", Looped = true, Volume = 10 }):Play() end');
  await voices(32);
  await eventually(async () => {
    const [left] = await loudness();
    assert.ok(left > 0.3 && left < 0.9, `${left}`);
  });
  await ana.settled();
  await mute.click();
  await voices(0);
  await ana.page.reload();
  await ana.arrived();
  assert.equal(await mute.getAttribute("aria-pressed"), "true");
  await mute.click();
  await voices(32);
});
