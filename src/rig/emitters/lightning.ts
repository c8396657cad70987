import { declareInts } from "../../../shaders/declare.js";
import fragmentShader from "../../../shaders/emitters/bolt.frag.glsl";
import vertexSource from "../../../shaders/emitters/bolt.vert.glsl";
import { Lightning } from "../../model/lightning.js";
import { CH } from "../../timeline/layout.js";
import { BEHIND_GLASS_ORDER, disposeMesh } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import { copyVec3, vec3 } from "../uniforms.js";
import { createQuads, setQuadCount } from "./quads.js";

/** A strike's irradiance on the ground at its brightest. */
const FLASH_IRRADIANCE = [1.5, 1.65, 2.3];
/** Its light comes from this share of the way up the deck. */
const FLASH_HEIGHT = 0.1;
/** The trunk and its branches, and the quads along each. */
const CHANNELS = 15;
const SEGMENTS = 96;

/** Draws the bolt, and tells the frame where its light is. */
export function createLightning({ backend, evaluator, frame, root, shown }: RigContext): Part {
  const { flashPosition, flashIrradiance } = frame.lights;
  const lightning = new Lightning(evaluator);
  const strike = { top: vec3(), brightness: 0, age: 0, seed: 0 };
  const bolt = createQuads(backend, "Sky_lightning", {
    vertexShader: declareInts({ SEGMENTS }) + vertexSource,
    fragmentShader,
    transparent: false,
    uniforms: { strike: { value: strike } },
  });
  bolt.renderOrder = BEHIND_GLASS_ORDER.bolt;
  root.add(bolt);

  return {
    tick({ state: { t, values } }) {
      lightning.set(t);
      const brightness = shown.clouds ? lightning.brightness : 0;
      const isStriking = brightness > 0;
      const cloudBaseM = values[CH.clouds.height];
      copyVec3(strike.top, lightning.foot);
      strike.top[1] = cloudBaseM;
      strike.brightness = brightness;
      strike.age = lightning.age;
      strike.seed = lightning.seed;
      setQuadCount(bolt, isStriking ? CHANNELS * SEGMENTS : 0);

      // Between strikes `foot` is that of whichever was last asked for, which must not show.
      copyVec3(flashPosition, lightning.foot, 0, isStriking ? 1 : 0);
      flashPosition[1] = cloudBaseM + FLASH_HEIGHT * values[CH.clouds.thickness];
      copyVec3(flashIrradiance, FLASH_IRRADIANCE, 0, brightness);
    },
    dispose: () => disposeMesh(bolt),
  };
}
