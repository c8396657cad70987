import { BoxGeometry, Group, Mesh, MeshStandardMaterial } from "three";
import { createSky, parseTimeline } from "sky-director";
import { Patcher } from "../../src/rig/patch/patcher.ts";
import { longFilm, shortFilm } from "../long-film.js";
import { finish, leap, median, timeBatches, timeFrames, timeOnce } from "../measure.js";
import { addProps } from "../props.js";
import { attachSky, openStudio } from "../studio.js";

const SMALL = { width: 320, height: 180 };
const UHD = { width: 3840, height: 2160 };

async function timeFilm(written, size, options) {
  const { renderer, scene, camera, close } = openStudio(size);
  const Sky = createSky(parseTimeline(written));
  const draw = (t) => (Sky.tick(t), renderer.render(scene, camera));
  addProps(scene);
  const times = {
    attach: await timeOnce(() => Sky.attach({ renderer, scene, camera })),
    "the first frame": await timeOnce(() => (draw(0), finish(renderer))),
    "a played frame": timeFrames(renderer, (i) => draw(written.duration / 2 + i / 24), options),
    "a seek": timeFrames(renderer, (i) => draw(leap(i, 0, written.duration)), options),
  };
  Sky.dispose();
  close();
  return times;
}

/** 5,000 boxes with 200 materials, in groups of 50. */
function addCrowd(scene) {
  const geometry = new BoxGeometry(0.2, 0.2, 0.2);
  const materials = Array.from(
    { length: 200 },
    (_, i) => new MeshStandardMaterial({ color: i * 83_003, roughness: i / 200 }),
  );
  for (let row = 0; row < 100; row++) {
    const boxes = Array.from({ length: 50 }, (_, i) =>
      new Mesh(geometry, materials[(row * 50 + i) % 200])
        .translateX(0.4 * (i - 25))
        .translateZ(-0.4 * row),
    );
    scene.add(new Group().add(...boxes));
  }
}

/**
 * The processor's time in a frame that is ours: the tick, and the hook in which the sky bakes its
 * maps and walks the scene.
 */
async function timeOverhead(fill, { runs }) {
  const studio = openStudio(SMALL);
  const { renderer, scene, camera } = studio;
  fill(scene);
  const Sky = await attachSky(studio, {
    act: {
      key: {
        elevation: [
          { t: 0, value: 20 },
          { t: 92, value: 66 },
        ],
      },
    },
  });
  const hook = scene.onBeforeRender.bind(scene);
  const ours = [];
  const timed = (work, ...args) => {
    const began = performance.now();
    work(...args);
    ours[ours.length - 1] += performance.now() - began;
  };
  scene.onBeforeRender = (...args) => timed(hook, ...args);
  const frame = timeFrames(
    renderer,
    (i) => (ours.push(0), timed(Sky.tick, i / 24), renderer.render(scene, camera)),
    { runs },
  );
  const tick = timeBatches((i) => Sky.tick((i / 24) % 92), { batch: 200 });
  // A busy driver can hold up the hook, so the walk is also timed with nothing drawn.
  const patcher = new Patcher();
  const walk = timeBatches(() => patcher.walk(scene, Sky.root), { batch: 20 });
  Sky.dispose();
  patcher.release();
  studio.close();
  return {
    "Sky.tick": tick,
    "the walk of the scene": walk,
    "the processor's time that is ours": median(ours),
    "the whole frame": frame,
  };
}

/**
 * Small and large timelines, frames and host scenes, through the library. It has sizes of its own.
 */
export default async function width({ quick, report }) {
  const options = quick ? { runs: 2, warm: 1 } : { runs: 60 };
  const clouded = shortFilm({ look: "golden-hour" });
  const jobs = {
    "five lines, 320x180": () => timeFilm(shortFilm(), SMALL, options),
    "100,000 keys, 320x180": () => timeFilm(longFilm(), SMALL, options),
    "clouds, 320x180": () => timeFilm(clouded, SMALL, options),
    "five lines, 4K": () => timeFilm(shortFilm(), UHD, options),
    "clouds, 4K": () => timeFilm(clouded, UHD, options),
    "an empty scene": () => timeOverhead(() => {}, options),
    "5,000 meshes": () => timeOverhead(addCrowd, options),
  };
  for (const [name, job] of Object.entries(jobs)) {
    for (const [work, ours] of Object.entries(await job())) {
      await report({ work: `${name}: ${work}`, ours });
    }
  }
}
