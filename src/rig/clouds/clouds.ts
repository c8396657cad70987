import { ClampToEdgeWrapping, RepeatWrapping } from "three";
import source from "../../../shaders/clouds/march.frag.glsl";
import { declareFloats } from "../../../shaders/declare.js";
import { VIEW_MODES } from "../../../shaders/lib/frame-layout.js";
import type { Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { CH } from "../../timeline/layout.js";
import type { Part, RigContext } from "../part.js";
import { CloudShadow } from "./cloud-shadow.js";
import type { Noise } from "./noise.js";
import { CloudUniforms } from "./uniforms.js";

/**
 * Maps are kept for this many sizes of view, so that a host's cameras do not resize one another's.
 */
const MAX_MAPS = 6;
/**
 * The rows that are marched for each row of the environment, and at least for any other panorama.
 */
const ENVIRONMENT_RESOLUTION = 0.625;
const MIN_PANORAMA_RESOLUTION = 0.5;

/** Whose map it is: a panorama's, or that of the camera at some nesting. */
type MapOwner = "panorama" | number;

/**
 * The deck and the cirrus. For each camera they are marched into a small map, which the dome reads.
 */
export function createClouds(context: RigContext, noise: Noise): Part {
  if (!noise.hasClouds) {
    return {};
  }
  const { backend, evaluator, frame, quality, shown } = context;
  const { viewportSize } = frame.camera;
  const clouds = new CloudUniforms();
  const uniforms = { ...noise.uniforms, ...clouds.uniforms, texelAngle: { value: 0 } };
  const stepCounts = declareFloats({
    MARCH_STEPS: quality.cloudMarchSteps,
    STEP_SCALE: quality.cloudStepScale,
    LIGHT_STEPS: quality.cloudLightSteps,
    SHAFT_STEPS: quality.cloudShaftSteps,
    OCTAVES: quality.cloudOctaves,
  });
  const pass = new FullscreenPass(backend, {
    name: "Sky_clouds",
    fragmentShader: stepCounts + source,
    uniforms,
  });
  const shadow = new CloudShadow(context, clouds, noise);
  const maps: { owner: MapOwner; target: Target }[] = [];
  let isCloudy = false;
  /**
   * The first frame draws the clouds even if there are none yet, so that no later act compiles
   * them.
   */
  let isFirstFrame = true;

  function findMap(owner: MapOwner, width: number, height: number): Target {
    for (const map of maps) {
      if (map.owner === owner && map.target.width === width && map.target.height === height) {
        return map.target;
      }
    }
    if (maps.length === MAX_MAPS) {
      maps.shift()!.target.dispose();
    }
    const wrapS = owner === "panorama" ? RepeatWrapping : ClampToEdgeWrapping;
    const target = backend.createTarget(width, height, { wrapS });
    maps.push({ owner, target });
    return target;
  }

  function march(owner: MapOwner, resolution: number): void {
    const width = Math.max(1, Math.ceil(viewportSize[0] * resolution));
    const height = Math.max(1, Math.ceil(viewportSize[1] * resolution));
    const target = findMap(owner, width, height);
    uniforms.texelAngle.value = frame.camera.pixelAngle / resolution;
    // A texture cannot be bound while it is drawn to.
    frame.setMap("skyCloudMap");
    pass.draw(target);
    if (isCloudy) {
      frame.setMap("skyCloudMap", target.texture);
    }
  }

  function fullResolution(): number {
    return Math.min(1, Math.max(quality.cloudResolution, quality.cloudMinRows / viewportSize[1]));
  }

  return {
    tick({ state }) {
      const { values } = state;
      isCloudy = shown.clouds && values[CH.clouds.coverage] + values[CH.clouds.cirrus] > 0;
      clouds.set(evaluator.travel, state);
      shadow.tick(values);
    },
    bake: () => shadow.bake(isFirstFrame),
    drawPanorama() {
      if (!isCloudy) {
        return;
      }
      const isEnvironment = frame.camera.mode === VIEW_MODES.environment;
      march(
        "panorama",
        isEnvironment
          ? ENVIRONMENT_RESOLUTION
          : Math.max(MIN_PANORAMA_RESOLUTION, fullResolution()),
      );
    },
    beforeDraw(camera, nesting) {
      // Each of its views follows.
      if ("isArrayCamera" in camera) {
        return;
      }
      // A reflection is rippled or blurred, and can do with fewer rows.
      const resolution = nesting === 0 ? fullResolution() : quality.cloudResolution;
      if (isCloudy || isFirstFrame) {
        march(nesting, resolution);
      }
      isFirstFrame = false;
    },
    dispose() {
      for (const { target } of maps) {
        target.dispose();
      }
      pass.dispose();
      shadow.dispose();
    },
  };
}
