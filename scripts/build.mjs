import { execFileSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { esbuildGlsl } from "./glsl.mjs";

const ENTRIES = {
  index: "src/index.ts",
  core: "src/core.ts",
};

await rm("dist", { recursive: true, force: true });
await build({ entryPoints: ENTRIES, outdir: "dist", chunkNames: "chunks/[name]-[hash]", bundle: true, splitting: true, format: "esm", platform: "neutral", target: "es2023", packages: "external", plugins: [esbuildGlsl] });
if (!process.argv.includes("--no-types")) execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"], { stdio: "inherit" });
