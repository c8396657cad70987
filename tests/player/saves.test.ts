import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../../src/server/browser.js";
import {
  compressedModel,
  cutShort,
  GREEN_KTX2,
  GREY_HDR,
  pictureOf,
  sceneDoing,
  SMALL_TIMELINE,
} from "../support/assets.js";
import { folderWith, ROOT, writeFiles } from "../support/command.js";
import { hueAt, startPlay, tone } from "./support.js";

const [RED, GREEN, BLUE] = await Promise.all(["#c00", "#0c0", "#00c"].map((c) => pictureOf(c)));
const lib = (name) => readFileSync(join(ROOT, "node_modules/three/examples/jsm/libs", name));
const WALL = 'box(textures.load("wall.png"));';

const folder = folderWith({
  "timeline.json": { ...SMALL_TIMELINE, audio: "tone.wav" },
  "scene.js": sceneDoing(WALL),
  "tone.wav": tone(2),
  "wall.png": RED,
  "short.png": cutShort(RED),
  "short.jpg": cutShort(await pictureOf("#c00", "jpeg")),
  // Its header promises 200 bytes.
  "short.glb": Buffer.from([...Buffer.from("glTF"), 2, 0, 0, 0, 200, 0, 0, 0]),
  "whole.hdr": GREY_HDR,
  "short.hdr": cutShort(GREY_HDR),
  "green.ktx2": GREEN_KTX2,
  "short.ktx2": cutShort(GREEN_KTX2, 0.97),
  "whole.gltf": compressedModel("green.ktx2"),
  "bare.gltf": compressedModel("gone.ktx2"),
  "short-wasm/basis_transcoder.js": lib("basis/basis_transcoder.js"),
  "short-wasm/basis_transcoder.wasm": cutShort(lib("basis/basis_transcoder.wasm")),
  "short-js/draco_wasm_wrapper.js": cutShort(lib("draco/draco_wasm_wrapper.js")),
  "short-js/draco_decoder.wasm": lib("draco/draco_decoder.wasm"),
  "logo.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0"/></svg>',
  "wrong.glsl": "void main() {\n  float level = 0.5;\n  gl_FragColor = vec4(level * levle);\n}",
});
let server, browser, page;

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 30 });
const boxHue = async () => hueAt(await page.locator("canvas").screenshot(), 0.5, 0.5);
const faultIn = async (tab) =>
  (await tab.locator(".fault:not([hidden]) pre").allInnerTexts()).join();
const fault = () => faultIn(page);
const saveScene = (...args) => writeFiles(folder, { "scene.js": sceneDoing(...args) });

beforeAll(async () => {
  [server, { browser, page }] = await Promise.all([
    startPlay(folder, "--port", "0"),
    launchBrowser(),
  ]);
  await page.setViewportSize({ width: 640, height: 480 });
  await page.goto(server.url);
  await page.waitForSelector(".monitor[data-drawn]", { timeout: 90_000 });
});

afterAll(async () => {
  server?.stop();
  await browser?.close();
});

test("a texture that is overwritten shows", async () => {
  await soon(boxHue).toBe("red");
  writeFiles(folder, { "wall.png": BLUE });
  await soon(boxHue).toBe("blue");
});

test("a file that the module loads at its top level is read again, cached or not", async () => {
  saveScene(
    "box(map);",
    'THREE.Cache.enabled = true; const map = await new THREE.TextureLoader().loadAsync("top.png");',
  );
  await soon(fault).toMatch(/^scene.js:1:\d+: "top.png" cannot be read: there is no such file/);
  writeFiles(folder, { "top.png": GREEN });
  await soon(boxHue).toBe("green");
  await soon(fault).toBe("");
  writeFiles(folder, { "top.png": RED });
  await soon(boxHue).toBe("red");
});

test("a sound that is overwritten plays", async () => {
  const seconds = () => page.locator("audio").evaluate((audio) => audio.duration);
  await soon(seconds).toBe(2);
  writeFiles(folder, { "tone.wav": tone(3) });
  await soon(seconds).toBe(3);
});

const missing = (name) => `"${name}" cannot be read: there is no such file`;
const damaged = (name) => `"${name}" cannot be read: it is damaged or cut short`;

