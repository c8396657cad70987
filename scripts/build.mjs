import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chmod, rm, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { resolve } from "node:path";
import { build } from "esbuild";
import { esbuildCatalogue } from "./catalogue.mjs";
import { esbuildGlsl } from "./glsl.mjs";
import { JSON_SCHEMAS } from "./json-schema.mjs";
import { noticesOf } from "./notices.mjs";

/** The entries that a scene module may import. */
const SHARED = {
  index: "src/index.ts",
  core: "src/core.ts",
  lens: "src/lens/index.ts",
  skybox: "src/skybox/index.ts",
};
const LIBRARY = { ...SHARED, render: "src/render/index.ts", react: "src/react/index.ts" };
/** What the commands run in a browser. */
const PAGES = {
  inspect: "src/inspect/page/main.ts",
  player: "src/player/page/main.ts",
  render: "src/render/page/main.ts",
};

/** Bundled CommonJS packages still call `require`. */
const DEFINE_REQUIRE = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url);`;

const common = {
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2023",
  chunkNames: "chunks/[name]-[hash]",
  plugins: [esbuildGlsl, esbuildCatalogue],
  logLevel: "warning",
  metafile: true,
};
const leaveExternal = (filter) => ({
  name: "external",
  setup: (builder) => builder.onResolve({ filter }, () => ({ external: true })),
});

const bundlePackage = (name) => ({
  name: `bundle ${name}`,
  setup: (builder) =>
    builder.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({
      path: fileURLToPath(import.meta.resolve(name)),
    })),
});

/**
 * npm refuses postprocessing beside a three that is newer than it is, so the lens holds the few
 * classes that it needs. A host's own EffectPass takes their effects: it asks for no class.
 */
const ownPostprocessing = bundlePackage("postprocessing");

/**
 * unzipit names Node's worker module for an option that we never set, and a host's bundler would
 * warn of it on every build.
 */
const unzipitWithoutWorkers = {
  name: "unzipit",
  setup(builder) {
    bundlePackage("unzipit").setup(builder);
    builder.onLoad({ filter: /unzipit\.module\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replace(/^\/\*/, "/*!")
        .replace("await import(moduleId)", "{}"),
    }));
  },
};

const STRING = String.raw`(?:"[^"]*"|'[^']*'|\`[^\`]*\`)`;
const DESCRIPTION = new RegExp(
  String.raw`(?<![.\w])(doc|time|factors|setting)\(\s*${STRING}(?:\s*\+\s*${STRING})*`,
  "g",
);

/**
 * A field's description is for the JSON Schema and the reference page, which are made from the
 * source.
 */
const withoutDescriptions = {
  name: "descriptions",
  setup(builder) {
    builder.onLoad({ filter: /src[\\/]timeline[\\/][\w-]+\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(DESCRIPTION, '$1(""'),
      loader: "ts",
    }));
  },
};

/** The entries that stand on the rig, and the modules that it loads late. */
const ON_THE_RIG = [
  "lens/index",
  "skybox/index",
  "skybox/timeline-skyboxes",
  "rig/cell/host-mesh",
  "rig/cell/probe",
  "rig/cell/timeline-objects",
  "rig/emitters/emitters",
  "rig/emitters/lightning",
];

/**
 * esbuild makes a chunk for each set of entries that share a file, and twenty small chunks gzip far
 * worse than one. When each of these entries reaches the whole rig, the rig is one chunk.
 */
const withRigInOneChunk = {
  name: "one rig",
  setup(builder) {
    const rig = JSON.stringify(resolve("src/rig/sky.ts"));
    const filter = new RegExp(`src/(${ON_THE_RIG.join("|")})\\.ts$`.replaceAll("/", "."));
    builder.onLoad({ filter }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}\nexport {} from ${rig};`,
      loader: "ts",
    }));
  },
};

await rm("dist", { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...common,
    entryPoints: LIBRARY,
    outdir: "dist",
    platform: "neutral",
    packages: "external",
    plugins: [
      ...common.plugins,
      ownPostprocessing,
      unzipitWithoutWorkers,
      withoutDescriptions,
      withRigInOneChunk,
    ],
  }),
  build({
    ...common,
    entryPoints: { "second-sun": "acts/index.ts" },
    outdir: "dist",
    platform: "neutral",
    packages: "external",
    plugins: [esbuildGlsl, leaveExternal(/^sky-director(\/|$)/)],
  }),
  // The pages hold all they need but three and the encoders.
  build({
    ...common,
    entryPoints: { ...SHARED, ...PAGES },
    outdir: "dist/pages",
    minifySyntax: true,
    minifyWhitespace: true,
    loader: { ".svg": "dataurl" },
    plugins: [
      esbuildGlsl,
      esbuildCatalogue,
      leaveExternal(/^(three|mediabunny|@mediabunny\/aac-encoder)$/),
    ],
  }),
  // What every command needs is bundled: finding and loading it file by file would double the
  // start-up time.
  build({
    ...common,
    entryPoints: { cli: "src/cli/main.ts" },
    outdir: "dist",
    chunkNames: "cli/[name]-[hash]",
    platform: "node",
    mainFields: ["module", "main"],
    external: [
      "three",
      "esbuild",
      "sharp",
      "playwright-core",
      "mediabunny",
      "exrs",
      "send",
      "open",
      "bullmq",
      "ioredis",
    ],
    banner: { js: DEFINE_REQUIRE },
  }),
]);
for (const [name, schema] of Object.entries(JSON_SCHEMAS)) {
  await writeFile(`dist/${name}.schema.json`, JSON.stringify(schema));
}
await writeFile("dist/NOTICE", noticesOf(builds.map(({ metafile }) => metafile)));
await chmod("dist/cli.js", 0o755);
if (!process.argv.includes("--no-types")) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], {
    stdio: "inherit",
  });
}
