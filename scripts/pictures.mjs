// Draws the README's strip and the gallery of looks, from the built command line.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import sharp from "sharp";

const STRIP_FRAMES = [96, 348, 884, 1340, 1536, 1830];
const TILE_WIDTH = 640;
const TILE_HEIGHT = 360;
const TILES_ACROSS = 3;
const GAP_PIXELS = 6;

function run(command, timeline, options) {
  const args = ["dist/cli.js", command, timeline, "--force", ...Object.entries(options).flat()];
  execFileSync(process.execPath, args, { stdio: "inherit" });
}

// The frames are drawn at twice their size, and shrunk.
mkdirSync("out/strip", { recursive: true });
run("render", "timeline.json", {
  "-o": "out/strip/#.png",
  "--frames": STRIP_FRAMES.join(),
  "--size": `${2 * TILE_WIDTH}x${2 * TILE_HEIGHT}`,
  "--quality": "final",
});
const tiles = await Promise.all(
  STRIP_FRAMES.map((frame) => sharp(`out/strip/${frame}.png`).resize(TILE_WIDTH).toBuffer()),
);
await sharp(tiles, { join: { across: TILES_ACROSS, shim: GAP_PIXELS } })
  .jpeg({ quality: 88, mozjpeg: true, chromaSubsampling: "4:4:4" })
  .toFile("docs/gallery/second-sun.jpg");

run("sheet", "docs/gallery/looks.json", {
  "--every": "1",
  "--columns": "2",
  "--size": "720x405",
  "--quality": "final",
  "-o": "docs/gallery/looks.jpg",
});
