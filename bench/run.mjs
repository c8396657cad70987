import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError } from "commander";
import { runInPage } from "./in-page.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
/** suites/NAME.page.js runs in the browser, and suites/NAME.node.js here. */
const SUITES = readdirSync(`${root}bench/suites`).flatMap((file) => {
  const [, name, place] = /^(.+)\.(page|node)\.js$/.exec(file) ?? [];
  return name ? [{ name, place, file }] : [];
});
const NAMES = [...new Set(SUITES.map(({ name }) => name))];

function parseSize(text) {
  const [, width, height] = /^(\d+)x(\d+)$/.exec(text) ?? [];
  if (!width) {
    throw new InvalidArgumentError("Write it as 1920x1080.");
  }
  return { width: Number(width), height: Number(height) };
}

const program = new Command("npm run bench --")
  .argument("[suites...]", `any of ${NAMES.join(", ")}; default: all`)
  .option("--size <WxH>", "the frame's size", parseSize, { width: 1920, height: 1080 })
  .option("--quick", "do a little of each job, to see that it runs")
  .option("--only-build", "install the peers and bundle the suites into bench/build")
  .option("--no-build", "run bench/build as it is, on a machine with no network")
  .parse();
const { size, quick = false, onlyBuild, build } = program.opts();
for (const name of program.args) {
  if (!NAMES.includes(name)) {
    program.error(`There is no suite "${name}". Choose from ${NAMES.join(", ")}.`);
  }
}
const chosen = SUITES.filter(
  ({ name }) => program.args.length === 0 || program.args.includes(name),
);

const WORK_COLUMNS = 66;
const FIGURE_COLUMNS = 15;

const round = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const figure = (value, unit) => `${round(value)} ${unit}`.padStart(FIGURE_COLUMNS);

/** Prints one line: our figure, and the peer's if there is a peer. */
function report({ work, ours, peer, against, unit = "ms" }) {
  let line = `  ${work.padEnd(WORK_COLUMNS)}${figure(ours, unit)}`;
  if (peer !== undefined) {
    line += `${figure(peer, unit)}  ${against}`;
  }
  // Decibels are logarithms, so their ratio means nothing.
  if (peer !== undefined && unit !== "dB") {
    line += `: ${round(peer / ours)}x ours`;
  }
  console.log(line);
}

async function runSuite({ name, place, file }) {
  console.log(`\n${name}${quick ? " (quick: not figures to quote)" : ""}`);
  console.log(
    `  ${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`,
  );
  try {
    if (place === "page") {
      await runInPage(root, file, { ...size, quick }, report);
    } else {
      const { default: suite } = await import(`./build/${file}`);
      await suite({ ...size, quick, root, report });
    }
  } catch (error) {
    console.error(`  ${name} failed: ${error.stack}`);
    process.exitCode = 1;
  }
}

if (build) {
  const { bundle } = await import("./bundle.mjs");
  await bundle(root, chosen);
}
if (!onlyBuild) {
  for (const suite of chosen) {
    await runSuite(suite);
  }
}
