import {
  DataUtils,
  FloatType,
  HalfFloatType,
  MathUtils,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { expect, onTestFinished } from "vitest";
import { createDirector, createSky, defaultStage, parseTimeline } from "sky-director";

/** A ten-second timeline of one act, with `act`'s groups and `rest` at the top level. */
export const oneAct = (act = {}, rest = {}) => ({
  version: 1,
  fps: 24,
  duration: 10,
  acts: [{ name: "only", start: 0, ...act }],
  ...rest,
});

/** The finest type of target that `renderer` can blend into. */
export const linearTypeOf = (renderer) =>
  renderer.extensions.has("EXT_float_blend") ? FloatType : HalfFloatType;

/** The RGBA numbers in a target of floats or half floats, or in one face of it. */
export function readLinear(renderer, target, face) {
  const { width, height, texture } = target;
  const isHalf = texture.type === HalfFloatType;
  const data = new (isHalf ? Uint16Array : Float32Array)(width * height * 4);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, data, face);
  return isHalf ? Float32Array.from(data, (bits) => DataUtils.fromHalfFloat(bits)) : data;
}

/**
 * A host's renderer, scene and camera with a sky attached, for a test in the browser. It is
 * disposed when the test ends.
 */
export async function openHost(
  written,
  {
    width = 160,
    height = 90,
    stage = true,
    rendererOptions = {},
    camera = new PerspectiveCamera(45, width / height, 0.1, 30_000),
    ...attach
  } = {},
) {
  const renderer = new WebGLRenderer({ preserveDrawingBuffer: true, ...rendererOptions });
  renderer.setSize(width, height, false);
  renderer.debug.onShaderError = (gl, program, vertex, fragment) => {
    throw new Error(
      [
        gl.getProgramInfoLog(program),
        gl.getShaderInfoLog(vertex),
        gl.getShaderInfoLog(fragment),
      ].join("\n"),
    );
  };
  const scene = new Scene();
  const Sky = createSky(parseTimeline(written));
  await Sky.attach({ renderer, scene, camera, ...attach });
  const director = createDirector({
    Sky,
    renderer,
    scene,
    camera,
    shots: true,
    stages: stage ? [defaultStage({ scene, Sky })] : [],
  });
  const target = new WebGLRenderTarget(width, height, { type: linearTypeOf(renderer) });
  onTestFinished(() => {
    director.dispose();
    Sky.dispose();
    renderer.dispose();
    renderer.forceContextLoss();
  });

  /** The canvas as it stands, as RGBA bytes, bottom row first. */
  function readCanvas() {
    const gl = renderer.getContext();
    const { drawingBufferWidth: columns, drawingBufferHeight: rows } = gl;
    const data = new Uint8Array(columns * rows * 4);
    gl.readPixels(0, 0, columns, rows, gl.RGBA, gl.UNSIGNED_BYTE, data);
    return data;
  }

  /** Ticks to `t`, draws on the canvas, and reads it. */
  function bytes(t) {
    director.draw(t);
    return readCanvas();
  }

  /**
   * Draws with no tick, and reads the frame in linear light. `at(x, y)` is a pixel from the top
   * left, and `of(point)` the one that shows a world point.
   */
  function linearWithoutTick() {
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    const data = readLinear(renderer, target);
    const at = (x, y) => {
      const first = ((height - 1 - Math.floor(y)) * width + Math.floor(x)) * 4;
      return [data[first], data[first + 1], data[first + 2]];
    };
    const of = (point) => {
      const clip = point.clone().project(camera);
      return at(((clip.x + 1) / 2) * width, ((1 - clip.y) / 2) * height);
    };
    return { data, at, of };
  }

  /** Ticks to `t`, draws, and reads the frame in linear light. */
  function linear(t) {
    director.stage(t);
    return linearWithoutTick();
  }

  /** A count would miss one program that was compiled as another was freed. */
  const programIds = () => renderer.info.programs.map(({ id }) => id);

  return {
    renderer,
    scene,
    camera,
    Sky,
    director,
    width,
    height,
    readCanvas,
    bytes,
    linear,
    linearWithoutTick,
    programIds,
  };
}

export const luminance = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;

/** How many numbers differ between two frames. */
export function differences(a, b) {
  expect(a.length).toBeGreaterThan(0);
  expect(a.length).toBe(b.length);
  return a.reduce((count, value, i) => count + (value === b[i] ? 0 : 1), 0);
}

/** The largest share by which a colour is out, in any channel. */
export const errorOf = (color, wanted) =>
  Math.max(...color.map((part, c) => Math.abs(part / wanted[c] - 1)));

/** A timeline's `shots` for one view. */
export const view = (azimuth, elevation, fov = 45, position = [0, 1.7, 0]) => ({
  shots: [{ start: 0, position, azimuth, elevation, fov }],
});

/** A channel that has each of `values` at a whole second. */
export const steps = (values) => values.map((value, t) => ({ t, value }));

/** The unit vector of a bearing, with north at -Z. */
export function directionOf(azimuthDeg, elevationDeg) {
  const azimuth = MathUtils.degToRad(azimuthDeg);
  const elevation = MathUtils.degToRad(elevationDeg);
  const level = Math.cos(elevation);
  return [Math.sin(azimuth) * level, Math.sin(elevation), -Math.cos(azimuth) * level];
}
