// bundle FOLDER: writes the page's index.html and scripts there. app.js is the first script. The others are parts,
// with a hash in their names; one that only an `import()` leads to is not fetched until it is needed.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";

const SHADERS = "node_modules/three/src/renderers/shaders";
/** The page has its own shaders, and uses only these of three.js. */
const USED_SHADERS = ["ShaderLib/meshbasic", "ShaderChunk/colorspace_pars_fragment"];
const LEFT_OUT = JSON.stringify("#error This shader is not in the page: see make/bundle.ts");

/** The shader, and all that it includes. */
function withIncludes(shader: string): string[] {
  const includes = readFileSync(`${SHADERS}/${shader}.glsl.js`, "utf8").matchAll(/#include <(\w+)>/g);
  return [shader, ...[...includes].flatMap(([, name]) => withIncludes(`ShaderChunk/${name}`))];
}

/** three.js lists every shader in one table, so the bundler cannot tell which are unused. */
const onlyUsedShaders: Plugin = {
  name: "only-used-shaders",
  setup(bundler) {
    const used = USED_SHADERS.flatMap(withIncludes);
    bundler.onLoad({ filter: /\.glsl\.js$/ }, ({ path }) => {
      if (used.some((shader) => path.endsWith(`/${shader}.glsl.js`)))
        return { contents: readFileSync(path, "utf8").replace(/^\s*\/\/.*$|^\t+/gm, "") };
      return { contents: `const text = ${LEFT_OUT}; export { text as default, text as vertex, text as fragment };` };
    });
  },
};

/** The renderer imports these, but makes them only for environment maps, physical materials, HDR and headsets. */
const onlyUsedModules: Plugin = {
  name: "only-used-modules",
  setup(bundler) {
    const filter = /\/(\w+Generator|DFGLUTData|WebGLOutput|WebXRController)\.js$/;
    bundler.onLoad({ filter }, ({ path }) => {
      // This one is called for a basic material too, whose shader does not read the result.
      if (path.endsWith("DFGLUTData.js")) return { contents: "export const getDFGLUT = () => null;" };
      const names = (/^export \{(.*)\}/m.exec(readFileSync(path, "utf8"))?.[1] ?? "").split(",");
      return { contents: names.map((name) => `export const ${name} = null;`).join("") };
    });
  },
};

/**
 * The renderer makes these, so each is replaced by a class with the members that it calls. The page has no headset,
 * environment map, morph or uniform block, and draws its own shadows.
 */
const IDLE_MODULES: Record<string, string> = {
  WebXRManager: `enabled = false; isPresenting = false; getEnvironmentBlendMode() {} setAnimationLoop() {}
    addEventListener() {} removeEventListener() {} dispose() {}`,
  WebGLShadowMap: "enabled = false; type = 1; render() {}",
  WebGLEnvironments: "get() { return null; } dispose() {}",
  WebGLMorphtargets: "",
  WebGLUniformsGroups: "dispose() {}",
};

const idleModules: Plugin = {
  name: "idle-modules",
  setup(bundler) {
    const filter = new RegExp(`/three/src/.*/(${Object.keys(IDLE_MODULES).join("|")})\\.js$`);
    bundler.onLoad({ filter }, ({ path }) => {
      const name = basename(path, ".js");
      return { contents: `export class ${name} { ${IDLE_MODULES[name]} }` };
    });
  },
};

/** The bundler keeps every method of a class, and the page never saves a scene or loads one. */
const noSceneFiles: Plugin = {
  name: "no-scene-files",
  setup(bundler) {
    bundler.onLoad(
      { filter: /\/three\/src\/(core|materials|textures|scenes|cameras|objects)\/\w+\.js$/ },
      ({ path }) => ({
        contents: readFileSync(path, "utf8").replace(/^\t(to|from)JSON\(.*?^\t\}$/gms, ""),
      }),
    );
  },
};

/** Links to the parts that app.js cannot start without, so that the browser asks for them at once. */
function preloads(outputs: Metafile["outputs"], entry: string): string {
  const needed = outputs[entry].imports.filter(({ kind }) => kind === "import-statement");
  return needed.map(({ path }) => `<link rel="modulepreload" href="${basename(path)}" />`).join("");
}

const folder = process.argv[2];
const { metafile } = await build({
  entryPoints: { app: "client/main.ts" },
  outdir: folder,
  chunkNames: "part-[hash]",
  alias: { three: "three/src/Three.js" },
  loader: { ".css": "text" },
  plugins: [onlyUsedShaders, onlyUsedModules, idleModules, noSceneFiles],
  format: "esm",
  target: "es2022",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  logLevel: "warning",
});
const entry = Object.keys(metafile.outputs).find((path) => basename(path) === "app.js") as string;
const index = readFileSync("client/index.html", "utf8").replace("<!-- parts -->", preloads(metafile.outputs, entry));
writeFileSync(join(folder, "index.html"), index);
