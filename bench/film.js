import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createDirector, createSky, defaultStage, parseTimeline } from "sky-director";
import { createLens } from "sky-director/lens";
import * as secondSun from "../acts/index.ts";
import stage from "./render/stage.json";

/** The shipped film, and the built-in stage under a setting sun. */
const FILMS = {
  film: secondSun,
  stage: { timeline: parseTimeline(stage), buildSet: defaultStage },
};

/** One of `FILMS` with its set and its lens, as the player and `render` draw it. */
export async function openFilm({ name, width, height, quality, canvas }) {
  const { timeline, buildSet } = FILMS[name];
  const renderer = new WebGLRenderer({ canvas, depth: false });
  renderer.setSize(width, height, false);
  const context = {
    renderer,
    scene: new Scene(),
    camera: new PerspectiveCamera(45, width / height, 0.1, 50_000),
    Sky: createSky(timeline),
  };
  await context.Sky.attach({ ...context, quality });
  const stages = [await buildSet(context)].flat();
  const director = createDirector({ ...context, stages, lens: createLens(context), shots: true });
  await director.prepare();
  return { renderer, director };
}
