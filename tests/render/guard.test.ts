import { once } from "node:events";
import { cpSync, readFileSync, renameSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { render } from "sky-director/render";
import { folderWith, words } from "../support/command.js";
import { decode, makeFilm, probe, range, sceneWith, SMALL, timesOf } from "./support.js";

const FOUR_FRAMES = { duration: 4 / 24 };

test("a video is replaced only by its own project, size and frames, however the film is edited", async () => {
  const film = makeFilm(FOUR_FRAMES);
  await film.render("a.mp4");
  const finished = readFileSync(film.path("a.mp4"));
  await expect(
    film.render("a.mp4", { timeline: makeFilm().path("timeline.json"), size: "32x18", at: 0.5 }),
  ).rejects.toThrow(
    /timeline\.json, not from .*128x64, not 32x18, and holds the whole film, not --at 0\.5.*--force/,
  );
  await expect(film.render("a.mp4", { at: 0.1 })).rejects.toThrow(/holds the whole film, not/);
  expect(readFileSync(film.path("a.mp4"))).toEqual(finished);

  film.editTimeline({ duration: 6 / 24 });
  await film.render("a.mp4");
  expect(decode(film.path("a.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 6)));
});

test("a sequence keeps its frames from another size, and gets them back when an edit is undone", async () => {
  const film = makeFilm(FOUR_FRAMES);
  await film.render("f/#.png", { frames: "0-2" });
  const finished = film.bytesIn("f");
  await expect(film.render("f/#.png", { frames: "3", size: "32x18" })).rejects.toThrow(
    /0\.png is 128x64, not 32x18\. It is one of 3 files/,
  );
  expect(film.bytesIn("f")).toEqual(finished);

  // A shard leaves its render unfinished, so both films then have a frame 0.
  film.editTimeline({ fps: 12 });
  await film.render("f/#.png", { frames: "0-1", shard: "1/2" });
  expect(film.list("f")).toEqual(["0.png"]);
  film.editTimeline({});
  expect((await film.render("f/#.png", { frames: "0-2" })).drawn).toBe(0);
  expect(film.bytesIn("f")).toEqual(finished);

  await film.render("f/#.png", { frames: "3", size: "32x18", force: true });
  expect((await film.render("f/#.png", { frames: "0-2", force: true })).drawn).toBe(0);
  expect(film.bytesIn("f")).toEqual(finished);
});

test("an unfinished video keeps its chunks through a render of other frames", async () => {
  const film = makeFilm(FOUR_FRAMES);
  await film.render("a.mp4", { chunk: 2, shard: "1/2" });
  await film.render("a.mp4", { frames: "0", size: "32x18" });
  expect((await film.render("a.mp4", { chunk: 2, force: true })).drawn).toBe(2);
  expect(decode(film.path("a.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 4)));
  expect(film.list(".sky-director/a.mp4")).toHaveLength(2);
});

test("two act files that change places are drawn again", async () => {
  const acts = ["a", "b"].map((name, i) => ({ name, start: i / 2, file: `${name}.json` }));
  const film = makeFilm({ acts }, { "a.json": `{ "key": { "elevation": 1 } }`, "b.json": "{}" });
  await film.render("f/a.png", { at: 0 });
  const before = film.bytesIn("f");
  renameSync(film.path("a.json"), film.path("c.json"));
  renameSync(film.path("b.json"), film.path("a.json"));
  renameSync(film.path("c.json"), film.path("b.json"));
  expect((await film.render("f/a.png", { at: 0 })).drawn).toBe(1);
  expect(film.bytesIn("f")).not.toEqual(before);
});

test("a file on another server is watched, between renders and during one", async () => {
  let tide = "low";
  const server = createServer((request, response) => {
    if (request.url === "/turn") {
      tide = "turned";
    }
    response.writeHead(200, { "access-control-allow-origin": "*", "cache-control": "no-store" });
    response.end(tide);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const scene = sceneWith(`async prepare(t) {
    if (t > 0.1) await fetch("${url}/turn", { method: "POST" });
    await (await fetch("${url}/tide.txt")).text();
  }`);
  const film = makeFilm(FOUR_FRAMES, { "scene.js": scene });
  await film.render("f/#.png", { frames: "0" });
  expect((await film.render("f/#.png", { frames: "0-1" })).drawn).toBe(1);
  tide = "high";
  await expect(film.render("f/#.png", { frames: "1-3" })).rejects.toThrow(
    `${url}/tide.txt changed during the render`,
  );
  expect(film.notes[0]).toMatch("An asset changed");
  expect(film.list("f")).toEqual(["1.png", "2.png"]);
});

test("folders that release 0.1 saved carry on with the same command, and are still guarded", async () => {
  const folder = folderWith();
  cpSync(new URL("release-0.1", import.meta.url), folder, { recursive: true });
  const renderTo = (name, options) =>
    render({
      timeline: folder,
      output: join(folder, name),
      size: "32x18",
      quality: "draft",
      ...options,
    });
  await expect(renderTo("a.mp4", { at: 0 })).rejects.toThrow(/by an earlier release/);
  await expect(renderTo("f/#.png", { size: "64x36" })).rejects.toThrow(/by an earlier release/);

  // Another build drew the frames that are there, so they are not mixed with this one's.
  const complete = { drawn: 6, complete: true };
  expect(await renderTo("f/#.png")).toMatchObject(complete);
  expect(await renderTo("a.mp4")).toMatchObject(complete);
  expect(await renderTo("b.mp4", { chunk: 3 })).toMatchObject(complete);
  expect(probe(join(folder, "b.mp4"))[0].nb_read_frames).toBe("6");
});

test("messages name the files that are written, and a rename refused for a moment is tried again", async () => {
  // As on Windows, while a virus scanner has each new file open.
  const busyDisk = `const fs = require("node:fs");
    const { rename } = fs;
    const refused = new Set();
    fs.rename = (from, to, done) => {
      if (refused.has(from)) return rename(from, to, done);
      refused.add(from);
      done(Object.assign(new Error("busy"), { code: "EPERM" }));
    };
    fs.promises.rename = require("node:util").promisify(fs.rename);`;
  const film = makeFilm({ duration: 2 }, { "busy.cjs": busyDisk });
  const env = { ...process.env, NODE_OPTIONS: "--require ./busy.cjs" };
  const run = (flags) =>
    film.run([...words(`render -o f/take#2.png ${flags}`), ...SMALL], { env }).ended;
  expect((await run("--at 1")).stdout).toMatch(/^f.take242\.png: 1 frame drawn/);
  expect((await run("--frames 23-24")).stdout).toMatch(/f.take232\.png to f.take242\.png/);
  expect(film.list("f")).toEqual(["take232.png", "take242.png"]);
});
