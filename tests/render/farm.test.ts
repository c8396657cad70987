import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { findBrowser } from "../../src/server/find-browser.js";
import { words } from "../support/command.js";
import {
  decode,
  ffmpeg,
  makeFilm,
  probe,
  serveFrameHook,
  range,
  sceneWith,
  SMALL,
  start,
  timesOf,
} from "./support.js";

/** A Redis of the test's own. */
async function startRedis(wanted = 0) {
  const finder = createServer().listen(wanted, "127.0.0.1");
  await once(finder, "listening");
  const { port } = finder.address();
  await once(finder.close(), "close");
  const server = start("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", ""]);
  await server.until(/Ready to accept/);
  return { redis: `redis://127.0.0.1:${port}`, server, port };
}

async function startWorker(film, redis, ...args) {
  const worker = film.run(["worker", "--redis", redis, ...args]);
  await worker.until(/is ready/);
  return worker;
}

const submitTwoFrames = (film, redis) =>
  film.run([...words("render -o f/#.png --frames 0-1"), "--redis", redis, ...SMALL]);

test("a worker is killed in the middle of a chunk, and the frames are still a serial render's", async () => {
  const { redis } = await startRedis();
  let firstWorker;
  const ask = await serveFrameHook(async (frame) => {
    if (frame === 4 && firstWorker) {
      firstWorker.child.kill("SIGKILL");
      await firstWorker.ended;
    }
  });
  const film = makeFilm(
    { duration: 3, audio: "a.wav" },
    { "scene.js": sceneWith(`async prepare(t) { ${ask}; }`) },
  );
  ffmpeg("-f", "lavfi", "-i", "sine=d=1", film.path("a.wav"));
  await film.render("serial/##.png");

  firstWorker = await startWorker(film, redis);
  const farmed = film.render("farm/##.png", { redis });
  await firstWorker.ended;
  expect(film.list("farm")).not.toContain("04.png");
  const secondWorker = await startWorker(film, redis);
  expect(await farmed).toMatchObject({ drawn: 72, complete: true });
  expect(film.bytesIn("farm")).toEqual(film.bytesIn("serial"));

  await film.render("a.mp4", { redis, frames: "20-29" });
  expect(decode(film.path("a.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(20, 30)));
  expect(probe(film.path("a.mp4"))[1].codec_name).toBe("aac");

  film.write("scene.js", sceneWith(`tick(t) { if (t > 0) throw new Error("no tide"); }`));
  await expect(film.render("b.mp4", { redis })).rejects.toThrow(
    /^Worker \d+ on .*Frame 1 failed: scene\.js:3:\d+: no tide/,
  );
  secondWorker.child.kill("SIGTERM");
  expect((await secondWorker.ended).code).toBe(0);
});

test("a warm worker reads a changed asset afresh after the output's folder is deleted", async () => {
  const { redis } = await startRedis();
  const scene = `import { slate } from "./slate.js";
    const t = Number(await (await fetch("second.txt")).text());
    export default (context) => {
      const stage = slate(context);
      return { name: "held", tick: () => stage.tick(t) };
    };`;
  const film = makeFilm({}, { "scene.js": scene });
  await startWorker(film, redis);
  for (const second of [1, 2]) {
    rmSync(film.path("f"), { recursive: true, force: true });
    film.write("second.txt", String(second));
    await film.render("f/#.png", { redis, frames: "0" });
    expect(decode(film.path("f/0.png"))[0].ms).toBe(1000 * second);
  }
});

test("a worker with another renderer declines, and a shard on it is refused", async () => {
  const { redis } = await startRedis();
  const film = makeFilm();
  film.write(
    "other",
    `#!/bin/sh\nexec "${findBrowser()}" "$@" --use-angle=swiftshader --enable-unsafe-swiftshader`,
  );
  chmodSync(film.path("other"), 0o755);
  await startWorker(film, redis, "--browser", film.path("other"));
  const render = submitTwoFrames(film, redis);
  await render.until(/declines: its renderer is .*SwiftShader/);
  expect(film.list("f")).toEqual([]);
  await startWorker(film, redis);
  expect((await render.ended).code).toBe(0);
  expect(film.list("f")).toEqual(["0.png", "1.png"]);

  await expect(
    film.render("f/#.png", { frames: "0-1", shard: "1/2", browser: film.path("other") }),
  ).rejects.toThrow(/Other shards drew/);
  expect((await film.render("f/#.png", { frames: "0", browser: film.path("other") })).backend).toBe(
    "SwiftShader",
  );
  expect(film.notes[0]).toMatch("The renderer changed");
  expect(film.list("f")).toEqual(["0.png"]);
});

test("a worker declines whatever lies outside its root", async () => {
  const { redis } = await startRedis();
  const film = makeFilm(
    {},
    { "../outside/act.json": "{}", "../outside/tide.js": "console.log(1);" },
  );
  mkdirSync(film.path("../outside/frames"));
  symlinkSync(film.path("../outside/frames"), film.path("link"));
  await startWorker(film, redis);
  async function refusal(output) {
    const stop = new AbortController();
    function onEvent(event) {
      if (event.message?.includes("declines")) {
        stop.abort(new Error(event.message));
      }
    }
    return film.render(output, { redis, frames: "0", signal: stop.signal, onEvent }).then(
      () => "drawn",
      (error) => error.message,
    );
  }
  expect(await refusal("link/#.png")).toMatch(/link.#\.png is not under its root/);
  film.editTimeline({ acts: [{ name: "a", start: 0, file: "../outside/act.json" }] });
  expect(await refusal("f/#.png")).toMatch(/act\.json is not under its root/);
  ffmpeg("-f", "lavfi", "-i", "color=s=64x32", "-frames:v", "1", film.path("../outside/sky.png"));
  film.editTimeline({ skyboxes: { day: { source: "../outside/sky.png" } } });
  expect(await refusal("f/#.png")).toMatch(/sky\.png is not under its root/);
  film.editTimeline({});
  film.write("scene.js", `import "../outside/tide.js";\n${sceneWith()}`);
  expect(await refusal("f/#.png")).toMatch(/tide\.js is not under its root/);
  expect([...film.list("link"), ...film.list("f")]).toEqual([]);
});

test("a render outlasts a Redis that is started again with nothing in it", async () => {
  const { redis, server, port } = await startRedis();
  const film = makeFilm();
  const render = submitTwoFrames(film, redis);
  await render.until(/No worker has taken a step/);
  server.child.kill("SIGKILL");
  await server.ended;
  await startRedis(port);
  await startWorker(film, redis);
  expect((await render.ended).code).toBe(0);
  expect(film.list("f")).toEqual(["0.png", "1.png"]);
});

test("a Redis that is not there is named at once, without its password", async () => {
  const { redis, server } = await startRedis();
  server.child.kill();
  await server.ended;
  const film = makeFilm();
  const { code, stderr } = await film.run([
    "render",
    "--redis",
    redis.replace("//", "//:hush@"),
    ...SMALL,
  ]).ended;
  expect(stderr).toMatch(/Redis at 127\.0\.0\.1:\d+ cannot be reached/);
  expect(stderr).not.toContain("hush");
  expect([code, existsSync(film.path("film.mp4"))]).toEqual([1, false]);
});
