import { MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createSky, parseTimeline } from "sky-director";
import { DURATION_S, FPS } from "./timelines.js";

/** A renderer, an empty scene and the default shot's camera. Both sides of a comparison get one. */
export function openContext({ width, height }) {
  const renderer = new WebGLRenderer();
  renderer.setSize(width, height, false);
  const camera = new PerspectiveCamera(45, width / height, 0.1, 30_000);
  camera.position.set(0, 1.7, 8);
  camera.rotation.x = MathUtils.degToRad(8);
  const scene = new Scene();
  return {
    renderer,
    scene,
    camera,
    render: () => renderer.render(scene, camera),
    close: () => {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}

/** Attaches a sky of one act. With `only`, every other part is switched off. */
export async function attachSky({ renderer, scene, camera }, { act, emitters, only, quality }) {
  const timeline = parseTimeline({
    version: 1,
    fps: FPS,
    duration: DURATION_S,
    acts: [{ name: "only", start: 0, ...act }],
    emitters,
  });
  const Sky = createSky(timeline);
  for (const part in Sky.shown) {
    Sky.shown[part] = !only || only.includes(part);
  }
  await Sky.attach({ renderer, scene, camera, quality });
  return Sky;
}
