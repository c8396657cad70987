// Small and large timelines, frames and host scenes. It has sizes of its own, and ignores --size.
import { BoxGeometry, Group, Mesh, MeshStandardMaterial } from "three";
import { createSky, parseTimeline } from "sky-director";
import { attachSky, openContext } from "../context.js";
import { finish, seekSecond, timeFrames, timeOnce } from "../measure.js";
import { addGroundAndBalls, MOVING_SUN } from "../scene.js";
import { FPS, longFilm, shortFilm } from "../timelines.js";

const SMALL = { width: 320, height: 180 };
const UHD = { width: 3840, height: 2160 };

const BOX_ROWS = 100;
const BOXES_PER_ROW = 50;
const BOX_SPACING_M = 0.4;
const MATERIAL_COUNT = 200;

async function timeTimeline(written, size, options) {
  const { renderer, scene, camera, render, close } = openContext(size);
  const Sky = createSky(parseTimeline(written));
  addGroundAndBalls(scene);
  const draw = (t) => {
    Sky.tick(t);
    render();
  };
  const drawFirstFrame = () => {
    draw(0);
    finish(renderer);
  };
  const times = {
    attach: await timeOnce(() => Sky.attach({ renderer, scene, camera })),
    "the first frame": await timeOnce(drawFirstFrame),
    "a played frame": timeFrames(renderer, (i) => draw(written.duration / 2 + i / FPS), options),
    "a seek": timeFrames(renderer, (i) => draw(seekSecond(i, 0, written.duration)), options),
  };
  Sky.dispose();
  close();
  return times;
}

function addBoxes(scene, rows) {
  const geometry = new BoxGeometry(0.2, 0.2, 0.2);
  const materials = Array.from(
    { length: MATERIAL_COUNT },
    (_, i) => new MeshStandardMaterial({ roughness: i / MATERIAL_COUNT }),
  );
  for (let row = 0; row < rows; row++) {
    const group = new Group();
    for (let column = 0; column < BOXES_PER_ROW; column++) {
      const box = new Mesh(geometry, materials[(row * BOXES_PER_ROW + column) % MATERIAL_COUNT]);
      box.position.set(column - BOXES_PER_ROW / 2, 0, -row).multiplyScalar(BOX_SPACING_M);
      group.add(box);
    }
    scene.add(group);
  }
}

/** Whole frames of a host's scene, before the sky is attached and after. */
async function timeHostScene(rows, options) {
  const context = openContext(SMALL);
  addBoxes(context.scene, rows);
  const withoutSky = timeFrames(context.renderer, context.render, options);

  const Sky = await attachSky(context, { act: { key: MOVING_SUN } });
  const draw = (frame) => {
    Sky.tick(frame / FPS);
    context.render();
  };
  const withSky = timeFrames(context.renderer, draw, options);
  Sky.dispose();
  context.close();
  return { "a frame with no sky": withoutSky, "a frame with the sky": withSky };
}

export default async function scaleSuite({ quick, report }) {
  const options = quick ? { runs: 2, warmUps: 1 } : { runs: 60 };
  const clouded = shortFilm({ look: "golden-hour" });
  const jobs = {
    "five lines, 320x180": () => timeTimeline(shortFilm(), SMALL, options),
    "100,000 keys, 320x180": () => timeTimeline(longFilm(), SMALL, options),
    "clouds, 320x180": () => timeTimeline(clouded, SMALL, options),
    "five lines, 4K": () => timeTimeline(shortFilm(), UHD, options),
    "clouds, 4K": () => timeTimeline(clouded, UHD, options),
    "no meshes, 320x180": () => timeHostScene(0, options),
    "5,000 meshes, 320x180": () => timeHostScene(BOX_ROWS, options),
  };
  for (const [name, job] of Object.entries(jobs)) {
    for (const [work, ours] of Object.entries(await job())) {
      await report({ work: `${name}: ${work}`, ours });
    }
  }
}
