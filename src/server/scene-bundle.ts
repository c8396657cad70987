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

// prettier-ignore
const ASSET_EXTENSIONS = [
  "png", "jpg", "jpeg", "webp", "avif", "gif", "svg", "hdr", "exr", "ktx2",
  "glb", "gltf", "bin", "obj", "fbx", "ply", "stl",
  "mp3", "wav", "ogg", "mp4", "webm",
  "woff", "woff2", "ttf", "wasm",
];
const ASSET_FILE = new RegExp(`\\.(${ASSET_EXTENSIONS.join("|")})$`, "i");

/** Stands in for `import.meta.url`. It is as long, so that the columns in errors stay right. */
const OWN_URL_CALL = "ownAddress____()";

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
const fileUrls: Plugin = {
  name: "addresses",
  setup(builder) {
    builder.onLoad({ filter: ASSET_FILE }, ({ path }) => ({
      contents: `export default ${JSON.stringify(urlOf(path))};`,
    }));
    builder.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      if (!source.includes("import.meta.url")) {
        return undefined;
      }
      const url = JSON.stringify(urlOf(path));
      const body = source.replaceAll("import.meta.url", OWN_URL_CALL);
      const contents = `${body}\nfunction ${OWN_URL_CALL} { return location.origin + ${url}; }`;
      // The loader for ".mts" and ".cts" is "ts", and so on.
      const loader = extname(path).replace(/^\.[cm]?/, "") as Loader;
      return { contents, loader };
    });
  },
};

/** Rejects if a file may not be read. */
export type AccessCheck = (path: string) => Promise<void>;

/** Checks each file before it is read, and leaves the loading to the plugins after it. */
const accessGuard = (checkAccess: AccessCheck | undefined): Plugin => ({
  name: "guard",
  setup(builder) {
    if (checkAccess) {
      builder.onLoad({ filter: /./ }, async ({ path }) => {
        await checkAccess(path);
        return undefined;
      });
    }
  },
});

/** `file:line:column`. The line counts from 1, and the column, as esbuild gives it, from 0. */
const formatPosition = (path: string, line: number, column: number): string =>
  `${shownPath(path)}:${line}:${column + 1}`;

function describeMessage({ text, location }: Message, folder: string): string {
  if (!location) {
    return text;
  }
  const { file, line, column } = location;
  return `${formatPosition(resolve(folder, file), line, column)}: ${text}`;
}

function explainFailure(failure: BuildFailure, folder: string): unknown {
  if (!failure.errors) {
    return failure;
  }
  const thrownByPlugin: unknown = failure.errors[0].detail;
  const lines = failure.errors.map((message) => describeMessage(message, folder));
  return thrownByPlugin ?? new Error(lines.join("\n"));
}

/** Rejects with an error that names the file and line of each fault. */
export async function bundleScene(path: string, checkAccess?: AccessCheck): Promise<SceneBundle> {
  const folder = dirname(path);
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
    plugins: [accessGuard(checkAccess), sharedModules, fileUrls, esbuildGlsl],
  }).catch((failure: BuildFailure) => {
    throw explainFailure(failure, folder);
  });
  const output = (name: string): string =>
    outputFiles.find((file) => file.path.endsWith(name))!.text;
  return {
    path,
    code: output("scene.js"),
    files: Object.keys(metafile.inputs).map((input) => resolve(folder, input)),
    locate(line, column) {
      const sourceMap = new SourceMap(JSON.parse(output("scene.js.map")) as SourceMapPayload);
      const entry = sourceMap.findEntry(line - 1, column - 1);
      if (!("originalSource" in entry)) {
        return undefined;
      }
      const source = resolve(folder, decodeURIComponent(entry.originalSource));
      return formatPosition(source, entry.originalLine + 1, entry.originalColumn);
    },
  };
}
