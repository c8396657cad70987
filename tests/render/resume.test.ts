import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findBrowser } from "../../src/server/find-browser.js";
import { CLI, words } from "../support/command.js";
import {
  decode,
  jsonLines,
  makeFilm,
  serveFrameHook,
  range,
  sceneWith,
  SMALL,
  start,
  timesOf,
} from "./support.js";

/** A film that stands still at one frame until `go` is called. */
async function pausingFilm(frame, written) {
  let onReached;
  let go;
  const reached = new Promise((resolve) => (onReached = resolve));
  const released = new Promise((resolve) => (go = resolve));
  const ask = await serveFrameHook(async (current) => {
    if (current === frame) {
      onReached();
      await released;
    }
  });
  return {
    reached,
    go,
    ...makeFilm(written, { "scene.js": sceneWith(`async prepare(t) { ${ask}; }`) }),
  };
}

test.each(["SIGINT", "SIGKILL"])(
  "after %s a video carries on from its last whole chunk",
  async (signal) => {
    const film = await pausingFilm(14);
    const command = [...words("render -o out/a.mp4 --chunk 6 --workers 1 --json"), ...SMALL];
    const first = film.run(command);
    await film.reached;
    first.child.kill(signal);
    expect((await first.ended).code).toBe(signal === "SIGINT" ? 130 : null);
    expect(film.list("out")).toEqual([]);

    film.go();
    const events = jsonLines((await film.run(command).ended).stdout).filter(
      (event) => event.type !== "note",
    );
    expect(events[0]).toMatchObject({ type: "start", frames: 24, done: 12 });
    expect(events[1]).toEqual({
      type: "progress",
      frame: 12,
      done: 13,
      frames: 24,
      framesPerSecond: expect.any(Number),
      secondsLeft: expect.any(Number),
    });
    expect(events.at(-1)).toMatchObject({ type: "done", drawn: 12, complete: true });
    expect(decode(film.path("out/a.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 24)));
    expect(
      readdirSync(film.path("out/.sky-director/a.mp4"))
        .map((name) => name.split(".")[1])
        .sort(),
    ).toEqual(["json", "ledger"]);
  },
);

test("a full disk leaves no half-written file, and the same command carries on", async () => {
  const film = makeFilm({ duration: 2 });
  const command = ["render", "-o", "out/a.mov", "--chunk", "4", ...SMALL];
  // The limit on a file's size stands in for the disk. It is lifted for the browser, and lets the
  // segments through but not the whole.
  film.write("browser", `#!/bin/bash\nulimit -S -f unlimited\nexec "${findBrowser()}" "$@"`);
  chmodSync(film.path("browser"), 0o755);
  const full = await start(
    "bash",
    [
      "-c",
      `ulimit -S -f 16; exec "$@"`,
      "-",
      process.execPath,
      CLI,
      ...command,
      "--browser",
      film.path("browser"),
    ],
    { cwd: film.folder },
  ).ended;
  expect(full).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/a\.mov cannot be written: .*Make room/),
  });
  expect(film.list("out")).toEqual([]);
  expect((await film.run(command).ended).stdout).toMatch(/0 frames drawn/);
  expect(decode(film.path("out/a.mov"))).toHaveLength(48);
});

test("only missing frames are drawn, and a file that is not as a render left it needs force", async () => {
  const film = makeFilm();
  await film.render("f/##.png", { frames: "0-3" });
  const whole = film.bytesIn("f");
  rmSync(film.path("f/01.png"));
  film.write("f/02.png", "retouched");
  await expect(film.render("f/##.png", { frames: "0-3" })).rejects.toThrow(
    /02\.png exists.*--force/,
  );
  expect(film.list("f")).toEqual(["00.png", "02.png", "03.png"]);
  expect(readFileSync(film.path("f/02.png"), "utf8")).toBe("retouched");
  expect(await film.render("f/##.png", { frames: "0-3", force: true })).toMatchObject({
    frames: 4,
    drawn: 2,
  });
  expect(film.bytesIn("f")).toEqual(whole);
});

test("the state folder keeps the names and fields that earlier releases wrote", async () => {
  const film = await pausingFilm(2);
  const rendering = film.render("a.mp4", { frames: "0-3", chunk: 2, workers: 1 });
  await film.reached;
  const state = film.path(".sky-director/a.mp4");
  function readState(suffix) {
    const name = readdirSync(state).find((each) => each.endsWith(suffix));
    return readFileSync(join(state, name), "utf8");
  }
  const hash = expect.stringMatching(/^[\da-f]{24}$/);
  const plan = JSON.parse(readState("plan.json"));
  const lease = JSON.parse(readState(".lease"));
  const segment = readState(".piece");
  film.go();
  await rendering;

  const print = { timeline: hash, scene: hash, settings: hash, renderer: expect.any(String) };
  const origin = {
    command: "render",
    project: "timeline.json",
    size: "128x64",
    range: "--frames 0-3",
  };
  expect(plan).toEqual({ version: 2, id: hash, print });
  expect(lease).toEqual({ host: hostname(), pid: process.pid, terms: hash });
  expect(segment).not.toBe("");
  expect(jsonLines(readState(".ledger"))).toEqual([
    { id: plan.id, holds: hash, file: "a.mp4", hash, origin },
  ]);
});

