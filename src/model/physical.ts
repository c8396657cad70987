import { luminance, type Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Atmosphere } from "./atmosphere/atmosphere.js";
import { rgbFromBands } from "./atmosphere/spectrum.js";
import * as SUMMARY from "./atmosphere/summary-layout.js";
import { keyIsMoon, type KeySource } from "./bodies.js";
import { CIRRUS_HEIGHT_M, deckTransmission } from "./deck.js";
import * as LIGHT from "./light-layout.js";
import { createLight, MOON_TINT, type Light } from "./light.js";
import { directionOf, lerp, RAD_PER_DEG, smoothstep } from "./math.js";
import { DERIVED } from "./state.js";

/** The moonless sky's own glow overhead, in cd/m2, for Earth's atmosphere. */
export const AIRGLOW: Readonly<Vec3> = [1.3e-4, 1.8e-4, 3.1e-4];

/** By this elevation of the sun, twilight is metered and lit as night is. */
const DUSK_DEG = -9;

const SUN_LUX = rgbFromBands([1, 1, 1, 1], [0, 0, 0]);

const { sky } = CH;

/** The lights that scatter: the proxy, the moon and the second sun. */
export const SCATTERERS = [sky.sunProxy, sky.moon, sky.secondSun] as const;
const SUN = 0;
const MOON = 1;
const SECOND_SUN = 2;

/**
 * A scatterer's colour above the atmosphere, as a share of our sun. All 0 for one too low or too
 * faint to matter.
 */
export function scattererColor(values: Float64Array, index: number, out: Vec3): Vec3 {
  // A moonlit sky is truly as bright against the ground as a sunlit one, and reads as day. Night
  // vision sees it darker.
  const MOONLIT_SKY_SCALE = 0.4;
  // The light of a body that has set fades from the sky between these elevations.
  const SCATTERING_FADES_DEG = -20;
  const SCATTERING_GONE_DEG = -24;

  const elevationDeg = values[SCATTERERS[index].elevation];
  const presence = smoothstep(SCATTERING_GONE_DEG, SCATTERING_FADES_DEG, elevationDeg);
  for (let c = 0; c < 3; c++) {
    let color = 1;
    if (index === MOON) {
      color = values[DERIVED.moonlight] * MOON_TINT[c] * MOONLIT_SKY_SCALE;
    } else if (index === SECOND_SUN) {
      color = values[sky.secondSun.brightness] * values[sky.secondSun.color + c];
    }
    out[c] = presence * color;
  }
  return out;
}

export const airglowShare = (values: Float64Array): number => Math.min(1, values[sky.gas]);

const summary = new Float64Array(SUMMARY.length);
const tint: Vec3 = [0, 0, 0];
const lux: Vec3 = [0, 0, 0];
const meteredLight = createLight();

const luminanceAt = (values: ArrayLike<number>, at: number): number =>
  luminance(values[at], values[at + 1], values[at + 2]);

/** Lux from a disc that the horizon may cut. */
function discLux(atmosphere: Atmosphere, elevationDeg: number, radiusDeg: number, out: Vec3): Vec3 {
  // A disc sets over its own width and this much more on each side.
  const HORIZON_BLUR_DEG = 0.3;

  atmosphere.directLux(Math.max(0, elevationDeg), 0, out);
  const edgeDeg = radiusDeg + HORIZON_BLUR_DEG;
  const visibleShare = smoothstep(-edgeDeg, edgeDeg, elevationDeg);
  for (let c = 0; c < 3; c++) {
    out[c] *= visibleShare;
  }
  return out;
}

