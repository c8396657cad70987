// The cases, drawn with the library alone: for Remotion's page, and to time drawing with no output.
import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createDirector, createSky, defaultStage, parseTimeline } from "sky-director";
import { createLens } from "sky-director/lens";
import { buildSet, timeline } from "../../acts/index.ts";
import buildEmpty from "./empty.js";
import empty from "./empty.json";
import stage from "./stage.json";

const CASES = {
  film: [timeline, buildSet],
  stage: [parseTimeline(stage), defaultStage],
  empty: [parseTimeline(empty), buildEmpty],
};

export async function setUp(canvas, { name, width, height, quality }) {
  const [written, build] = CASES[name];
  const renderer = new WebGLRenderer({ canvas, antialias: false, depth: false });
  renderer.setSize(width, height, false);
  const context = {
    renderer,
    scene: new Scene(),
    camera: new PerspectiveCamera(45, width / height, 0.1, 50_000),
    Sky: createSky(written),
  };
  await context.Sky.attach({ ...context, quality });
  const director = createDirector({
    ...context,
    stages: [await build(context)].flat(),
    lens: createLens(context),
    shots: true,
  });
  await director.prepare();
  const gl = renderer.getContext();
  return {
    gl,
    renderer: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
    draw: (frame) => director.draw(frame / 24),
  };
}

/** Frames a second after the first, each finished by reading one pixel. */
export async function drawAlone(job) {
  const { gl, draw } = await setUp(document.createElement("canvas"), job);
  let startMs;
  for (let frame = job.first; frame < job.first + job.count; frame++) {
    draw(frame);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    startMs ??= performance.now();
  }
  return (1000 * (job.count - 1)) / (performance.now() - startMs);
}
