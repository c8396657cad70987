import { CH } from "../timeline/layout.js";
import type { Atmosphere } from "./atmosphere/atmosphere.js";
import { authoredLight } from "./authored.js";
import { almanacPresence, type Source } from "./bodies.js";
import { cloudTransmission, deckClosure, deckCover } from "./deck.js";
import { createLight, LIGHT } from "./light.js";
import { lerp, RAD_PER_DEG } from "./math.js";
import { physicalLight } from "./physical.js";
import { DERIVED, settle, settleColor } from "./state.js";

const light = createLight();
const scattered = createLight();
const irradiance = new Float64Array(3);

/**
 * Gives a light's colour and intensity their defaults from an irradiance. The colour's largest
 * component is 1.
 */
function settleLight(
  values: Float64Array,
  channels: { color: number; intensity: number },
  from: Float64Array,
  at: number,
  scale: number,
): void {
  const largest = Math.max(from[at], from[at + 1], from[at + 2]);
  settle(values, channels.intensity, largest * scale);
  if (Number.isNaN(values[channels.color])) {
    for (let c = 0; c < 3; c++) {
      values[channels.color + c] = largest > 0 ? from[at + c] / largest : 1;
    }
  }
}

function settleKey(values: Float64Array, source: Source): void {
  const { key } = CH;
  const colorIsWritten = !Number.isNaN(values[key.color]);
  const intensityIsWritten = !Number.isNaN(values[key.intensity]);
  settleLight(values, key, light, LIGHT.key, 1 - deckClosure(values));
  if (source === "none") {
    values[key.intensity] = values[key.shadows] = 0;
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

/** The sky's light on the ground: the open sky, what comes through the clouds, and their glow. */
function settleAmbient(values: Float64Array): void {
  const cover = deckCover(values);
  const through = cloudTransmission(values);
  const beamOnTop = Math.max(0.08, Math.sin(values[DERIVED.cloudLight.elevation] * RAD_PER_DEG));
  for (let c = 0; c < 3; c++) {
    const onTop = light[LIGHT.sky + c] + light[LIGHT.onDeck + c] * beamOnTop;
    const base =
      onTop * through * values[CH.clouds.color + c] + Math.PI * values[CH.clouds.emission + c];
    irradiance[c] = lerp(light[LIGHT.sky + c], base, cover);
    values[DERIVED.clearSkyRadiance + c] = light[LIGHT.sky + c] / Math.PI;
    values[DERIVED.cloudBaseRadiance + c] = base / Math.PI;
    values[DERIVED.ambientSunwardGain + c] = Math.min(
      0.45,
      (light[LIGHT.lean + c] * (1 - cover)) / (irradiance[c] + 1e-9),
    );
  }
  if (!Number.isNaN(values[CH.ambient.color])) {
    for (let c = 0; c < 3; c++) values[DERIVED.ambientSunwardGain + c] = 0;
  }
  settleLight(values, CH.ambient, irradiance, 0, 1);
}

const SIGHTLINE_DEPTH = -Math.log(0.05);
const DEFAULT_SIGHTLINE = 60_000;
const LONGEST_SIGHTLINE = 1e9;

export const sightlineOf = (extinction: number): number =>
  Math.min(LONGEST_SIGHTLINE, SIGHTLINE_DEPTH / extinction);

function settleAir(values: Float64Array): void {
  const { air } = CH;
  if (Number.isNaN(values[air.extinction])) {
    settle(values, air.sightline, DEFAULT_SIGHTLINE);
  }
  settle(values, air.extinction, SIGHTLINE_DEPTH / values[air.sightline]);
  settle(values, air.sightline, sightlineOf(values[air.extinction]));
  values[DERIVED.airColorWritten] = Number.isNaN(values[air.color]) ? 0 : 1;
  const closure = deckClosure(values);
  for (let c = 0; c < 3; c++) {
    irradiance[c] = lerp(light[LIGHT.horizon + c], values[DERIVED.cloudBaseRadiance + c], closure);
  }
  settleColor(values, air.color, irradiance);
}

/**
 * Derives every light and colour that the timeline left to the sky. The bodies are already placed.
 */
export function settleLighting(values: Float64Array, source: Source, atmosphere: Atmosphere): void {
  const { sky } = CH;
  settle(
    values,
    sky.physical,
    Number.isNaN(values[sky.zenithColor]) && Number.isNaN(values[sky.horizonColor]) ? 1 : 0,
  );
  const discIsTinted = !Number.isNaN(values[sky.disc.color]);
  authoredLight(values, source, light);
  values[DERIVED.cloudLight.azimuth] = values[CH.key.azimuth];
  values[DERIVED.cloudLight.elevation] = values[CH.key.elevation];

  const physical = values[sky.physical];
  if (physical > 0) {
    physicalLight(values, source, atmosphere.set(values), scattered, discIsTinted);
    for (let i = 0; i < LIGHT.length; i++) {
      light[i] = lerp(light[i], scattered[i], physical);
    }
  }
  settle(values, sky.exposure, 1);
  settleKey(values, source);
  settleAmbient(values);
  settleAir(values);
  settleColor(values, sky.zenithColor, light, LIGHT.zenith);
  settleColor(values, sky.horizonColor, light, LIGHT.horizon);
  for (let c = 0; c < 3; c++) {
    values[DERIVED.disc + c] = light[LIGHT.disc + c];
    values[DERIVED.secondDisc + c] = light[LIGHT.secondDisc + c];
    values[DERIVED.moonFace + c] = light[LIGHT.moonFace + c];
    values[DERIVED.cloudLight.onDeck + c] = light[LIGHT.onDeck + c];
    values[DERIVED.cloudLight.onCirrus + c] = light[LIGHT.onCirrus + c];
  }
}
