import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeBackend, launchBrowser } from "../../src/server/browser.js";
import { longFilm } from "../long-film.js";
import { median } from "../measure.js";

const FOREVER = { timeout: 0 };

/** Milliseconds until `work` resolves. */
async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Runs in the page: resolves at the next frame that the player finishes. */
const nextFrame = () =>
  new Promise((resolve) =>
    new MutationObserver(resolve).observe(document.querySelector(".monitor"), {
      attributeFilter: ["data-drawn"],
    }),
  );

/**
 * One visit, in a browser that is open but has never seen the player, so that no shader is in its
 * cache.
 */
async function visit(cli, timeline, viewport) {
  const { browser, page, backend } = await launchBrowser();
  await page.setViewportSize(viewport);
  const began = performance.now();
  const server = spawn(process.execPath, [cli, "play", timeline, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const since = async (selector) => (
    await page.waitForFunction((each) => document.querySelector(each), selector, FOREVER),
    performance.now() - began
  );
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const times = { "command to address": performance.now() - began };
    await page.goto(url, { waitUntil: "commit" });
    times["command to first picture"] = await since(".monitor[data-drawn], .fault:not([hidden])");
    const [fault] = await page.locator(".fault:not([hidden])").allInnerTexts();
    if (fault) {
      throw new Error(fault);
    }
    times["command to sharp picture"] = await since(".monitor[data-sharp=true]");
    for (const [work, act] of Object.entries({
      "key press to picture": () => page.keyboard.press("ArrowRight"),
      "save to picture": () => appendFileSync(timeline, "\n"),
    })) {
      await page.waitForTimeout(300);
      await since(".monitor[data-sharp=true]");
      const drawn = page.evaluate(nextFrame);
      await page.evaluate(() => {});
      times[work] = await timed(() => Promise.all([drawn, act()]));
    }
    return { times, backend };
  } finally {
    server.kill();
    await browser.close();
  }
}

export default async function playerSuite({ root, width, height, quick, report }) {
  const folder = mkdtempSync(join(tmpdir(), "sky-bench-"));
  const cli = `${root}dist/cli.js`;
  try {
    // The suite saves each timeline, so it works on copies.
    for (const name of ["timeline.json", "acts"]) {
      cpSync(root + name, join(folder, name), { recursive: true });
    }
    execFileSync(process.execPath, [cli, "init", join(folder, "new")], { stdio: "ignore" });
    writeFileSync(join(folder, "long.json"), JSON.stringify(longFilm()));
    const films = [
      ["the film", "timeline.json", quick ? 1 : 3],
      ["a new project", "new/timeline.json", 1],
      ["100,000 keys", "long.json", 1],
    ];
    for (const [name, path, runs] of films) {
      const visits = [];
      while (visits.length < runs) {
        visits.push(await visit(cli, join(folder, path), { width, height }));
      }
      if (name === "the film") {
        console.log(`  ${describeBackend(visits[0].backend)}, a window of ${width}x${height}`);
      }
      for (const work of Object.keys(visits[0].times)) {
        report({ work: `${name}: ${work}`, ours: median(visits.map(({ times }) => times[work])) });
      }
      // The driver keeps a cache of its own, which a first visit fills.
      if (runs > 1) {
        report({
          work: `${name}: command to first picture, first visit`,
          ours: visits[0].times["command to first picture"],
        });
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
