import { luminance } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Atmosphere } from "./atmosphere/atmosphere.js";
import { authoredLight } from "./authored.js";
import { almanacPresence, type KeySource } from "./bodies.js";
import { cloudTransmission, deckClosure, deckCover } from "./deck.js";
import * as LIGHT from "./light-layout.js";
import { createLight } from "./light.js";
import { lerp, RAD_PER_DEG } from "./math.js";
import { AIRGLOW, airglowShare, physicalLight } from "./physical.js";
import { DERIVED, fillDefault, fillDefaultColor } from "./state.js";

/** A sightline ends where 5% of the light is left. */
const SIGHTLINE_OPTICAL_DEPTH = -Math.log(0.05);
const LONGEST_SIGHTLINE_M = 1e9;

/** The authored sky's light, and then its mix with the physical sky's. */
const light = createLight();
const fromPhysicalSky = createLight();
const irradiance = new Float64Array(3);
const airColor = new Float64Array(3);

/**
 * Gives a light's colour and intensity their defaults from an irradiance. The colour's largest
 * component is 1.
 */
function fillDefaultLight(
  values: Float64Array,
  channels: { color: number; intensity: number },
  from: Float64Array,
  at: number,
  scale: number,
): void {
  const largest = Math.max(from[at], from[at + 1], from[at + 2]);
  fillDefault(values, channels.intensity, largest * scale);
  if (Number.isNaN(values[channels.color])) {
    for (let c = 0; c < 3; c++) {
      values[channels.color + c] = largest > 0 ? from[at + c] / largest : 1;
    }
  }
}

function deriveKey(values: Float64Array, source: KeySource): void {
  const { key } = CH;
  const colorIsWritten = !Number.isNaN(values[key.color]);
  const intensityIsWritten = !Number.isNaN(values[key.intensity]);
  fillDefaultLight(values, key, light, LIGHT.key, 1 - deckClosure(values));
  if (source === "none") {
    values[key.intensity] = 0;
    values[key.shadows] = 0;
  }
  if (source === "almanac") {
    values[key.intensity] *= almanacPresence(values);
  }
  if (source === "none" || !(colorIsWritten || intensityIsWritten)) {
    return;
  }

  // What the timeline says of the key holds for the clouds too.
  values[DERIVED.cloudLight.azimuth] = values[key.azimuth];
  values[DERIVED.cloudLight.elevation] = values[key.elevation];
  for (let at: number = LIGHT.onDeck; at <= LIGHT.onCirrus; at += 3) {
    const intensity = intensityIsWritten
      ? values[key.intensity]
      : Math.max(light[at], light[at + 1], light[at + 2]);
    for (let c = 0; c < 3; c++) {
      light[at + c] = intensity * values[key.color + c];
    }
  }
}

/** A film lights a moonless night, in which the ground would be black. This adds that fill. */
function addNightFill(values: Float64Array, to: Float64Array): void {
  // About six times starlight, and half of what is left as nautical twilight ends.
  const LEAST_LUX = 0.005;
  const earthlikeShare = values[CH.sky.physical] * airglowShare(values);
  const least = LEAST_LUX * values[CH.sky.exposure] * earthlikeShare;
  const keyMu = Math.max(0, Math.sin(values[CH.key.elevation] * RAD_PER_DEG));
  const onGround = luminance(to[0], to[1], to[2]) + values[CH.key.intensity] * keyMu;
  const fill = Math.max(0, least - onGround) / luminance(AIRGLOW[0], AIRGLOW[1], AIRGLOW[2]);
  for (let c = 0; c < 3; c++) {
    to[c] += fill * AIRGLOW[c];
  }
}

