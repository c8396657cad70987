import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { esbuildCatalogue } from "../scripts/catalogue.mjs";
import { esbuildGlsl } from "../scripts/glsl.mjs";

/**
 * Installs the peers if any is missing, and bundles the suites with the library's source into
 * bench/build.
 */
export async function bundle(root, suites) {
  const folder = `${root}bench`;
  const { dependencies } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  if (Object.keys(dependencies).some((peer) => !existsSync(`${folder}/node_modules/${peer}`))) {
    execSync("npm install --no-audit --no-fund", { cwd: folder, stdio: "inherit" });
  }

  const entriesIn = (wanted) =>
    Object.fromEntries(
      suites
        .filter(({ place }) => place === wanted)
        .map(({ file }) => [file.replace(/\.js$/, ""), `${folder}/suites/${file}`]),
    );
  const common = {
    bundle: true,
    format: "esm",
    target: "es2023",
    outdir: `${folder}/build`,
    tsconfig: `${root}tsconfig.json`,
    plugins: [esbuildGlsl, esbuildCatalogue],
    logLevel: "warning",
  };
  await build({ ...common, entryPoints: entriesIn("page") });
  await build({
    ...common,
    entryPoints: { ...entriesIn("node"), browser: `${root}src/server/browser.ts` },
    platform: "node",
    packages: "external",
  });
  if (!suites.some(({ name }) => name.startsWith("render"))) {
    return;
  }
  // These time the command line, and Remotion bundles a page of its own.
  execSync("node scripts/build.mjs --no-types", { cwd: root, stdio: "inherit" });
  await build({ ...common, entryPoints: { "render-direct": `${folder}/render/direct.js` } });
  if (suites.some(({ name }) => name === "render")) {
    await (await import("./build/render.node.js")).prepare(root);
  }
}
