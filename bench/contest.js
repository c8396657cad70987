import { AgXToneMapping } from "three";
import { finish, timeFrames } from "./measure.js";
import { addProps, MOVING_SUN } from "./props.js";
import { attachSky, openStudio } from "./studio.js";

/**
 * Times one side among the props. `open(studio)` gives the function that draws a frame by its
 * number.
 */
export async function timeSide(name, { width, height, quick, keepPicture }, open) {
  const studio = openStudio({ width, height });
  addProps(studio.scene);
  const began = performance.now();
  const draw = await open(studio);
  draw(0);
  finish(studio.renderer);
  const firstMs = performance.now() - began;
  const frameMs = timeFrames(studio.renderer, draw, {
    runs: quick ? 3 : 300,
    warm: 2,
    budgetMs: 1500,
  });
  draw(0);
  await keepPicture(name, studio.renderer.domElement.toDataURL());
  studio.close();
  return { firstMs, frameMs };
}

/** Our side, under the moving sun. `secondOf` gives each frame's time. */
export const ourSide =
  ({ act, secondOf = (frame) => frame / 24, ...options }) =>
  async (studio) => {
    const Sky = await attachSky(studio, { act: { key: MOVING_SUN, ...act }, ...options });
    studio.renderer.toneMapping = AgXToneMapping;
    return (frame) => {
      Sky.tick(secondOf(frame));
      studio.renderer.render(studio.scene, studio.camera);
    };
  };
