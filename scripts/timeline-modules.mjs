import { rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const MODULES = ["schema", "acts", "shape", "spec", "channels", "ease", "looks"];

async function load() {
  const folder = fileURLToPath(new URL("../src/timeline", import.meta.url));
  const url = new URL(`../out/timeline-modules-${process.pid}.mjs`, import.meta.url);
  const contents = MODULES.map((name) => `export * from "./${name}.ts";`).join("\n");
  await build({
    stdin: { contents, resolveDir: folder },
    outfile: fileURLToPath(url),
    bundle: true,
    format: "esm",
    packages: "external",
  });
  return import(url).finally(() => rm(url));
}

/**
 * The timeline's schema and channel tables. Node 20 reads no TypeScript, so they are bundled first.
 */
export const timelineModules = await load();
