import { readFileSync } from "node:fs";
import { join } from "node:path";
import validator from "gltf-validator";
import { AnimationMixer, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { createSkyModel, loadTimeline } from "sky-director/core";
import { folderWith, runCommand } from "../support/command.js";
import { FILES } from "./film.js";

const folder = folderWith({
  ...FILES,
  "one-frame.json": {
    version: 1,
    fps: 24,
    duration: 0.01,
    acts: [{ name: "a", start: 0, key: { source: "none" } }],
  },
});

async function exported(name, ...args) {
  expect((await runCommand(folder, "export", ...args, "-o", name)).code).toBe(0);
  return new Uint8Array(readFileSync(join(folder, name)));
}

test.each([
  ["a.glb"],
  ["a.gltf"],
  ["b.glb", "one-frame.json"],
  ["c.glb", "--from", "3", "--to", "GUST", "--fps", "59.94"],
])("%s passes Khronos's validator", async (...args) => {
  const { issues } = await validator.validateBytes(await exported(...args));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
});

test("three plays the export as the timeline says, and holds the frame before a cut", async () => {
  const Sky = createSkyModel(await loadTimeline(join(folder, "timeline.json")));
  const {
    scene,
    animations,
    cameras: [camera],
  } = await new GLTFLoader().parseAsync((await exported("d.glb")).buffer, "");
  const key = scene.getObjectByName("Sky_key");
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  for (const t of [0, 1, 2.48, 3.96, 4.04, 7]) {
    mixer.setTime(t);
    expect(camera.position.distanceTo(new Vector3(...Sky.shot(t).position))).toBeLessThan(1e-4);
    expect(
      key.getWorldDirection(new Vector3()).distanceTo(new Vector3(...Sky.key(t).direction)),
    ).toBeLessThan(1e-4);
  }
  const rise = Math.PI / 18;
  expect(
    camera
      .getWorldDirection(new Vector3())
      .distanceTo(new Vector3(Math.cos(rise), Math.sin(rise), 0)),
  ).toBeLessThan(1e-6);
  mixer.setTime(3.98);
  expect(camera.position.x).toBeCloseTo(3.96, 4);
  expect(key.color.toArray().map((part) => part * key.intensity)).toEqual([6, 3, 1.5]);
});

test("the field of view is animated through a pointer", async () => {
  const {
    animations: [{ channels, samplers }],
    accessors,
    bufferViews,
    buffers,
  } = JSON.parse(new TextDecoder().decode(await exported("e.gltf")));
  const { sampler } = channels.find(
    ({ target }) =>
      target.extensions?.KHR_animation_pointer.pointer === "/cameras/0/perspective/yfov",
  );
  const { byteOffset, byteLength } = bufferViews[accessors[samplers[sampler].output].bufferView];
  const bytes = Uint8Array.from(Buffer.from(buffers[0].uri.split(",")[1], "base64"));
  expect(
    Array.from(new Float32Array(bytes.buffer, byteOffset, byteLength / 4), (radians) =>
      Math.round((radians * 180) / Math.PI),
    ),
  ).toEqual([50, 50, 30, 30]);
});
