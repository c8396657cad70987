import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createSky, parseTimeline } from "sky-director";

/** A renderer, an empty scene and the default shot's camera. Both sides of a comparison get one. */
export function openStudio({ width, height }) {
  const renderer = new WebGLRenderer();
  renderer.setSize(width, height, false);
  const camera = new PerspectiveCamera(45, width / height, 0.1, 30_000);
  camera.position.set(0, 1.7, 8);
  camera.rotation.x = (8 * Math.PI) / 180;
  const close = () => {
    renderer.dispose();
    renderer.forceContextLoss();
  };
  return { renderer, scene: new Scene(), camera, close };
}

/** Attaches a sky of one act. With `only`, every other part is switched off. */
export async function attachSky(
  { renderer, scene, camera },
  { act = {}, only, quality, ...rest } = {},
) {
  const Sky = createSky(
    parseTimeline({
      version: 1,
      fps: 24,
      duration: 92,
      acts: [{ name: "only", start: 0, ...act }],
      ...rest,
    }),
  );
  for (const part in Sky.shown) {
    Sky.shown[part] = !only || only.includes(part);
  }
  await Sky.attach({ renderer, scene, camera, quality });
  return Sky;
}
