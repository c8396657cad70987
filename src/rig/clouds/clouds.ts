import {
  ClampToEdgeWrapping,
  RepeatWrapping,
  type IUniform,
  type Texture,
  type WebGLRenderTarget,
} from "three";
import fragmentShader from "../../../shaders/clouds.frag.glsl";
import { CH } from "../../timeline/layout.js";
import { showFrame, slotOf } from "../frame.js";
import { createMap, screenMaterial } from "../painter.js";
import type { Part, Stagecraft } from "../part.js";
import { floatDefines } from "../uniforms.js";
import type { Noise } from "./noise.js";
import { CloudShade } from "./shade.js";
import { CloudUniforms } from "./uniforms.js";

const WIDTH = slotOf("skyViewWidth");
const HEIGHT = slotOf("skyViewHeight");
const PIXEL_ANGLE = slotOf("skyPixelAngle");
const IN_PANORAMA = slotOf("skyInPanorama");

/**
 * `rows` is how many a camera's clouds get for each row of its frame; `least` is the fewest rows
 * worth having.
 */
const GRADES = {
  draft: {
    rows: 1 / 4,
    least: 72,
    defines: { STEPS: 20, STRIDE: 2.6, LIGHT_STEPS: 2, SHAFT_STEPS: 0, OCTAVES: 1 },
  },
  standard: {
    rows: 1 / 3,
    least: 180,
    defines: { STEPS: 56, STRIDE: 1, LIGHT_STEPS: 4, SHAFT_STEPS: 12, OCTAVES: 2 },
  },
  final: {
    rows: 0.7,
    least: 540,
    defines: { STEPS: 110, STRIDE: 0.55, LIGHT_STEPS: 5, SHAFT_STEPS: 28, OCTAVES: 3 },
  },
} as const;

/**
 * Maps are kept for this many sizes of view, so that a host's cameras do not resize one another's.
 */
const MOST_MAPS = 6;
const PANORAMA = -1;

/**
 * The deck and the high layer. Each camera that draws gets them marched into a small map, which the
 * dome then reads.
 */
export function createClouds(craft: Stagecraft, noise: Noise): Part {
  if (!noise.uniforms.skyWeather.value) {
    return { dispose() {} };
  }
  const { evaluator, frame, painter, shown } = craft;
  const { data } = frame;
  const grade = GRADES[craft.quality];
  const told = new CloudUniforms();
  const uniforms = Object.assign({} as Record<string, IUniform>, noise.uniforms, told);
  const material = screenMaterial("Sky_clouds", fragmentShader, {
    uniforms,
    defines: floatDefines(grade.defines),
  });
  const shade = new CloudShade(craft, uniforms);
  const maps: { depth: number; target: WebGLRenderTarget }[] = [];
  /** What the render that each nested one interrupted was reading. */
  const interrupted: Texture[] = [];
  let isCloudy = false;
  /**
   * The first frame draws the clouds even if there are none yet, so that no later act compiles
   * them.
   */
  let isFirst = true;

  function mapOf(depth: number, width: number, height: number): WebGLRenderTarget {
    for (let i = 0; i < maps.length; i++) {
      if (
        maps[i].depth === depth &&
        maps[i].target.width === width &&
        maps[i].target.height === height
      ) {
        return maps[i].target;
      }
    }
    if (maps.length === MOST_MAPS) {
      maps.shift()!.target.dispose();
    }
    maps.push({
      depth,
      target: createMap(width, height, {
        wrapS: depth === PANORAMA ? RepeatWrapping : ClampToEdgeWrapping,
      }),
    });
    return maps[maps.length - 1].target;
  }

  function march(depth: number, share: number): void {
    const target = mapOf(
      depth,
      Math.max(1, Math.ceil(data[WIDTH] * share)),
      Math.max(1, Math.ceil(data[HEIGHT] * share)),
    );
    told.texelAngle.value = data[PIXEL_ANGLE] / share;
    frame.clearClouds();
    showFrame(frame);
    painter.paint(material, target);
    if (isCloudy) {
      frame.cloudMap = target.texture;
    }
    showFrame(frame);
  }

  const cameraShare = (): number => Math.min(1, Math.max(grade.rows, grade.least / data[HEIGHT]));

  return {
    tick({ state }) {
      isCloudy =
        shown.clouds && state.values[CH.clouds.coverage] + state.values[CH.clouds.cirrus] > 0;
      told.set(evaluator, state);
      shade.tick(state.values, shown.clouds);
    },
    bake() {
      frame.clearClouds();
      shade.bake(isFirst);
    },
    paintPanorama() {
      if (isCloudy) {
        march(PANORAMA, data[IN_PANORAMA] === 2 ? Math.max(0.5, cameraShare()) : 0.625);
      }
    },
    beforeDraw(_camera, depth) {
      interrupted[depth] = frame.cloudMap;
      shade.follow();
      // A reflection is rippled or blurred, and can do with fewer rows.
      if (isCloudy || isFirst) {
        march(depth, depth === 0 ? cameraShare() : grade.rows);
      }
      isFirst = false;
    },
    afterDraw(depth) {
      frame.cloudMap = interrupted[depth] ?? frame.cloudMap;
      shade.follow();
    },
    dispose() {
      for (const { target } of maps) {
        target.dispose();
      }
      material.dispose();
      shade.dispose();
    },
  };
}
