// Meshes, trusses and aimed lights, as the pixels of the page show them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startServer } from "../support/server";
import { launch, open, type Visitor } from "./visitor";

const [server, browser] = await Promise.all([startServer(), launch()]);
let ana: Visitor;

/** Stands in for the extension that only some graphics cards have, and notes what the page asks of it. */
function offerProvokingVertex() {
  const { getExtension } = WebGL2RenderingContext.prototype;
  const extension = {
    FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
    provokingVertexWEBGL: (convention: number) => Object.assign(window, { convention }),
  };
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === "WEBGL_provoking_vertex" ? extension : getExtension.call(this, name);
  };
}

before(async () => {
  ana = await open(browser, server.invite, { viewport: { width: 640, height: 480 } });
  await ana.page.evaluate(offerProvokingVertex);
  await ana.enter("Ana");
  await ana.arrived();
  await ana.page.evaluate(() => {
    window.blockyard!.orbit.switchPerson();
    window.blockyard!.wake();
  });
});

after(async () => {
  await ana.leave().finally(() => Promise.all([browser.close(), server.stop()]));
});

/** The player's eyes are at this height, and look along -Z at a wall. */
const EYES = 5.3;

const PRELUDE = `local V = Vector3.new
  if workspace:FindFirstChild("Scene") then workspace.Scene:Destroy() end
  local scene = Instance.new("Folder", workspace) scene.Name = "Scene"
  local function add(class, parent, properties)
    local it = Instance.new(class) for name, value in pairs(properties) do it[name] = value end
    it.Parent = parent return it
  end
  local function part(class, x, z, size)
    return add(class, scene, { Name = "Thing", Position = V(x, ${EYES}, z), Size = size, Color = Color3.new(1, 0, 0) })
  end
  local wall = part("Part", 0, -30, V(80, 40, 1))
  wall.Name, wall.Color, wall.Material = "Wall", Color3.new(0.6, 0.6, 0.9), "SmoothPlastic"`;

async function build(lua: string) {
  assert.equal(await server.console(`lua ${PRELUDE} ${lua}`.replaceAll("\n", " ")), "");
}

/** Each spot is studs to the right of and above the middle of the view, at that depth. The wall is blue. */
async function shows(z: number, { red, blue }: Record<string, number[][]>) {
  for (const [x, y] of red) await ana.sees([x, EYES + y, z], "red");
  for (const [x, y] of blue) await ana.sees([x, EYES + y, z], "blue");
}

test("flat varyings are taken from the first vertex, where the browser offers that", async () => {
  assert.equal(await ana.page.evaluate("window.convention"), 0x8e4d);
});

test("meshes are drawn in their shapes, at their scales and offsets", async () => {
  await build(`add("SpecialMesh", part("Part", -8, -20, V(2, 2, 2)), { MeshType = "Sphere", Scale = V(4, 2, 0.1) })
    add("BlockMesh", part("Part", 0, -20, V(4, 4, 1)), { Scale = V(1, 0.25, 1), Offset = V(0, 4, 0) })
    local disc = part("Part", 8, -20, V(6, 0.2, 9)) disc.Orientation = V(90, 0, 0) add("CylinderMesh", disc, {})`);
  await shows(-20, {
    red: [
      [-11.5, 0],
      [-8, 1.7],
      [0, 4],
      [8, 2.6],
      [10.6, 0],
    ],
    blue: [
      [-11.5, 1.7],
      [0, 0],
      [0, 2.8],
      [10.6, 2.6],
      [8, 3.6],
    ],
  });
});

test("a truss has beams and holes, and a click on a hole selects it", async () => {
  await build('part("TrussPart", 0, -8, V(2, 6, 2)).Style = "NoSupports"');
  await shows(-7, {
    red: [
      [0.88, 0],
      [0, 1],
    ],
    blue: [[0, 0]],
  });
  await ana.use("Move");
  await ana.click([0, EYES, -7]);
  await ana.page.locator("[data-handle]").first().waitFor({ state: "attached" });
  await ana.putAway("Move");
});

test("a mesh of any size is drawn, even when its part is behind the player", async () => {
  await build('add("BlockMesh", part("Part", 0, 400, V(1, 1, 1)), { Scale = V(3e38, 2, 1), Offset = V(0, 0, -420) })');
  await shows(-19.5, {
    red: [
      [-10, 0],
      [10, 0],
    ],
    blue: [[0, 3]],
  });
});

test("a SpotLight lights a disc, and a SurfaceLight a strip as wide as its face", async () => {
  const lamp = (className: string, properties: string) =>
    build(`game.Lighting.ClockTime = 0
      local lamp = part("Part", 0, -21, V(20, 1, 1)) lamp.Transparency = 1
      add("${className}", lamp, { Color = Color3.new(1, 0, 0), Brightness = 5, Range = 30, ${properties} })`);
  await lamp("SpotLight", "Angle = 60");
  await shows(-29.5, {
    red: [
      [3, 0],
      [0, 3],
    ],
    blue: [
      [8, 0],
      [0, 7],
    ],
  });
  await lamp("SurfaceLight", "Angle = 20");
  await shows(-29.5, {
    red: [
      [9, 0],
      [-9, 0],
    ],
    blue: [
      [13, 0],
      [0, 3],
    ],
  });
  await lamp("SurfaceLight", 'Face = "Back"');
  await shows(-29.5, { red: [], blue: [[0, 0]] });
  await lamp("PointLight", "");
  await shows(-29.5, {
    red: [
      [0, 7],
      [8, 0],
    ],
    blue: [],
  });
});

test("parts that have stood still are drawn after their neighbour goes, and after the context is lost", async () => {
  await build('game.Lighting.ClockTime = 14 for x = -8, 8, 8 do part("Part", x, -20, V(2, 2, 2)) end');
  const [left, middle, right] = [-8, 0, 8].map((x) => [x, 0]);
  await shows(-19, { red: [left, middle, right], blue: [] });
  await server.console("lua workspace.Scene.Thing:Destroy()");
  await shows(-19, { red: [middle, right], blue: [left] });
  await ana.page.evaluate(async () => {
    const canvas = document.getElementById("world") as HTMLCanvasElement;
    const extension = canvas.getContext("webgl2")!.getExtension("WEBGL_lose_context")!;
    const fired = (type: string) => new Promise((resume) => canvas.addEventListener(type, () => setTimeout(resume)));
    extension.loseContext();
    await fired("webglcontextlost");
    extension.restoreContext();
    await fired("webglcontextrestored");
  });
  await shows(-19, { red: [middle, right], blue: [left] });
  await ana.page.evaluate(() => {
    window.blockyard!.picture.invalidate();
    window.blockyard!.wake();
  });
  await shows(-19, { red: [middle, right], blue: [left] });
});
