import { readFile } from "node:fs/promises";
import { SourceMap, type SourceMapPayload } from "node:module";
import { dirname, extname, resolve } from "node:path";
import { build, type BuildFailure, type Loader, type Message, type Plugin } from "esbuild";
import { esbuildGlsl } from "../../scripts/glsl.mjs";
import { PACKAGE_ROOT } from "./installed.js";
import { shownPath, urlOf } from "./paths.js";

/** A scene module with all that it imports, but for three and this package. */
export interface SceneBundle {
  readonly path: string;
  readonly code: string;
  /** The absolute path of every file that went into it. */
  readonly files: readonly string[];
  /** `file:line:column` of the source behind a place in `code`. Lines and columns count from 1. */
  locate(line: number, column: number): string | undefined;
}

const ASSET =
  /\.(png|jpe?g|webp|avif|gif|svg|hdr|exr|ktx2|glb|gltf|bin|obj|fbx|ply|stl|mp3|wav|ogg|mp4|webm|woff2?|ttf|wasm)$/i;

/** The page's import map gives these, so that a scene shares our copies. */
const sharedModules: Plugin = {
  name: "shared modules",
  setup(builder) {
    builder.onResolve({ filter: /^(three|sky-director(\/(core|lens|skybox))?)$/ }, () => ({
      external: true,
    }));
    // A project need not install anything to use three's add-ons, and they must match the three
    // that the page loads.
    builder.onResolve({ filter: /^(three|sky-director)\// }, ({ path, kind, resolveDir }) =>
      resolveDir === PACKAGE_ROOT
        ? undefined
        : builder.resolve(path, { kind, resolveDir: PACKAGE_ROOT }),
    );
  },
};

/**
 * An imported picture or model is its address, and `import.meta.url` is each file's own, as under
 * Vite.
 */
const addresses: Plugin = {
  name: "addresses",
  setup(builder) {
    builder.onLoad({ filter: ASSET }, ({ path }) => ({
      contents: `export default ${JSON.stringify(urlOf(path))};`,
    }));
    builder.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      if (!source.includes("import.meta.url")) {
        return undefined;
      }
      const contents = `${source.replaceAll("import.meta.url", "ownAddress____()")}\nfunction ownAddress____() { return location.origin + ${JSON.stringify(urlOf(path))}; }`;
      return { contents, loader: extname(path).replace(/^\.[cm]?/, "") as Loader };
    });
  },
};

function describe({ text, location }: Message, folder: string): string {
  return location
    ? `${shownPath(resolve(folder, location.file))}:${location.line}:${location.column + 1}: ${text}`
    : text;
}

/** Rejects if a file may not be read. */
export type Admit = (path: string) => Promise<void>;

/** Rejects with an error that names the file and line of each fault. */
export async function bundleScene(path: string, admit?: Admit): Promise<SceneBundle> {
  const folder = dirname(path);
  const guard: Plugin = {
    name: "guard",
    setup: (builder) =>
      admit && builder.onLoad({ filter: /./ }, (file) => admit(file.path).then(() => undefined)),
  };
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    absWorkingDir: folder,
    outfile: "scene.js",
    write: false,
    bundle: true,
    format: "esm",
    target: "es2023",
    sourcemap: "external",
    sourcesContent: false,
    // Without the comments that say where each module lies, the code is the same on every machine.
    minifyWhitespace: true,
    metafile: true,
    logLevel: "silent",
    loader: { ".vert": "text", ".frag": "text" },
    plugins: [guard, sharedModules, addresses, esbuildGlsl],
  }).catch((error: BuildFailure) => {
    // `detail` is what a plugin threw.
    throw error.errors
      ? (error.errors[0].detail ??
          new Error(error.errors.map((each) => describe(each, folder)).join("\n")))
      : error;
  });
  const output = (name: string): string =>
    outputFiles.find((file) => file.path.endsWith(name))!.text;
  return {
    path,
    code: output("scene.js"),
    files: Object.keys(metafile.inputs).map((input) => resolve(folder, input)),
    locate(line, column) {
      const entry = new SourceMap(JSON.parse(output("scene.js.map")) as SourceMapPayload).findEntry(
        line - 1,
        column - 1,
      );
      if (!("originalSource" in entry)) {
        return undefined;
      }
      return `${shownPath(resolve(folder, decodeURIComponent(entry.originalSource)))}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
    },
  };
}
