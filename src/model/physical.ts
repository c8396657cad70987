import { luminance, type Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Atmosphere } from "./atmosphere/atmosphere.js";
import { SUMMARY } from "./atmosphere/skylight.js";
import { rgbFromBands } from "./atmosphere/spectrum.js";
import { keyIsMoon, type Source } from "./bodies.js";
import { CIRRUS_HEIGHT_M, deckTransmission } from "./deck.js";
import { LIGHT, MOON_TINT, type Light } from "./light.js";
import { directionOf, RAD_PER_DEG, smoothstep } from "./math.js";
import { DERIVED } from "./state.js";

/**
 * The moonless sky's own glow overhead, in cd/m2, for Earth's air. It doubles towards the horizon.
 */
export const AIRGLOW: Readonly<Vec3> = [1.3e-4, 1.8e-4, 3.1e-4];

/**
 * A moonlit sky is truly as bright against the ground as a sunlit one, and reads as day. Night
 * vision sees it darker.
 */
const MOONLIT_AIR = 0.4;

const MOON_FACE_CD = 4000;
/** A real disc is 100,000 times the sky, which overflows half floats and floods any bloom. */
const BRIGHTEST_DISC = 150;
/** Low enough that the moon's surface reads at night. */
const BRIGHTEST_MOON = 2.6;
const SUN_LUX = rgbFromBands([1, 1, 1, 1], 0, [0, 0, 0]);

const { sky } = CH;

/** The lights that scatter: the proxy, the moon and the second sun. */
export const SCATTERERS = [sky.sunProxy, sky.moon, sky.secondSun] as const;

/**
 * A scatterer's colour above the air, as a share of our sun. All 0 for one too low or too faint to
 * matter.
 */
export function scattererColor(values: Float64Array, index: number, out: Vec3): Vec3 {
  const present = smoothstep(-24, -20, values[SCATTERERS[index].elevation]);
  for (let c = 0; c < 3; c++) {
    const moon = values[DERIVED.moonlight] * MOON_TINT[c] * MOONLIT_AIR;
    out[c] =
      present *
      (index === 0
        ? 1
        : index === 1
          ? moon
          : values[sky.secondSun.brightness] * values[sky.secondSun.color + c]);
  }
  return out;
}

export const airglowShare = (values: Float64Array): number => Math.min(1, values[sky.gas]);

const summary = new Float64Array(SUMMARY.length);
const tint: Vec3 = [0, 0, 0];
const lux: Vec3 = [0, 0, 0];
const gathered = new Float64Array(LIGHT.length);

const lumAt = (values: ArrayLike<number>, at: number): number =>
  luminance(values[at], values[at + 1], values[at + 2]);

/** Lux from a disc that the horizon may cut. */
function discLux(atmosphere: Atmosphere, elevationDeg: number, radiusDeg: number, out: Vec3): Vec3 {
  atmosphere.direct(Math.max(0, elevationDeg), 0, out);
  for (let c = 0; c < 3; c++) {
    out[c] *= smoothstep(-radiusDeg - 0.3, radiusDeg + 0.3, elevationDeg);
  }
  return out;
}

/**
 * Sums every scatterer's sky into `light`, in lux and cd/m2, and returns what a light meter would
 * read.
 */
function gatherSky(values: Float64Array, atmosphere: Atmosphere, light: Light): number {
  light.fill(0);
  let metered = 0;
  for (let index = 0; index < SCATTERERS.length; index++) {
    if (lumAt(scattererColor(values, index, tint), 0) === 0) {
      continue;
    }
    const elevation = values[SCATTERERS[index].elevation];
    atmosphere.summary(elevation, summary);
    for (let c = 0; c < 3; c++) {
      light[LIGHT.sky + c] += tint[c] * summary[SUMMARY.irradiance + c];
      light[LIGHT.zenith + c] += tint[c] * summary[SUMMARY.zenith + c];
      light[LIGHT.horizon + c] += tint[c] * summary[SUMMARY.horizon + c];
      if (index === 0) {
        light[LIGHT.lean + c] =
          (tint[c] * (summary[SUMMARY.facing + c] - summary[SUMMARY.away + c])) / 2;
      }
    }
    // The bright side of the sky counts extra, as it would to a camera that might be turned to it.
    // In twilight it is too small to.
    metered +=
      (0.6 + 2.9 * smoothstep(-9, 0, elevation)) *
      lumAt(tint, 0) *
      (lumAt(summary, SUMMARY.facing) - lumAt(summary, SUMMARY.away));
    metered +=
      lumAt(tint, 0) *
      lumAt(discLux(atmosphere, elevation, 1, lux), 0) *
      (0.2 + 0.6 * Math.max(0, Math.sin(elevation * RAD_PER_DEG)));
  }
  for (let c = 0; c < 3; c++) {
    const glow = AIRGLOW[c] * airglowShare(values);
    light[LIGHT.sky + c] += Math.PI * 1.2 * glow;
    light[LIGHT.zenith + c] += glow;
    light[LIGHT.horizon + c] += 2 * glow;
  }
  // Once the sun has gone the sky is all that lights the ground, and is let run brighter.
  const skyWeight = 1.1 + 1.1 * smoothstep(-9, 0, values[sky.sunProxy.elevation]);
  return (skyWeight * lumAt(light, LIGHT.sky) + metered) * deckTransmission(values);
}

/** The eye adapts, but not fully: noon is bright, a moonlit night dim, and starlight dimmer. */
function exposureOf(meteredLux: number, compensation: number): number {
  const adapted = meteredLux + 0.012;
  return (2 ** compensation * 4.6 * (adapted / 1e5) ** 0.18) / adapted;
}

