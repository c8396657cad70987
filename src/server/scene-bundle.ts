import { readFile, realpath } from "node:fs/promises";
import { SourceMap, type SourceMapPayload } from "node:module";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import { build, type BuildFailure, type Loader, type Message, type Plugin } from "esbuild";
import { esbuildGlsl } from "../../scripts/glsl.mjs";
import { ADDONS_PATH, addonsFolder, PACKAGE_ROOT } from "./installed.js";
import { isInside, shownPath, urlOf, whyNotAFile } from "./paths.js";

/** A scene module with all that it imports, but for three and this package. */
export interface SceneBundle {
  readonly path: string;
  readonly code: string;
  /** The absolute paths of its modules and shaders. */
  readonly sources: readonly string[];
  /** Those, and every file whose address it holds. */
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

/** The path in `new URL("./picture.png", import.meta.url)`. */
const PATH_FROM_OWN_URL = /(?<=new URL\(\s*["'`])[^"'`]+(?=["'`],\s*import\.meta\.url)/g;

/**
 * esbuild follows links. This gives one of its paths as the project knows it, when the project
 * itself lies under a link.
 */
type ProjectPath = (realPath: string) => string;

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

/** three's add-ons have one address wherever they are installed. */
function addressOf(path: string): string {
  const addons = addonsFolder();
  return isInside(addons, path)
    ? ADDONS_PATH + relative(addons, path).replaceAll(sep, "/")
    : urlOf(path);
}

/** The files that a module names from its own address, as a library does its WebAssembly. */
function filesNamedIn(source: string, path: string): string[] {
  const names = source.match(PATH_FROM_OWN_URL) ?? [];
  const files = names.map((name) => resolve(dirname(path), name));
  return files.filter((file) => !whyNotAFile(file) && !isInside(addonsFolder(), file));
}

/**
 * An imported picture or model is its address, and `import.meta.url` is each file's own, as under
 * Vite. What a module names from that is added to `namedFiles`.
 */
const fileUrls = (projectPath: ProjectPath, namedFiles: Set<string>): Plugin => ({
  name: "addresses",
  setup(builder) {
    builder.onLoad({ filter: ASSET_FILE }, ({ path }) => ({
      contents: `export default ${JSON.stringify(addressOf(projectPath(path)))};`,
    }));
    builder.onLoad({ filter: /\.[cm]?[jt]sx?$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      if (!source.includes("import.meta.url")) {
        return undefined;
      }
      for (const file of filesNamedIn(source, projectPath(path))) {
        namedFiles.add(file);
      }
      const url = JSON.stringify(addressOf(projectPath(path)));
      const body = source.replaceAll("import.meta.url", OWN_URL_CALL);
      const contents = `${body}\nfunction ${OWN_URL_CALL} { return location.origin + ${url}; }`;
      // The loader for ".mts" and ".cts" is "ts", and so on.
      const loader = extname(path).replace(/^\.[cm]?/, "") as Loader;
      return { contents, loader };
    });
  },
});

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
export async function bundleScene(
  path: string,
  root: string,
  checkAccess?: AccessCheck,
): Promise<SceneBundle> {
  const [folder, realRoot] = await Promise.all([realpath(dirname(path)), realpath(root)]);
  const projectPath: ProjectPath = (realPath) =>
    isInside(realRoot, realPath) ? join(root, relative(realRoot, realPath)) : realPath;
  const namedFiles = new Set<string>();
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
    plugins: [
      accessGuard(checkAccess),
      sharedModules,
      fileUrls(projectPath, namedFiles),
      esbuildGlsl,
    ],
  }).catch((failure: BuildFailure) => {
    throw explainFailure(failure, folder);
  });
  const output = (name: string): string =>
    outputFiles.find((file) => file.path.endsWith(name))!.text;
  const inputs = Object.keys(metafile.inputs).map((input) => projectPath(resolve(folder, input)));
  return {
    path,
    code: output("scene.js"),
    sources: inputs.filter((input) => !ASSET_FILE.test(input)),
    files: [...new Set([...inputs, ...namedFiles])],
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
