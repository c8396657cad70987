// Gathers the licence of every package whose code or data is in the build.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** scripts/catalogue.mjs reads its data, where esbuild does not see it. */
const STAR_DATA = "node_modules/d3-celestial";
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

function bundledFolders({ outputs }) {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []);
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map(read);
  if (!license && texts.length === 0) {
    throw new Error(`${name} is bundled, but it states no licence.`);
  }
  return [`== ${name} ${version}`, license ?? [], texts].flat().join("\n\n");
}

/** The text of dist/NOTICE, from esbuild's metafiles. */
export function noticesOf(metafiles) {
  const folders = new Set([STAR_DATA, ...metafiles.flatMap(bundledFolders)]);
  const notices = [...folders].map(noticeOf).sort((a, b) => a.localeCompare(b, "en"));
  return `${["This folder holds parts of these packages, each under its own licence.", ...notices].join("\n\n\n")}\n`;
}
