import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { render } from "sky-director/render";
import { CLI, folderWith, writeFiles } from "../support/command.js";

export const [WIDTH, HEIGHT] = [128, 64];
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
  const retime = (changes) =>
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
  retime({});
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
    retime,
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
  const said = { stdout: "", stderr: "" };
  const watchers = new Set();
  for (const stream of ["stdout", "stderr"]) {
    createInterface(child[stream]).on("line", (line) => {
      said[stream] += `${line}\n`;
      for (const watcher of watchers) {
        watcher();
      }
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...said }));
  const until = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(said.stdout + said.stderr) && resolve();
      watchers.add(look);
      look();
      void ended.then(() => reject(new Error(`It ended before ${pattern}:\n${said.stderr}`)));
    });
  return { child, ended, until, said };
}

export const jsonLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/**
 * A server on loopback, which a scene can ask whether to misbehave: its memory outlasts a browser.
 */
export async function prompter(answer) {
  const server = createServer(async (request, response) =>
    response
      .setHeader("access-control-allow-origin", "*")
      .end(String(await answer(Number(request.url.slice(1))))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `(await (await fetch("http://127.0.0.1:${server.address().port}/" + Math.round(t * 24))).text()) === "true"`;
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
    "-fps_mode",
    "passthrough",
    "-sws_flags",
    "accurate_rnd+full_chroma_int",
    "-f",
    "rawvideo",
    "-pix_fmt",
    "rgba",
    "-",
  );
  return Array.from({ length: bytes.length / (width * height * 4) }, (_, frame) => {
    const at = (x, y) =>
      [0, 1, 2, 3].map(
        (c) => bytes[((frame * height + Math.floor(y)) * width + Math.floor(x)) * 4 + c],
      );
    const ms = range(0, 16).reduce(
      (sum, bit) => sum + (at(((bit + 0.5) * width) / 16, height * 0.875)[1] > 127 ? 2 ** bit : 0),
      0,
    );
    return { at, ms };
  });
}

export const range = (first, end) => Array.from({ length: end - first }, (_, i) => first + i);

/** What the slate shows on these frames. */
export const timesOf = (frames, fps = 24) =>
  frames.map((frame) => Math.round((frame / fps) * 1000));
