import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { render } from "sky-director/render";
import { CLI, folderWith, writeFiles, words } from "../support/command.js";

export const WIDTH = 128;
export const HEIGHT = 64;
const SLATE_BITS = 16;
export const SMALL = ["--size", `${WIDTH}x${HEIGHT}`, "--quality", "draft"];

export const PLAIN_LENS = { toneMapping: "none", bloom: { intensity: 0 } };

/**
 * A scene module: the slate, and a second stage whose members are `more`. `more` begins on line 3.
 */
export const sceneWith = (more = "") =>
  `import { slate } from "./slate.js";\nexport default (context) => [slate(context), { name: "more", tick() {},\n${more}\n}];`;

/** A project in a folder of its own, whose name has a space and an accent. */
export function makeFilm(written = {}, files = {}) {
  const folder = join(folderWith(), "été 1");
  const path = (name) => join(folder, name);
  const write = (name, content) => writeFiles(folder, { [name]: content });
  const editTimeline = (changes) =>
    write(
      "timeline.json",
      JSON.stringify({
        version: 1,
        fps: 24,
        duration: 1,
        scene: "scene.js",
        acts: [{ name: "only", start: 0, lens: PLAIN_LENS }],
        ...written,
        ...changes,
      }),
    );
  editTimeline({});
  copyFileSync(new URL("slate.js", import.meta.url), path("slate.js"));
  for (const [name, content] of Object.entries({ "scene.js": sceneWith(), ...files })) {
    write(name, content);
  }
  const notes = [];
  const list = (name) =>
    readdirSync(path(name))
      .filter((each) => !each.startsWith("."))
      .sort();
  return {
    folder,
    path,
    write,
    editTimeline,
    notes,
    list,
    bytesIn: (name) =>
      list(name).map((each) => readFileSync(join(path(name), each)).toString("base64")),
    render: (output, { onEvent, ...options } = {}) =>
      render({
        timeline: path("timeline.json"),
        output: path(output),
        size: `${WIDTH}x${HEIGHT}`,
        quality: "draft",
        ...options,
        onEvent(event) {
          if (event.type === "note") {
            notes.push(event.message);
          }
          onEvent?.(event);
        },
      }),
    run: (args, options) => start(process.execPath, [CLI, ...args], { cwd: folder, ...options }),
  };
}

/**
 * Starts a program. `until` waits for a line of its output, and `ended` gives its status and all
 * that it printed.
 */
export function start(program, args, options) {
  const child = spawn(program, args, options);
  onTestFinished(() => child.kill("SIGKILL"));
  const printed = { stdout: "", stderr: "" };
  const watchers = new Set();
  for (const stream of ["stdout", "stderr"]) {
    createInterface(child[stream]).on("line", (line) => {
      printed[stream] += `${line}\n`;
      for (const watcher of watchers) {
        watcher();
      }
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...printed }));
  const until = (pattern) =>
    new Promise((resolve, reject) => {
      const check = () => {
        if (pattern.test(printed.stdout + printed.stderr)) {
          resolve();
        }
      };
      watchers.add(check);
      check();
      void ended.then(() => reject(new Error(`It ended before ${pattern}:\n${printed.stderr}`)));
    });
  return { child, ended, until, printed };
}

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/**
 * Lets a scene call `answer` with its frame's number, through a server on loopback, whose state
 * outlasts a browser. Returns an expression for the scene's code, which is true if `answer` gave
 * true. It posts, because a render watches what a scene gets, and asks for it again.
 */
export async function serveFrameHook(answer) {
  const server = createServer(async (request, response) => {
    const frame = Number(request.url.slice(1));
    response.setHeader("access-control-allow-origin", "*");
    response.end(String(await answer(frame)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `"http://127.0.0.1:${server.address().port}/" + Math.round(t * 24)`;
  return `(await (await fetch(${url}, { method: "POST" })).text()) === "true"`;
}

export const ffmpeg = (...args) =>
  execFileSync("ffmpeg", ["-v", "error", "-xerror", ...args], { maxBuffer: 2 ** 30 });

export const probe = (file) =>
  JSON.parse(
    execFileSync(
      "ffprobe",
      ["-v", "error", "-count_frames", "-show_streams", "-of", "json", file],
      { encoding: "utf8" },
    ),
  ).streams;

/**
 * Each frame as ffmpeg decodes it: `at(x, y)` is RGBA from the top left, and `ms` is the slate's
 * time.
 */
export function decode(file, { width = WIDTH, height = HEIGHT } = {}) {
  const bytes = ffmpeg(
    "-i",
    file,
    ...words(
      "-fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -",
    ),
  );
  return Array.from({ length: bytes.length / (width * height * 4) }, (_, frame) => {
    function at(x, y) {
      const pixel = (frame * height + Math.floor(y)) * width + Math.floor(x);
      return [...bytes.subarray(4 * pixel, 4 * pixel + 4)];
    }
    // The slate's stripes lie in the bottom quarter, with the lowest bit on the left.
    const isLit = (bit) => at(((bit + 0.5) * width) / SLATE_BITS, height * 0.875)[1] > 127;
    const litBits = range(0, SLATE_BITS).filter(isLit);
    const ms = litBits.reduce((sum, bit) => sum + 2 ** bit, 0);
    return { at, ms };
  });
}

export const range = (first, end) => Array.from({ length: end - first }, (_, i) => first + i);

/** What the slate shows on these frames. */
export const timesOf = (frames, fps = 24) =>
  frames.map((frame) => Math.round((frame / fps) * 1000));
