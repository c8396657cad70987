// Finding one map's sky among a whole game's archives, from a new process to its exit.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { median } from "../measure.js";

/** Where Debian's openarena-data and its companions put their PK3s. */
const GAME = process.env.OPENARENA ?? "/usr/share/games/openarena/baseoa";
/** A module that makes Node print its peak memory in kilobytes as it exits. */
const PRINT_PEAK_KB =
  "data:text/javascript," +
  "process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
const MOST_OUTPUT_BYTES = 2 ** 26;

function runInfo(root, ...options) {
  const command = [`${root}dist/cli.js`, "skybox", "info", GAME, "--json", ...options];
  const startMs = performance.now();
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    ["--import", PRINT_PEAK_KB, ...command],
    { encoding: "utf8", maxBuffer: MOST_OUTPUT_BYTES },
  );
  const ms = performance.now() - startMs;
  if (status !== 0) {
    throw new Error(stderr);
  }
  return { ms, megabytes: Number(stderr) / 1024, info: JSON.parse(stdout) };
}

export default function skyboxSuite({ root, quick, report }) {
  if (!existsSync(GAME)) {
    console.log(`  Not run: ${GAME} is missing.`);
    console.log("  Install openarena-data, or set OPENARENA to a folder of PK3s.");
    return;
  }
  const whole = runInfo(root);
  const withSky = whole.info.maps.filter(({ sky }) => sky !== null);
  const maps = quick ? withSky.slice(0, 2) : withSky;
  // A map is listed as "NAME in ARCHIVE".
  const runs = maps.map(({ map }) => runInfo(root, "--sky", map.replace(/ in .*/, "")));
  const times = runs.map(({ ms }) => ms);
  report({ work: `a map's sky, the median of ${maps.length}`, ours: median(times) });
  report({ work: "a map's sky, the slowest", ours: Math.max(...times) });
  report({
    work: "a map's sky, the most memory of the whole process",
    ours: Math.max(...runs.map(({ megabytes }) => megabytes)),
    unit: "MB",
  });
  report({ work: `every sky, and all ${whole.info.maps.length} maps`, ours: whole.ms });
}
