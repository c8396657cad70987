import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createDirector, createSky } from "sky-director";
import { createLens } from "sky-director/lens";
import { buildSet, timeline } from "../acts/index.ts";

/** The shipped film with its set and its lens, as the player shows it. */
export async function openFilm({ width, height, quality }) {
  const renderer = new WebGLRenderer({ depth: false });
  renderer.setSize(width, height, false);
  const context = {
    renderer,
    scene: new Scene(),
    camera: new PerspectiveCamera(45, width / height, 0.1, 50_000),
    Sky: createSky(timeline),
  };
  await context.Sky.attach({ ...context, quality });
  const director = createDirector({
    ...context,
    stages: buildSet(context),
    lens: createLens(context),
  });
  return { ...context, director, close: () => renderer.forceContextLoss() };
}
