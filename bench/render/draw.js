// A film drawn with the library alone: for Remotion's page, and to time drawing with no output.
import { openFilm } from "../film.js";
import { finish } from "../measure.js";
import { FPS } from "../timelines.js";

/** Gives the function that draws a frame of `job` on `canvas`, and the name of what draws it. */
export async function setUp(canvas, job) {
  const { renderer, director } = await openFilm({ ...job, canvas });
  const gl = renderer.getContext();
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return {
    renderer,
    rendererName: gl.getParameter(info.UNMASKED_RENDERER_WEBGL),
    draw: (frame) => director.draw(frame / FPS),
  };
}

/** The mean milliseconds of the frames after the first, each finished by reading one pixel. */
export async function timeDrawing(job) {
  const { renderer, draw } = await setUp(document.createElement("canvas"), job);
  draw(job.firstFrame);
  finish(renderer);
  const startMs = performance.now();
  for (let i = 1; i < job.frameCount; i++) {
    draw(job.firstFrame + i);
    finish(renderer);
  }
  return (performance.now() - startMs) / (job.frameCount - 1);
}