/** The sky's light on the ground: the open sky, what comes through the clouds, and their glow. */
function deriveAmbient(values: Float64Array): void {
  // The top of the deck is uneven, so even a level light falls on it as if at this sine of
  // elevation.
  const MIN_MU_ON_DECK = 0.08;
  const MAX_SUNWARD_GAIN = 0.45;

  const cover = deckCover(values);
  const transmission = cloudTransmission(values);
  const lightMu = Math.sin(values[DERIVED.cloudLight.elevation] * RAD_PER_DEG);
  const muOnDeck = Math.max(MIN_MU_ON_DECK, lightMu);
  for (let c = 0; c < 3; c++) {
    const onTop = light[LIGHT.sky + c] + light[LIGHT.onDeck + c] * muOnDeck;
    const transmitted = onTop * transmission * values[CH.clouds.color + c];
    const base = transmitted + Math.PI * values[CH.clouds.emission + c];
    irradiance[c] = lerp(light[LIGHT.sky + c], base, cover);
    values[DERIVED.clearSkyRadiance + c] = light[LIGHT.sky + c] / Math.PI;
    values[DERIVED.cloudBaseRadiance + c] = base / Math.PI;
    const sunwardGain = (light[LIGHT.sunward + c] * (1 - cover)) / (irradiance[c] + 1e-9);
    values[DERIVED.ambientSunwardGain + c] = Math.min(MAX_SUNWARD_GAIN, sunwardGain);
  }
  if (!Number.isNaN(values[CH.ambient.color])) {
    for (let c = 0; c < 3; c++) {
      values[DERIVED.ambientSunwardGain + c] = 0;
    }
  }
  addNightFill(values, irradiance);
  fillDefaultLight(values, CH.ambient, irradiance, 0, 1);
}

export const sightlineOf = (extinction: number): number =>
  Math.min(LONGEST_SIGHTLINE_M, SIGHTLINE_OPTICAL_DEPTH / extinction);

function deriveAir(values: Float64Array): void {
  const DEFAULT_SIGHTLINE_M = 60_000;

  const { air } = CH;
  if (Number.isNaN(values[air.extinction])) {
    fillDefault(values, air.sightline, DEFAULT_SIGHTLINE_M);
  }
  fillDefault(values, air.extinction, SIGHTLINE_OPTICAL_DEPTH / values[air.sightline]);
  fillDefault(values, air.sightline, sightlineOf(values[air.extinction]));
  values[DERIVED.airColorWritten] = Number.isNaN(values[air.color]) ? 0 : 1;
  const closure = deckClosure(values);
  for (let c = 0; c < 3; c++) {
    airColor[c] = lerp(light[LIGHT.horizon + c], values[DERIVED.cloudBaseRadiance + c], closure);
  }
  fillDefaultColor(values, air.color, airColor);
}

/**
 * Derives every light and colour that the timeline left to the sky. The bodies are already placed.
 */
export function deriveLighting(
  values: Float64Array,
  source: KeySource,
  atmosphere: Atmosphere,
): void {
  const { sky } = CH;
  const isDomeUnwritten =
    Number.isNaN(values[sky.zenithColor]) && Number.isNaN(values[sky.horizonColor]);
  fillDefault(values, sky.physical, isDomeUnwritten ? 1 : 0);
  const discIsTinted = !Number.isNaN(values[sky.disc.color]);
  authoredLight(values, source, light);
  values[DERIVED.cloudLight.azimuth] = values[CH.key.azimuth];
  values[DERIVED.cloudLight.elevation] = values[CH.key.elevation];

  const physical = values[sky.physical];
  if (physical > 0) {
    physicalLight(values, source, atmosphere.set(values), fromPhysicalSky, discIsTinted);
    for (let i = 0; i < LIGHT.length; i++) {
      light[i] = lerp(light[i], fromPhysicalSky[i], physical);
    }
  }
  fillDefault(values, sky.exposure, 1);
  deriveKey(values, source);
  deriveAmbient(values);
  deriveAir(values);
  fillDefaultColor(values, sky.zenithColor, light, LIGHT.zenith);
  fillDefaultColor(values, sky.horizonColor, light, LIGHT.horizon);
  for (let c = 0; c < 3; c++) {
    values[DERIVED.disc + c] = light[LIGHT.disc + c];
    values[DERIVED.secondDisc + c] = light[LIGHT.secondDisc + c];
    values[DERIVED.moonFace + c] = light[LIGHT.moonFace + c];
    values[DERIVED.cloudLight.onDeck + c] = light[LIGHT.onDeck + c];
    values[DERIVED.cloudLight.onCirrus + c] = light[LIGHT.onCirrus + c];
  }
}