test.each([
  ['box(textures.load("wal.png"));', missing("wal.png")],
  ['box(await textures.loadAsync("été.png"));', missing("été.png")],
  ['textures.loadAsync("unawaited.png").then(box);', missing("unawaited.png")],
  ['box(new THREE.TextureLoader(new THREE.LoadingManager()).load("own.png"));', missing("own.png")],
  [
    'new THREE.CubeTextureLoader().load([...Array(5).fill("wall.png"), "nz.png"]);',
    missing("nz.png"),
  ],
  ['box(textures.load("short.png"));', damaged("short.png")],
  ['box(textures.load("short.jpg", undefined, undefined, () => {}));', damaged("short.jpg")],
  ['box(new HDRLoader().load("short.hdr"));', damaged("short.hdr")],
  ['ktx2.load("short.ktx2", box);', damaged("short.ktx2")],
  ['await gltf.loadAsync("ship.glb");', missing("ship.glb")],
  ['gltf.load("short.glb", () => {});', damaged("short.glb")],
  ['await gltf.loadAsync("bare.gltf");', missing("gone.ktx2")],
  [
    'ktx2.setTranscoderPath("none/"); await gltf.loadAsync("whole.gltf");',
    '"none/basis_transcoder',
  ],
  [
    'ktx2.setTranscoderPath("short-wasm/").load("green.ktx2", box);',
    damaged("short-wasm/basis_transcoder.wasm"),
  ],
  [
    'draco.setDecoderPath("short-js/"); await gltf.loadAsync("whole.gltf");',
    damaged("short-js/draco_wasm_wrapper.js"),
  ],
  ['new Image().src = "short.png";', damaged("short.png")],
  [
    'await new Promise((onload, onerror) => Object.assign(new Image(), { onload, onerror, src: "own.jpg" }));',
    missing("own.jpg"),
  ],
  ['document.createElement("video").src = "clip.mp4";', missing("clip.mp4")],
  ['await (await fetch("notes.txt")).text();', missing("notes.txt")],
  ['textures.load("wall.png", () => inCallback());', "inCallback is not defined"],
  ["setTimeout(() => later(), 500);", "later is not defined"],
  ["scene.add(new THREE.Mesh(new THREE.BoxGeometry(), {}));", "A Mesh needs a material"],
  ["scene.add(new THREE.Points(new THREE.PointsMaterial()));", "A Points needs a geometry"],
  [
    'add(new THREE.ShaderMaterial({ fragmentShader: "void main() { gl_FragColor = rde; }" }));',
    "'rde' : undeclared",
  ],
])("%s shows its line and cause", async (body, cause) => {
  saveScene(body);
  await soon(fault).toContain(cause);
  expect(await fault()).toMatch(/^scene.js:3:/);
});

test.each([
  ['import { Mesh, Mehs } from "three";', "new Mesh(new Mehs());", /^scene.js:1:48: .*'Mehs'/],
  ['import "three/addons/Missing.js";', "", /^scene.js:1:\d+: .*Missing.js/],
  [
    'import glsl from "./wrong.glsl";',
    "add(new THREE.ShaderMaterial({ fragmentShader: glsl }));",
    /^wrong.glsl:3: [^]*'levle'/,
  ],
])("%s shows its file and line", async (topLevel, body, message) => {
  saveScene(body, topLevel);
  await soon(fault).toMatch(message);
});

test("a wrong material that is set later names its object", async () => {
  saveScene('scene.add(Object.assign(new THREE.Mesh(), { name: "wall", material: {} }));');
  await soon(fault).toContain('scene.js: "wall" needs a material');
});

test("whole files load, Draco and KTX2 with no set-up, and a scene may catch a failure", async () => {
  saveScene(`await textures.loadAsync("optional.png").catch(() => {});
    await gltf.loadAsync("optional.glb").catch(() => {});
    if ((await fetch("optional.txt")).ok) throw new Error();
    new HDRLoader().load("whole.hdr");
    textures.load("logo.svg");
    new Audio().src = "tone.wav";
    gltf.load("whole.gltf", (model) => scene.add(model.scene));`);
  await soon(fault).toBe("");
  await soon(boxHue).toBe("green");
});

test("a timer that an earlier save left behind is no fault of this one", async () => {
  saveScene("setInterval(() => { window.throws = (window.throws ?? 0) + 1; leftOver(); }, 50);");
  await soon(fault).toContain("leftOver");
  saveScene(WALL);
  await soon(fault).toBe("");
  const throws = await page.evaluate(() => window.throws);
  await page.waitForFunction((before) => window.throws > before + 10, throws);
  expect(await fault()).toBe("");
});

test("what a scene set on the renderer goes when its line does", async () => {
  const state = () =>
    page.locator(".picture canvas").evaluate((canvas) => ({
      fits: canvas.clientWidth === canvas.parentElement.clientWidth,
      ratio: window.renderer?.getPixelRatio(),
      planes: window.renderer?.clippingPlanes.length,
    }));
  saveScene(`window.renderer = renderer;
    renderer.setPixelRatio(3);
    renderer.setSize(50, 50);
    renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0), 9)];
    document.body.append(renderer.domElement);`);
  await soon(state).toEqual({ fits: true, ratio: 1, planes: 1 });
  saveScene(WALL);
  await soon(state).toEqual({ fits: true, ratio: 1, planes: 0 });
});

test("an open tab turns to another project that is played at its port", async () => {
  const other = folderWith({
    "timeline.json": SMALL_TIMELINE,
    "scene.js": sceneDoing(WALL),
    "wall.png": GREEN,
  });
  server.stop();
  await page.getByText("The server has stopped").waitFor();
  server = await startPlay(other, "--port", new URL(server.url).port);
  await soon(() => boxHue().catch(() => "reloading")).toBe("green");
  expect(await fault()).toBe("");
});

test("seven tabs all follow a save", async () => {
  // A broken film is quick to open.
  const broken = folderWith({ "timeline.json": { ...SMALL_TIMELINE, scene: "first.js" } });
  const { url, stop } = await startPlay(broken, "--port", "0");
  onTestFinished(stop);
  await page.close();
  const context = await browser.newContext({ viewport: { width: 400, height: 300 } });
  const tabs = [];
  for (let i = 0; i < 7; i++) {
    tabs.push(await context.newPage());
    await tabs[i].goto(url);
  }
  writeFiles(broken, { "timeline.json": { ...SMALL_TIMELINE, scene: "second.js" } });
  for (const tab of tabs) {
    await soon(() => faultIn(tab)).toContain("second.js");
  }
});
