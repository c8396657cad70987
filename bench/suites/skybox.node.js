import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

/** Where Debian's openarena-data and its companions put their PK3s. */
const GAME = process.env.OPENARENA ?? "/usr/share/games/openarena/baseoa";
const PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

/** Finding one map's sky among a whole game's archives, from a new process to its exit. */
export default function skyboxSuite({ root, quick, report }) {
  if (!existsSync(GAME)) {
    return console.log(
      `  Not run: ${GAME} is missing. Install openarena-data, or set OPENARENA to a folder of PK3s.`,
    );
  }
  function run(...args) {
    const start = performance.now();
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      ["--import", PEAK, `${root}dist/cli.js`, "skybox", "info", GAME, "--json", ...args],
      { encoding: "utf8", maxBuffer: 2 ** 26 },
    );
    if (status !== 0) {
      throw new Error(stderr);
    }
    return {
      ms: performance.now() - start,
      megabytes: Number(stderr) / 1024,
      survey: JSON.parse(stdout),
    };
  }
  const all = run();
  const maps = all.survey.maps.filter(({ sky }) => sky !== null).slice(0, quick ? 2 : undefined);
  const runs = maps.map(({ map }) => run("--sky", map.replace(/ in .*/, "")));
  const times = runs.map(({ ms }) => ms).sort((a, b) => a - b);
  report({ work: `a map's sky, the median of ${maps.length}`, ours: times[times.length >> 1] });
  report({ work: "a map's sky, the slowest", ours: times.at(-1) });
  report({
    work: "a map's sky, the most memory of the whole process",
    ours: Math.max(...runs.map(({ megabytes }) => megabytes)),
    unit: "MB",
  });
  report({ work: `every sky, and all ${all.survey.maps.length} maps`, ours: all.ms });
}
