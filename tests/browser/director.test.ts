import { expect, test } from "vitest";
import { createDirector } from "sky-director";
import { oneAct, openHost } from "../support/host.js";

test("the camera is posed first, then the stages, the sky and the lens run in order", async () => {
  const { Sky, renderer, scene, camera } = await openHost(
    oneAct({}, { shots: [{ start: 0, position: [1, 2, 3] }] }),
  );
  const seen = [];
  const stage = (name) => ({
    name,
    tick: (t, dt, frame) => seen.push([name, t, frame, camera.position.x, Sky.rig.t]),
  });
  createDirector({
    Sky,
    renderer,
    scene,
    camera,
    stages: [stage("set"), stage("herd")],
    lens: stage("lens"),
  }).draw(2);
  expect(seen).toEqual([
    ["set", 2, 48, 1, 0],
    ["herd", 2, 48, 1, 0],
    ["lens", 2, 48, 1, 2],
  ]);
});