/** Sums every scatterer's sky into `light`, in lux and cd/m2, and returns the metered lux. */
function sumSkyLight(values: Float64Array, atmosphere: Atmosphere, light: Light): number {
  // The airglow at the horizon, and its cosine-weighted mean, as multiples of that overhead.
  const AIRGLOW_AT_HORIZON = 2;
  const AIRGLOW_MEAN = 1.2;

  // The light meter reads a weighted sum of three things. First is the sky on level ground. After
  // dusk it is the only light, and is allowed to show brighter.
  const SKY_WEIGHT = 1.1;
  const SKY_WEIGHT_ADDED_BY_DAY = 1.1;
  // Second is the bright side of the sky, to which a camera might be turned. In twilight it is
  // small.
  const BRIGHT_SIDE_WEIGHT = 0.6;
  const BRIGHT_SIDE_WEIGHT_ADDED_BY_DAY = 2.9;
  // Third is direct light, from a disc of a fixed size.
  const DIRECT_WEIGHT = 0.2;
  const DIRECT_WEIGHT_ADDED_OVERHEAD = 0.6;
  const METERED_DISC_RADIUS_DEG = 1;

  light.fill(0);
  let meteredLux = 0;
  for (let index = 0; index < SCATTERERS.length; index++) {
    const brightness = luminanceAt(scattererColor(values, index, tint), 0);
    if (brightness === 0) {
      continue;
    }
    const elevationDeg = values[SCATTERERS[index].elevation];
    atmosphere.summary(elevationDeg, summary);
    for (let c = 0; c < 3; c++) {
      light[LIGHT.sky + c] += tint[c] * summary[SUMMARY.irradiance + c];
      light[LIGHT.zenith + c] += tint[c] * summary[SUMMARY.zenith + c];
      light[LIGHT.horizon + c] += tint[c] * summary[SUMMARY.horizon + c];
      if (index === SUN) {
        const difference = summary[SUMMARY.facing + c] - summary[SUMMARY.away + c];
        light[LIGHT.sunward + c] = (tint[c] * difference) / 2;
      }
    }

    const brightSideLux = luminanceAt(summary, SUMMARY.facing) - luminanceAt(summary, SUMMARY.away);
    const risen = smoothstep(DUSK_DEG, 0, elevationDeg);
    const brightSideWeight = BRIGHT_SIDE_WEIGHT + BRIGHT_SIDE_WEIGHT_ADDED_BY_DAY * risen;
    meteredLux += brightSideWeight * brightness * brightSideLux;

    discLux(atmosphere, elevationDeg, METERED_DISC_RADIUS_DEG, lux);
    const overhead = Math.max(0, Math.sin(elevationDeg * RAD_PER_DEG));
    const directWeight = DIRECT_WEIGHT + DIRECT_WEIGHT_ADDED_OVERHEAD * overhead;
    meteredLux += brightness * luminanceAt(lux, 0) * directWeight;
  }
  for (let c = 0; c < 3; c++) {
    const glow = AIRGLOW[c] * airglowShare(values);
    light[LIGHT.sky + c] += Math.PI * AIRGLOW_MEAN * glow;
    light[LIGHT.zenith + c] += glow;
    light[LIGHT.horizon + c] += AIRGLOW_AT_HORIZON * glow;
  }
  const day = smoothstep(DUSK_DEG, 0, values[sky.sunProxy.elevation]);
  const skyWeight = SKY_WEIGHT + SKY_WEIGHT_ADDED_BY_DAY * day;
  return (skyWeight * luminanceAt(light, LIGHT.sky) + meteredLux) * deckTransmission(values);
}

/** The eye adapts, but not fully: noon is bright, a moonlit night dim, and starlight dimmer. */
function exposureOf(meteredLux: number, compensationStops: number): number {
  // A reading of `NOON_LUX` is exposed to `NOON_LEVEL`, in three.js units.
  const NOON_LUX = 1e5;
  const NOON_LEVEL = 4.6;
  // At 0 every reading would be exposed to the same level, and at 1 nothing would adapt.
  const LEVEL_EXPONENT = 0.18;
  // The eye adapts less and less below this reading. With no light at all, it is adapted to it.
  const DARKEST_ADAPTED_LUX = 0.012;
  // A film shows a night that is darker than moonlight brighter than the eye sees it.
  const NIGHT_LIFT = 2.4;
  const MOONLIGHT_LUX = 0.05;

  const adaptedLux = meteredLux + DARKEST_ADAPTED_LUX;
  const lift = lerp(NIGHT_LIFT, 1, smoothstep(DARKEST_ADAPTED_LUX, MOONLIGHT_LUX, meteredLux));
  const level = 2 ** compensationStops * NOON_LEVEL * (adaptedLux / NOON_LUX) ** LEVEL_EXPONENT;
  return (lift * level) / adaptedLux;
}

/** The automatic exposure of a state. */
export const meterExposure = (values: Float64Array, atmosphere: Atmosphere): number =>
  exposureOf(sumSkyLight(values, atmosphere, meteredLight), values[sky.compensation]);

/** Writes `scale * lux * tint` as a disc's radiance, dimmed to under `limit` with its hue kept. */
function writeDisc(light: Light, at: number, scale: number, limit: number): void {
  const largest = scale * Math.max(lux[0] * tint[0], lux[1] * tint[1], lux[2] * tint[2]);
  for (let c = 0; c < 3; c++) {
    light[at + c] = (scale * lux[c] * tint[c]) / (1 + largest / limit);
  }
}

const steradiansOf = (radiusDeg: number): number => Math.PI * (radiusDeg * RAD_PER_DEG) ** 2;

