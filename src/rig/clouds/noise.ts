import {
  Data3DTexture,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  RedFormat,
  RepeatWrapping,
  RGBAFormat,
  type IUniform,
  type Texture,
} from "three";
import type { Timeline } from "../../timeline/timeline.js";
import { usesChannel } from "../../timeline/usage.js";
import type { Part } from "../part.js";
import { addDomes, addValueNoise, standardise } from "./fields.js";

const BILLOW_SIDE = 64;
const WEATHER_SIDE = 256;
const TILING = {
  minFilter: LinearFilter,
  magFilter: LinearFilter,
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  wrapR: RepeatWrapping,
  needsUpdate: true,
};

/** The textures of shaders/lib/noise.glsl. */
export interface Noise extends Part {
  readonly uniforms: Record<"skyBillows" | "skyWeather", IUniform<Texture | null>>;
}

function billows(seed: number): Data3DTexture {
  const field = new Float32Array(BILLOW_SIDE ** 3);
  for (const [cells, amount] of [
    [4, 1],
    [8, 0.5],
    [15, 0.24],
  ]) {
    addDomes(field, BILLOW_SIDE, cells, amount, seed);
  }
  const bytes = new Uint8ClampedArray(standardise(field).map((value) => 127.5 + 48 * value));
  return Object.assign(
    new Data3DTexture(new Uint8Array(bytes.buffer), BILLOW_SIDE, BILLOW_SIDE, BILLOW_SIDE),
    TILING,
    { format: RedFormat },
  );
}

function weather(seed: number): DataTexture {
  const fields = [0, 1, 2, 3].map(() => new Float32Array(WEATHER_SIDE ** 2));
  const [places, heights, ...fibres] = fields;
  for (const [cells, amount] of [
    [9, 1],
    [17, 1],
    [33, 0.45],
  ]) {
    addDomes(places, WEATHER_SIDE, cells, amount, seed);
  }
  addValueNoise(places, WEATHER_SIDE, 4, 4, 0.25, seed);
  for (const cells of [5, 11]) {
    addValueNoise(heights, WEATHER_SIDE, cells, cells, 1, seed + 1);
  }
  fibres.forEach((field, i) =>
    [6, 13, 27, 55, 111].forEach((cells, octave) =>
      addValueNoise(field, WEATHER_SIDE, cells, cells, 0.62 ** octave, seed + 2 + i),
    ),
  );
  fields.forEach(standardise);
  const halves = new Uint16Array(4 * places.length).map((_, i) =>
    DataUtils.toHalfFloat(fields[i & 3][i >> 2]),
  );
  return Object.assign(
    new DataTexture(halves, WEATHER_SIDE, WEATHER_SIDE, RGBAFormat, HalfFloatType),
    TILING,
  );
}

/** Makes the noise that a timeline needs, from its seed. */
export function createNoise(timeline: Timeline): Noise {
  const hasClouds =
    usesChannel(timeline, "clouds.coverage") || usesChannel(timeline, "clouds.cirrus");
  const uniforms = {
    skyBillows: {
      value:
        hasClouds || usesChannel(timeline, "sky.disc.turbulence") ? billows(timeline.seed) : null,
    },
    skyWeather: { value: hasClouds ? weather(timeline.seed) : null },
  };
  return {
    uniforms,
    dispose() {
      uniforms.skyBillows.value?.dispose();
      uniforms.skyWeather.value?.dispose();
    },
  };
}