test("a finished video is left alone, and replaced by another range with force", async () => {
  const film = makeFilm();
  await film.render("a.webm", { frames: "0-3" });
  const writtenMs = statSync(film.path("a.webm")).mtimeMs;
  expect((await film.render("a.webm", { frames: "0-3" })).drawn).toBe(0);
  expect(statSync(film.path("a.webm")).mtimeMs).toBe(writtenMs);
  await film.render("a.webm", { frames: "2-3", force: true });
  expect(decode(film.path("a.webm")).map((frame) => frame.ms)).toEqual(timesOf([2, 3]));
});

test("frames from before a change leave the sequence, and are kept until they are drawn again", async () => {
  const film = makeFilm(
    {},
    { "scene.js": sceneWith(`prepare: () => fetch("tide.txt")`), "tide.txt": "low" },
  );
  const changes = {
    "An asset": () => film.write("tide.txt", "high"),
    "The timeline": () => film.editTimeline({ seed: 2 }),
    "The scene": () =>
      film.write("slate.js", readFileSync(film.path("slate.js"), "utf8").replace("0.02", "0.03")),
    "The settings": () => ({ samples: 2 }),
  };
  await film.render("f/#.png", { frames: "0-1" });
  for (const [cause, change] of Object.entries(changes)) {
    expect((await film.render("f/#.png", { frames: "0", ...change() })).drawn).toBe(1);
    expect(film.notes.splice(0)[0]).toMatch(`${cause} changed`);
    expect(film.list("f")).toEqual(["0.png"]);
    expect(film.list("f/.sky-director/#.png/previous")).toEqual(["1.png"]);
  }
});

test("an asset that changes under a running render stops it", async () => {
  const ask = await serveFrameHook((frame) => {
    if (frame === 2) {
      film.write("tide.txt", "high");
    }
  });
  const film = makeFilm(
    {},
    {
      "scene.js": sceneWith(`async prepare(t) { ${ask}; await fetch("tide.txt"); }`),
      "tide.txt": "low",
    },
  );
  await expect(film.render("f/#.png", { frames: "0-3" })).rejects.toThrow(
    /tide\.txt changed during the render/,
  );
  expect(film.list("f")).toEqual(["0.png", "1.png"]);
});

test("a second render may share a folder, but not an output", async () => {
  const film = await pausingFilm(1);
  const first = film.render("f/a#.png", { frames: "0-1" });
  await film.reached;
  await expect(film.render("f/a#.png", { frames: "0", samples: 2 })).rejects.toThrow(
    /Another render is writing/,
  );
  await film.render("f/b#.png", { frames: "0" });
  film.go();
  await first;
  expect(film.list("f")).toEqual(["a0.png", "a1.png", "b0.png"]);
});

test("shards, side by side or in turn, make what one render makes", async () => {
  const film = makeFilm();
  await film.render("one/#.png", { frames: "0-5" });
  const shares = await Promise.all(
    ["1/2", "2/2"].map((shard) => film.render("two/#.png", { frames: "0-5", shard })),
  );
  expect(shares.map((share) => share.drawn)).toEqual([3, 3]);
  expect(film.list("two")).toHaveLength(6);
  expect(film.bytesIn("two")).toEqual(film.bytesIn("one"));

  expect((await film.render("v/a.mp4", { chunk: 6, shard: "2/2" })).complete).toBe(false);
  expect(film.list("v")).toEqual([]);
  expect((await film.render("v/a.mp4", { chunk: 6, shard: "1/2" })).complete).toBe(true);
  expect(decode(film.path("v/a.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 24)));
});

test("a read-only folder is refused before any drawing", async () => {
  const film = makeFilm();
  chmodSync(dirname(film.folder), 0o755);
  film.write("locked/keep", "");
  chmodSync(film.path("locked"), 0o555);
  // root may write anywhere, so it becomes nobody once the program is loaded. The first render only
  // loads it, and is refused for its size.
  const script = `const { render } = await import(${JSON.stringify(CLI.replace("cli.js", "render.js"))});
    const options = { output: "locked/a.mp4", timeline: "timeline.json" };
    await render({ ...options, size: "1x1" }).catch((error) => console.log(error.name));
    if (process.getuid() === 0) process.seteuid(65534);
    await render(options).catch((error) => console.log(error.message));`;
  const { stdout } = await start(process.execPath, ["--input-type=module", "-e", script], {
    cwd: film.folder,
  }).ended;
  chmodSync(film.path("locked"), 0o755);
  expect(stdout).toBe("RangeError\nlocked/a.mp4 cannot be written: permission is denied.\n");
});
