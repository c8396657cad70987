import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { esbuildCatalogue } from "../scripts/catalogue.mjs";
import { esbuildGlsl } from "../scripts/glsl.mjs";

/** Installs the dependencies of the package in `folder`, if any is missing. */
function installPeers(folder, command) {
  const { dependencies } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const isInstalled = (name) => existsSync(`${folder}/node_modules/${name}`);
  if (!Object.keys(dependencies).every(isInstalled)) {
    execSync(`${command} --no-audit --no-fund`, { cwd: folder, stdio: "inherit" });
  }
}

/** Bundles the suites with the library's source into bench/build, and builds what they run. */
export async function bundle(root, suites) {
  const folder = `${root}bench`;
  installPeers(folder, "npm install");

  const filesIn = (wanted) =>
    suites.filter(({ place }) => place === wanted).map(({ file }) => `${folder}/suites/${file}`);
  const common = {
    bundle: true,
    format: "esm",
    target: "es2023",
    outdir: `${folder}/build`,
    entryNames: "[name]",
    tsconfig: `${root}tsconfig.json`,
    plugins: [esbuildGlsl, esbuildCatalogue],
    logLevel: "warning",
  };
  const nodeSuites = filesIn("node");
  await build({ ...common, entryPoints: [...filesIn("page"), `${folder}/render/draw.js`] });
  await build({
    ...common,
    entryPoints: [...nodeSuites, `${folder}/browser.js`],
    platform: "node",
    packages: "external",
  });

  // Most of the suites that run in Node time the command line.
  if (nodeSuites.length > 0) {
    execSync("node scripts/build.mjs --no-types", { cwd: root, stdio: "inherit" });
  }
  if (suites.some(({ name }) => name === "render")) {
    installPeers(`${folder}/render`, "npm install --no-package-lock");
    const { bundleForRemotion } = await import("./build/render.node.js");
    await bundleForRemotion(root);
  }
}
