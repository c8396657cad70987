import { chmodSync, existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findBrowser } from "../../src/server/find-browser.js";
import { decode, makeFilm, serveFrameHook, range, sceneWith, SMALL, timesOf } from "./support.js";

/** A film that runs `code` at frame 3, the first `times` that it gets there. */
async function faultyFilm(code, times) {
  const ask = await serveFrameHook((frame) => frame === 3 && times-- > 0);
  return makeFilm({}, { "scene.js": sceneWith(`async prepare(t) { if (${ask}) { ${code} } }`) });
}

const LOSE_CONTEXT = `context.renderer.getContext().getExtension("WEBGL_lose_context").loseContext();`;

test("a lost context is retried, and no frame repeats the one before", async () => {
  const film = await faultyFilm(LOSE_CONTEXT, 1);
  await film.render("a.mp4", { frames: "0-5" });
  expect(film.notes).toEqual([
    "Frame 3 failed: the WebGL context was lost. Trying again in a new browser.",
  ]);
  expect(decode(film.path("a.mp4")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 6)));
});

test("a frame that always fails is reported with its number, and those before it are kept", async () => {
  const film = await faultyFilm(LOSE_CONTEXT, Infinity);
  await expect(film.render("f/#.png", { frames: "0-5" })).rejects.toThrow(
    "Frame 3 failed 3 times: the WebGL context was lost",
  );
  expect(film.list("f")).toEqual(["0.png", "1.png", "2.png"]);
});

test("a hung frame is retried", async () => {
  const film = await faultyFilm("for (;;);", 1);
  await film.render("f/#.png", { frames: "2-4", timeout: 8 });
  expect(film.notes).toContainEqual(
    expect.stringMatching(/^Frame 3 failed: it was not done after 8 s/),
  );
  expect(film.list("f").map((name) => decode(film.path(`f/${name}`))[0].ms)).toEqual(
    timesOf([2, 3, 4]),
  );
});

test("a browser that dies is replaced", async () => {
  let isKilled = false;
  const ask = await serveFrameHook((frame) => {
    if (frame !== 3 || isKilled) {
      return false;
    }
    isKilled = true;
    process.kill(Number(readFileSync(film.path("pid"), "utf8")), "SIGKILL");
    return true;
  });
  const film = makeFilm(
    {},
    { "scene.js": sceneWith(`async prepare(t) { if (${ask}) await new Promise(() => {}); }`) },
  );
  film.write("browser", `#!/bin/sh\necho $$ > "${film.path("pid")}"\nexec "${findBrowser()}" "$@"`);
  chmodSync(film.path("browser"), 0o755);
  await film.render("a.mov", { frames: "0-5", browser: film.path("browser") });
  expect(film.notes).toContainEqual(expect.stringMatching(/^Frame 3 failed: the browser stopped/));
  expect(decode(film.path("a.mov")).map((frame) => frame.ms)).toEqual(timesOf(range(0, 6)));
});

test.each([
  [
    "throws on a frame",
    sceneWith(`tick(t) { if (t > 0.05) context.tide.height = 1; }`),
    /^Frame 2 failed: scene\.js:3:\d+: Cannot set properties of undefined/m,
  ],
  [
    "throws where nothing awaits it",
    sceneWith(`prepare: () => new Promise(() => setTimeout(() => { throw new Error("late"); }))`),
    /^Frame 0 failed: scene\.js:3:\d+: late/m,
  ],
  [
    "is not JavaScript",
    "export default () => {\n  const = 1;\n};",
    /^scene\.js:2:9: Expected identifier/m,
  ],
  ["has no default export", "export const tide = 1;", /scene\.js has no default export/],
  [
    "has a bad shader",
    `import * as THREE from "three";
    const material = new THREE.ShaderMaterial({ fragmentShader: "void main() { oops; }" });
    export default ({ scene }) => {
      scene.add(new THREE.Mesh(new THREE.BoxGeometry(), material));
    };`,
    /A shader does not compile.*void main\(\) \{ oops; \}/s,
  ],
])("a scene that %s is named, with no retry and no stack", async (_fault, scene, message) => {
  const film = makeFilm({}, { "scene.js": scene });
  const { code, stderr } = await film.run(["render", "-o", "a.mp4", ...SMALL]).ended;
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/Trying again|^\s+at /m);
  expect(code).toBe(1);
});

test("with no browser, one line says what to do", async () => {
  const film = makeFilm();
  const without = await film.run(["render", "timeline.json"], {
    env: {
      PATH: film.folder,
      HOME: film.folder,
      CHROME_PATH: process.platform === "linux" ? "" : "gone",
    },
  }).ended;
  expect(without).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^[^\n]*no browser[^\n]*CHROME_PATH[^\n]*\n$/i),
  });
  expect(existsSync(film.path(".sky-director"))).toBe(false);
  await expect(film.render("a.mp4", { browser: process.execPath })).rejects.toThrow(
    /^The browser at .* cannot draw: [^\n]*$/,
  );
});
