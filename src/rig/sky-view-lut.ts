import { DataTexture, FloatType, RepeatWrapping, RGBAFormat } from "three";
import { declareInts } from "../../shaders/declare.js";
import { SKY_VIEW_LUT_ROWS } from "../../shaders/lib/frame-layout.js";
import source from "../../shaders/sky/sky-view-lut.frag.glsl";
import { FullscreenPass } from "../backend/fullscreen-pass.js";
import { MEDIUM } from "../model/atmosphere/medium.js";
import {
  MULTIPLE_SCATTERING_COLUMNS,
  MULTIPLE_SCATTERING_ROWS,
} from "../model/atmosphere/multiple-scattering.js";
import { RGB_FROM_BANDS } from "../model/atmosphere/spectrum.js";
import { deckClosure } from "../model/deck.js";
import { AIRGLOW, airglowShare, scattererColor, SCATTERERS } from "../model/physical.js";
import { DERIVED, type SkyState } from "../model/state.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Part, RigContext } from "./part.js";
import { copyDirection, copyVec3, vec3 } from "./uniforms.js";

const { sky } = CH;
const BANDS = 4;
/** Under a closed deck the horizon is this much darker than the clouds' base. */
const OVERCAST_HORIZON = 0.8;

const color: Vec3 = [0, 0, 0];

/** The four columns of three, as a `mat4`. */
function rgbFromBandsMatrix(): Float32Array {
  const matrix = new Float32Array(BANDS * BANDS);
  for (let band = 0; band < BANDS; band++) {
    matrix.set(RGB_FROM_BANDS.slice(3 * band, 3 * band + 3), BANDS * band);
  }
  return matrix;
}

/** The clear sky, authored and physical, in the small map that the dome and the air both read. */
export function createSkyViewLut({ backend, evaluator, frame, shown, quality }: RigContext): Part {
  const lut = backend.createTarget(quality.skyViewLutColumns, SKY_VIEW_LUT_ROWS, {
    wrapS: RepeatWrapping,
  });
  const multipleScattering = new Float32Array(
    MULTIPLE_SCATTERING_COLUMNS * MULTIPLE_SCATTERING_ROWS * BANDS,
  );
  const multipleScatteringLut = new DataTexture(
    multipleScattering,
    MULTIPLE_SCATTERING_COLUMNS,
    MULTIPLE_SCATTERING_ROWS,
    RGBAFormat,
    FloatType,
  );
  // The shader's `Medium` has the same fields as the model's.
  const mediumData = new Float32Array(MEDIUM.length);
  const mediumFields = Object.entries(MEDIUM).map(([field, offset]) => [
    field,
    mediumData.subarray(offset, offset + BANDS),
  ]);
  const authored = {
    zenithColor: vec3(),
    horizonColor: vec3(),
    horizonHeightDeg: 0,
    bandColor: vec3(),
    bandHeightDeg: 0,
    aureoleColor: vec3(),
    aureoleRadiusDeg: 0,
    discRadiusDeg: 0,
  };
  const lights = SCATTERERS.map(() => ({ direction: vec3(), color: vec3() }));
  const uniforms = {
    authored: { value: authored },
    medium: { value: Object.fromEntries(mediumFields) as unknown },
    multipleScatteringLut: { value: multipleScatteringLut },
    rgbFromBands: { value: rgbFromBandsMatrix() },
    lights: { value: lights },
    lightCount: { value: 0 },
    airglow: { value: vec3() },
    physical: { value: 0 },
    overcastColor: { value: vec3() },
    overcast: { value: 0 },
  };
  const fragmentShader = declareInts({ MAX_LIGHTS: lights.length }) + source;
  const pass = new FullscreenPass(backend, { name: "Sky_viewLut", fragmentShader, uniforms });

  function setAuthored(values: Float64Array): void {
    copyVec3(authored.zenithColor, values, DERIVED.zenith);
    copyVec3(authored.horizonColor, values, DERIVED.horizon);
    copyVec3(authored.bandColor, values, sky.band.color);
    copyVec3(authored.aureoleColor, values, sky.aureole.color, values[sky.aureole.intensity]);
    authored.horizonHeightDeg = values[sky.horizonHeight];
    authored.bandHeightDeg = values[sky.band.height];
    authored.aureoleRadiusDeg = values[sky.aureole.radius];
    authored.discRadiusDeg = values[sky.disc.radius];
  }

  function setPhysical(state: SkyState): void {
    const { values } = state;
    const exposure = values[sky.exposure];
    const atmosphere = evaluator.states.atmosphereOf(state);
    mediumData.set(atmosphere.medium);
    for (let i = 0; i < SCATTERERS.length; i++) {
      scattererColor(values, i, color);
      if (color[0] + color[1] + color[2] === 0) {
        continue;
      }
      const light = lights[uniforms.lightCount.value++];
      copyDirection(light.direction, values, SCATTERERS[i]);
      copyVec3(light.color, color, 0, exposure);
      atmosphere.fillAround(light.direction[1]);
    }
    atmosphere.copyMultipleScatteringLut(multipleScattering);
    multipleScatteringLut.needsUpdate = true;
    copyVec3(uniforms.airglow.value, AIRGLOW, 0, airglowShare(values) * exposure);
  }

  return {
    tick({ state }) {
      const { values } = state;
      setAuthored(values);
      copyVec3(uniforms.overcastColor.value, values, DERIVED.cloudBaseRadiance, OVERCAST_HORIZON);
      uniforms.overcast.value = shown.clouds ? deckClosure(values) : 0;
      uniforms.physical.value = values[sky.physical];
      uniforms.lightCount.value = 0;
      if (values[sky.physical] > 0) {
        setPhysical(state);
      }
    },
    bake() {
      pass.draw(lut);
      frame.setMap("skyViewLut", lut.texture);
    },
    dispose() {
      for (const resource of [lut, multipleScatteringLut, pass]) {
        resource.dispose();
      }
    },
  };
}
