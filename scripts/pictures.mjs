import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import sharp from "sharp";

// Draws the README's strip and the gallery of looks, from the built command line.
const run = (...args) =>
  execFileSync(process.execPath, ["dist/cli.js", ...args], { stdio: "inherit" });

const FRAMES = [96, 348, 884, 1340, 1536, 1830];
const [WIDTH, HEIGHT, ACROSS, GAP] = [640, 360, 3, 6];

mkdirSync("out/strip", { recursive: true });
run(
  "render",
  "timeline.json",
  "-o",
  "out/strip/#.png",
  "--frames",
  FRAMES.join(),
  "--size",
  `${2 * WIDTH}x${2 * HEIGHT}`,
  "--quality",
  "final",
);
const tiles = await Promise.all(
  FRAMES.map((frame) => sharp(`out/strip/${frame}.png`).resize(WIDTH).toBuffer()),
);
await sharp(tiles, { join: { across: ACROSS, shim: GAP } })
  .jpeg({ quality: 88, mozjpeg: true, chromaSubsampling: "4:4:4" })
  .toFile("docs/gallery/second-sun.jpg");

run(
  "sheet",
  "docs/gallery/looks.json",
  "--every",
  "1",
  "--columns",
  "2",
  "--size",
  "720x405",
  "--quality",
  "final",
  "-o",
  "docs/gallery/looks.jpg",
);