function writeDiscs(
  values: Float64Array,
  atmosphere: Atmosphere,
  light: Light,
  discIsTinted: boolean,
): void {
  const MOON_FACE_CD_PER_M2 = 4000;
  // A real disc is 100,000 times the sky, which overflows half floats and floods any bloom.
  const MAX_DISC_RADIANCE = 150;
  // Low enough that the moon's surface reads at night.
  const MAX_MOON_RADIANCE = 2.6;

  const exposure = values[sky.exposure];
  atmosphere.directLux(Math.max(0, values[sky.sunProxy.elevation]), 0, lux);
  for (let c = 0; c < 3; c++) {
    tint[c] = discIsTinted ? values[sky.disc.color + c] : 1;
  }
  const sunScale = exposure / steradiansOf(values[sky.disc.radius]);
  const sunShare = Math.min(1, values[sky.disc.intensity]);
  writeDisc(light, LIGHT.disc, sunScale * sunShare, MAX_DISC_RADIANCE);

  atmosphere.directLux(Math.max(0, values[sky.secondSun.elevation]), 0, lux);
  scattererColor(values, SECOND_SUN, tint);
  const secondSunScale = exposure / steradiansOf(values[sky.secondSun.radius]);
  writeDisc(light, LIGHT.secondDisc, secondSunScale, MAX_DISC_RADIANCE);

  atmosphere.directLux(Math.max(0, values[sky.moon.elevation]), 0, lux);
  for (let c = 0; c < 3; c++) {
    tint[c] = values[sky.moon.color + c] / SUN_LUX[c];
  }
  const moonScale = MOON_FACE_CD_PER_M2 * exposure * values[sky.moon.brightness];
  const moonLimit = MAX_MOON_RADIANCE * values[sky.moon.brightness] + 1e-9;
  writeDisc(light, LIGHT.moonFace, moonScale, moonLimit);
}

/** Writes `scale * lux`, exposed, as the direct light of the sun or of the moon. */
function writeDirectLight(
  light: Light,
  at: number,
  values: Float64Array,
  isMoon: boolean,
  scale: number,
): void {
  for (let c = 0; c < 3; c++) {
    const shareOfSun = isMoon ? values[DERIVED.moonlight] * MOON_TINT[c] : 1;
    light[at + c] = lux[c] * scale * values[sky.exposure] * shareOfSun;
  }
}

/** The clouds keep the sun after it has set for the ground, so their light may not be the key. */
function writeCloudLight(
  values: Float64Array,
  source: KeySource,
  atmosphere: Atmosphere,
  light: Light,
): void {
  // Below this elevation the sun has set even for the cirrus.
  const CIRRUS_SUNSET_DEG = -4.5;

  const sunElevationDeg = values[sky.sunProxy.elevation];
  const isAlmanacMoon = source === "almanac" && sunElevationDeg < CIRRUS_SUNSET_DEG;
  const isMoon = source === "moon" || isAlmanacMoon;
  const presence = isAlmanacMoon ? smoothstep(CIRRUS_SUNSET_DEG, DUSK_DEG, sunElevationDeg) : 1;
  const sunOrMoon = isMoon ? sky.moon : sky.sunProxy;
  const body = source === "almanac" || source === "none" ? sunOrMoon : CH.key;
  values[DERIVED.cloudLight.azimuth] = values[body.azimuth];
  values[DERIVED.cloudLight.elevation] = values[body.elevation];

  const deckMiddleM = values[CH.clouds.height] + 0.5 * values[CH.clouds.thickness];
  atmosphere.directLux(values[body.elevation], deckMiddleM / 1000, lux);
  writeDirectLight(light, LIGHT.onDeck, values, isMoon, presence);
  atmosphere.directLux(values[body.elevation], CIRRUS_HEIGHT_M / 1000, lux);
  writeDirectLight(light, LIGHT.onCirrus, values, isMoon, presence);
}

/** Meters the exposure unless it is written, and writes the light that the physical sky gives. */
export function physicalLight(
  values: Float64Array,
  source: KeySource,
  atmosphere: Atmosphere,
  light: Light,
  discIsTinted: boolean,
): void {
  const meteredLux = sumSkyLight(values, atmosphere, light);
  if (Number.isNaN(values[sky.exposure])) {
    values[sky.exposure] = exposureOf(meteredLux, values[sky.compensation]);
  }
  for (let i = 0; i < LIGHT.length; i++) {
    light[i] *= values[sky.exposure];
  }
  writeDiscs(values, atmosphere, light, discIsTinted);

  const isMoon = keyIsMoon(source, values);
  const keyRadiusDeg = values[isMoon ? sky.moon.radius : sky.disc.radius];
  discLux(atmosphere, values[CH.key.elevation], keyRadiusDeg, lux);
  writeDirectLight(light, LIGHT.key, values, isMoon, source === "none" ? 0 : 1);
  writeCloudLight(values, source, atmosphere, light);
}

/** The physical sky in cd/m2. The shaders have its twin. */
export function physicalRadiance(
  values: Float64Array,
  atmosphere: Atmosphere,
  view: Readonly<Vec3>,
): Vec3 {
  const horizonGain = 1 + (1 - view[1]) ** 4;
  const total = AIRGLOW.map((glow) => glow * airglowShare(values) * horizonGain) as Vec3;
  SCATTERERS.forEach((body, index) => {
    scattererColor(values, index, tint);
    if (luminanceAt(tint, 0) === 0) {
      return;
    }
    const towardsBody = directionOf(values[body.azimuth], values[body.elevation]);
    const radiance = atmosphere.radiance(view, towardsBody, lux);
    for (let c = 0; c < 3; c++) {
      total[c] += tint[c] * radiance[c];
    }
  });
  return total;
}
