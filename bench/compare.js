import { AgXToneMapping } from "three";
import { attachSky, openContext } from "./context.js";
import { finish, seekSecond, timeFrames } from "./measure.js";
import { addGroundAndBalls, MOVING_SUN } from "./scene.js";
import { DURATION_S, FPS } from "./timelines.js";

/** A temporal filter needs many frames to converge. A software renderer stops short of them. */
const SETTLING_FRAMES = 64;
const SETTLING_BUDGET_MS = 2000;

/** Draws frame 0 until a temporal filter has converged, and returns the picture. */
function settledPicture(renderer, draw, frames) {
  const deadlineMs = performance.now() + SETTLING_BUDGET_MS;
  for (let i = 0; i < frames && performance.now() < deadlineMs; i++) {
    draw(0);
    finish(renderer);
  }
  return renderer.domElement.toDataURL();
}

/**
 * Times one side of a comparison on the shared scene, and keeps its picture under `name`.
 * `setUp(context)` returns the function that draws a frame by its number.
 */
export async function timeSide(name, { width, height, quick, keepPicture }, setUp) {
  const context = openContext({ width, height });
  const { renderer } = context;
  addGroundAndBalls(context.scene);

  const startMs = performance.now();
  const draw = await setUp(context);
  draw(0);
  finish(renderer);
  const firstFrameMs = performance.now() - startMs;

  const frameMs = timeFrames(renderer, draw, { runs: quick ? 1 : 300, warmUps: 1, budgetMs: 1500 });
  await keepPicture(name, settledPicture(renderer, draw, quick ? 1 : SETTLING_FRAMES));
  context.close();
  return { firstFrameMs, frameMs };
}

const inOrder = (frame) => frame / FPS;
export const atRandom = (frame) => seekSecond(frame, 0, DURATION_S);

/** Our side, under the moving sun. `secondOf` gives each frame's time. */
export function ourSide({ act, secondOf = inOrder, ...options } = {}) {
  return async (context) => {
    const Sky = await attachSky(context, { act: { key: MOVING_SUN, ...act }, ...options });
    context.renderer.toneMapping = AgXToneMapping;
    return (frame) => {
      Sky.tick(secondOf(frame));
      context.render();
    };
  };
}
