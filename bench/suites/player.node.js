// How long the player takes to show a picture: after its command, a key press and a save.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeDriver, launchBrowser } from "../browser.js";
import { runCommand } from "../command.js";
import { median, timeOnce } from "../measure.js";
import { inScratchFolder } from "../scratch.js";
import { longFilm } from "../timelines.js";

const DRAWN = ".monitor[data-drawn]";
const SHARP = ".monitor[data-sharp=true]";
const FAULT = ".fault:not([hidden])";
/** Long enough for the player to begin on whatever the last action left it to do. */
const PAUSE_MS = 300;
const FIRST_PICTURE = "command to first picture";

const waitFor = (page, selector) =>
  page.waitForFunction((each) => document.querySelector(each), selector, { timeout: 0 });

/** Runs in the page: resolves at the next frame that the player finishes. */
function nextFrame() {
  return new Promise((resolve) => {
    const monitor = document.querySelector(".monitor");
    new MutationObserver(resolve).observe(monitor, { attributeFilter: ["data-drawn"] });
  });
}

/** Milliseconds from `action`, taken while the player is at rest, to the next picture. */
async function timeResponse(page, action) {
  await page.waitForTimeout(PAUSE_MS);
  await waitFor(page, SHARP);
  const drawn = page.evaluate(nextFrame);
  // Calls reach the page in order, so once this one returns the observer is in place.
  await page.evaluate(() => {});
  return timeOnce(() => Promise.all([drawn, action()]));
}

/** One visit, in a browser that is already open but has none of the player's shaders cached. */
async function visit(root, timeline, viewport) {
  const { browser, page, backend } = await launchBrowser();
  await page.setViewportSize(viewport);
  const command = [`${root}dist/cli.js`, "play", timeline, "--port", "0", "--no-open"];
  const startMs = performance.now();
  const server = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "ignore"] });
  const times = {};
  try {
    const url = String(await once(server.stdout, "data")).trim();
    times["command to address"] = performance.now() - startMs;

    await page.goto(url, { waitUntil: "commit" });
    await waitFor(page, `${DRAWN}, ${FAULT}`);
    times[FIRST_PICTURE] = performance.now() - startMs;
    const [fault] = await page.locator(FAULT).allInnerTexts();
    if (fault) {
      throw new Error(fault);
    }

    await waitFor(page, SHARP);
    times["command to sharp picture"] = performance.now() - startMs;
    times["key press to picture"] = await timeResponse(page, () =>
      page.keyboard.press("ArrowRight"),
    );
    times["save to picture"] = await timeResponse(page, () => appendFileSync(timeline, "\n"));
    return { times, backend };
  } finally {
    server.kill();
    await browser.close();
  }
}

async function timePlayer({ root, width, height, report }, name, timeline, visitCount) {
  const visits = [];
  while (visits.length < visitCount) {
    visits.push(await visit(root, timeline, { width, height }));
  }
  const [first] = visits;
  console.log(`  ${describeDriver(first.backend)}, a window of ${width}x${height}`);
  for (const work of Object.keys(first.times)) {
    report({ work: `${name}: ${work}`, ours: median(visits.map(({ times }) => times[work])) });
  }
  // The driver keeps a cache of its own, which a first visit fills.
  if (visitCount > 1) {
    report({ work: `${name}: ${FIRST_PICTURE}, first visit`, ours: first.times[FIRST_PICTURE] });
  }
}

export default async function playerSuite(bench) {
  const { root, quick } = bench;
  await inScratchFolder(async (folder) => {
    // The suite saves each timeline, so it works on copies.
    for (const name of ["timeline.json", "acts"]) {
      cpSync(root + name, join(folder, name), { recursive: true });
    }
    runCommand(root, folder, ["init", "new"]);
    writeFileSync(join(folder, "long.json"), JSON.stringify(longFilm()));

    await timePlayer(bench, "the film", join(folder, "timeline.json"), quick ? 1 : 3);
    await timePlayer(bench, "a new project", join(folder, "new/timeline.json"), 1);
    await timePlayer(bench, "100,000 keys", join(folder, "long.json"), 1);
  });
}
