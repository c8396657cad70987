import { DataTexture, FloatType, RepeatWrapping, RGBAFormat } from "three";
import fragmentShader from "../../shaders/view-map.frag.glsl";
import {
  MULTIPLE_SCATTERING_COLUMNS,
  MULTIPLE_SCATTERING_ROWS,
} from "../model/atmosphere/multiple-scattering.js";
import {
  ATMOSPHERE_HEIGHT_KM,
  EYE_HEIGHT_KM,
  MIE_SCALE_HEIGHT_KM,
  OZONE_BASE_KM,
  OZONE_TOP_KM,
  PLANET_RADIUS_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
  SKY_VIEW_STEPS,
  WARPED_MU_ABOVE,
  WARPED_MU_BELOW,
} from "../model/atmosphere/constants.js";
import { MEDIUM } from "../model/atmosphere/medium.js";
import { RGB_FROM_BANDS } from "../model/atmosphere/spectrum.js";
import { deckClosure } from "../model/deck.js";
import { AIRGLOW, airglowShare, scattererColor, SCATTERERS } from "../model/physical.js";
import { DERIVED, type SkyState } from "../model/state.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import { showFrame } from "./frame.js";
import { createMap, screenMaterial } from "./painter.js";
import type { Part, Stagecraft } from "./part.js";
import { copyDirection, copyTriple, floatDefines, floats } from "./uniforms.js";

const { sky } = CH;
const DEFINES = floatDefines({
  PLANET_RADIUS_KM,
  ATMOSPHERE_HEIGHT_KM,
  EYE_HEIGHT_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
  MIE_SCALE_HEIGHT_KM,
  OZONE_BASE_KM,
  OZONE_TOP_KM,
  WARPED_MU_BELOW,
  WARPED_MU_ABOVE,
  SKY_VIEW_STEPS,
});
/** Its rows are fixed in shaders/lib/view-map.glsl. */
export const VIEW_MAP_COLUMNS = { draft: 64, standard: 192, final: 384 } as const;
const tint: Vec3 = [0, 0, 0];

/** The clear sky, authored and scattered, in the small map that the dome and the air both read. */
export function createViewMap({ evaluator, frame, painter, shown, quality }: Stagecraft): Part {
  const map = createMap(VIEW_MAP_COLUMNS[quality], 64, { wrapS: RepeatWrapping });
  const logs = new Float32Array(MULTIPLE_SCATTERING_COLUMNS * MULTIPLE_SCATTERING_ROWS * 4);
  const bounce = new DataTexture(
    logs,
    MULTIPLE_SCATTERING_COLUMNS,
    MULTIPLE_SCATTERING_ROWS,
    RGBAFormat,
    FloatType,
  );
  const uniforms = {
    skyMedium: floats(MEDIUM.groundAlbedo),
    skyBounce: { value: bounce },
    skyZenith: floats(3),
    skyHorizonColor: floats(4),
    skyBand: floats(4),
    skyAureole: floats(4),
    physical: { value: 0 },
    discRadius: { value: 0 },
    rgbFromBands: {
      value: Float32Array.from({ length: 16 }, (_, i) =>
        i % 4 === 3 ? 0 : RGB_FROM_BANDS[3 * (i >> 2) + (i % 4)],
      ),
    },
    scatterers: floats(6 * SCATTERERS.length),
    scattererCount: { value: 0 },
    airglow: floats(3),
    overcast: floats(4),
  };
  const material = screenMaterial("Sky_viewMap", fragmentShader, { uniforms, defines: DEFINES });

  function setColor(
    uniform: Float32Array,
    values: Float64Array,
    color: number,
    fourth: number,
    scale = 1,
  ): void {
    copyTriple(uniform, 0, values, color, scale);
    uniform[3] = fourth;
  }

  function setScattering(state: SkyState): void {
    const { values } = state;
    const atmosphere = evaluator.states.atmosphereOf(state);
    const scatterers = uniforms.scatterers.value;
    for (let i = 0; i < MEDIUM.groundAlbedo; i++) {
      uniforms.skyMedium.value[i] = atmosphere.medium[i];
    }
    for (let index = 0; index < SCATTERERS.length; index++) {
      scattererColor(values, index, tint);
      if (tint[0] + tint[1] + tint[2] === 0) {
        continue;
      }
      const at = 6 * uniforms.scattererCount.value++;
      copyDirection(scatterers, at, values, SCATTERERS[index]);
      copyTriple(scatterers, at + 3, tint, 0, values[sky.exposure]);
      atmosphere.fillAround(scatterers[at + 1]);
    }
    atmosphere.copyMultipleScatteringLut(logs);
    bounce.needsUpdate = true;
    copyTriple(uniforms.airglow.value, 0, AIRGLOW, 0, airglowShare(values) * values[sky.exposure]);
  }

  return {
    tick({ state }) {
      const { values } = state;
      copyTriple(uniforms.skyZenith.value, 0, values, DERIVED.zenith);
      setColor(uniforms.skyHorizonColor.value, values, DERIVED.horizon, values[sky.horizonHeight]);
      setColor(uniforms.skyBand.value, values, sky.band.color, values[sky.band.height]);
      setColor(
        uniforms.skyAureole.value,
        values,
        sky.aureole.color,
        values[sky.aureole.radius],
        values[sky.aureole.intensity],
      );
      setColor(
        uniforms.overcast.value,
        values,
        DERIVED.cloudBaseRadiance,
        shown.clouds ? deckClosure(values) : 0,
        0.8,
      );
      uniforms.discRadius.value = values[sky.disc.radius];
      uniforms.physical.value = values[sky.physical];
      uniforms.scattererCount.value = 0;
      if (values[sky.physical] > 0) {
        setScattering(state);
      }
    },
    bake() {
      painter.paint(material, map);
      frame.viewMap = map.texture;
      showFrame(frame);
    },
    dispose() {
      for (const each of [map, bounce, material]) {
        each.dispose();
      }
    },
  };
}