/** The automatic exposure of a state. */
export const meter = (values: Float64Array, atmosphere: Atmosphere): number =>
  exposureOf(gatherSky(values, atmosphere, gathered), values[sky.compensation]);

/** Writes a disc's radiance, dimmed to `brightest` with its hue kept. */
function writeDisc(light: Light, at: number, scale: number, brightest: number): void {
  const largest = scale * Math.max(lux[0] * tint[0], lux[1] * tint[1], lux[2] * tint[2]);
  for (let c = 0; c < 3; c++) {
    light[at + c] = (scale * lux[c] * tint[c]) / (1 + largest / brightest);
  }
}

const steradiansOf = (radiusDeg: number): number => Math.PI * (radiusDeg * RAD_PER_DEG) ** 2;

function writeDiscs(
  values: Float64Array,
  atmosphere: Atmosphere,
  light: Light,
  discIsTinted: boolean,
): void {
  const exposure = values[sky.exposure];
  atmosphere.direct(Math.max(0, values[sky.sunProxy.elevation]), 0, lux);
  for (let c = 0; c < 3; c++) {
    tint[c] = discIsTinted ? values[sky.disc.color + c] : 1;
  }
  writeDisc(
    light,
    LIGHT.disc,
    (exposure / steradiansOf(values[sky.disc.radius])) * Math.min(1, values[sky.disc.intensity]),
    BRIGHTEST_DISC,
  );

  atmosphere.direct(Math.max(0, values[sky.secondSun.elevation]), 0, lux);
  scattererColor(values, 2, tint);
  writeDisc(
    light,
    LIGHT.secondDisc,
    exposure / steradiansOf(values[sky.secondSun.radius]),
    BRIGHTEST_DISC,
  );

  atmosphere.direct(Math.max(0, values[sky.moon.elevation]), 0, lux);
  for (let c = 0; c < 3; c++) {
    tint[c] = values[sky.moon.color + c] / SUN_LUX[c];
  }
  writeDisc(
    light,
    LIGHT.moonFace,
    MOON_FACE_CD * exposure * values[sky.moon.brightness],
    BRIGHTEST_MOON * values[sky.moon.brightness] + 1e-9,
  );
}

function writeBeam(
  light: Light,
  at: number,
  values: Float64Array,
  isMoon: boolean,
  scale: number,
): void {
  for (let c = 0; c < 3; c++) {
    light[at + c] =
      lux[c] *
      scale *
      values[sky.exposure] *
      (isMoon ? values[DERIVED.moonlight] * MOON_TINT[c] : 1);
  }
}

/** Below this elevation the sun has set even for the high layer. */
const LAST_LIGHT_DEG = -4.5;

/**
 * Meters the exposure unless it is written, places the beam on the clouds, and writes the light
 * that scattering gives.
 */
export function physicalLight(
  values: Float64Array,
  source: Source,
  atmosphere: Atmosphere,
  light: Light,
  discIsTinted: boolean,
): void {
  const metered = gatherSky(values, atmosphere, light);
  if (Number.isNaN(values[sky.exposure])) {
    values[sky.exposure] = exposureOf(metered, values[sky.compensation]);
  }
  for (let i = 0; i < LIGHT.length; i++) {
    light[i] *= values[sky.exposure];
  }
  writeDiscs(values, atmosphere, light, discIsTinted);

  const isMoon = keyIsMoon(source, values);
  discLux(
    atmosphere,
    values[CH.key.elevation],
    values[isMoon ? sky.moon.radius : sky.disc.radius],
    lux,
  );
  writeBeam(light, LIGHT.key, values, isMoon, source === "none" ? 0 : 1);

  const sunElevation = values[sky.sunProxy.elevation];
  const beamIsMoon = source === "moon" || (source === "almanac" && sunElevation < LAST_LIGHT_DEG);
  const body =
    source === "almanac" || source === "none" ? (beamIsMoon ? sky.moon : sky.sunProxy) : CH.key;
  const risen =
    source === "almanac" && beamIsMoon ? smoothstep(LAST_LIGHT_DEG, -9, sunElevation) : 1;
  values[DERIVED.cloudLight.azimuth] = values[body.azimuth];
  values[DERIVED.cloudLight.elevation] = values[body.elevation];
  atmosphere.direct(
    values[body.elevation],
    (values[CH.clouds.height] + 0.5 * values[CH.clouds.thickness]) / 1000,
    lux,
  );
  writeBeam(light, LIGHT.onDeck, values, beamIsMoon, risen);
  atmosphere.direct(values[body.elevation], CIRRUS_HEIGHT_M / 1000, lux);
  writeBeam(light, LIGHT.onCirrus, values, beamIsMoon, risen);
}

/** The scattered sky in cd/m2. `skyPhysical` in the shaders is its twin. */
export function physicalRadiance(
  values: Float64Array,
  atmosphere: Atmosphere,
  view: Readonly<Vec3>,
): Vec3 {
  const total = AIRGLOW.map(
    (glow) => glow * airglowShare(values) * (1 + (1 - view[1]) ** 4),
  ) as Vec3;
  SCATTERERS.forEach((body, index) => {
    if (lumAt(scattererColor(values, index, tint), 0) === 0) {
      return;
    }
    atmosphere.radiance(view, directionOf(values[body.azimuth], values[body.elevation]), lux);
    for (let c = 0; c < 3; c++) {
      total[c] += tint[c] * lux[c];
    }
  });
  return total;
}
