// The textures that give clouds their shapes. Both tile, and both come from the timeline's seed.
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
import { addValueNoise, addWorleyNoise, standardise } from "./fields.js";

const BILLOW_SIZE = 64;
const WEATHER_SIZE = 256;
const TILING = {
  minFilter: LinearFilter,
  magFilter: LinearFilter,
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  wrapR: RepeatWrapping,
  needsUpdate: true,
};

type Octave = readonly [cells: number, amplitude: number];

const BILLOW_OCTAVES: Octave[] = [
  [4, 1],
  [8, 0.5],
  [15, 0.24],
];
/** A byte holds the billows' mean at this level, and one deviation in this many. */
const MEAN_LEVEL = 127.5;
const LEVELS_PER_DEVIATION = 48;

/** Clouds stand on Worley cells, and gather into groups by a broad value noise. */
const COVERAGE_OCTAVES: Octave[] = [
  [9, 1],
  [17, 1],
  [33, 0.45],
];
const GROUP_CELLS = 4;
const GROUP_AMPLITUDE = 0.25;
const HEIGHT_CELLS = [5, 11];
const FIBRE_CELLS = [6, 13, 27, 55, 111];
const FIBRE_PERSISTENCE = 0.62;

export interface Noise extends Part {
  /** Whether the timeline ever shows a deck or cirrus. */
  readonly hasClouds: boolean;
  readonly uniforms: Record<"billowNoise" | "weatherMap", IUniform<Texture | null>>;
}

function createBillowNoise(seed: number): Data3DTexture {
  const field = new Float32Array(BILLOW_SIZE ** 3);
  for (const [cells, amplitude] of BILLOW_OCTAVES) {
    addWorleyNoise(field, BILLOW_SIZE, cells, amplitude, seed);
  }
  const levels = standardise(field).map((value) => MEAN_LEVEL + LEVELS_PER_DEVIATION * value);
  const bytes = new Uint8Array(new Uint8ClampedArray(levels).buffer);
  const texture = new Data3DTexture(bytes, BILLOW_SIZE, BILLOW_SIZE, BILLOW_SIZE);
  return Object.assign(texture, TILING, { format: RedFormat });
}

/** Its four channels are where clouds stand, how tall they grow, and two of fibres for cirrus. */
function createWeatherMap(seed: number): DataTexture {
  const channels = Array.from({ length: 4 }, () => new Float32Array(WEATHER_SIZE ** 2));
  const [coverage, height, ...fibres] = channels;
  for (const [cells, amplitude] of COVERAGE_OCTAVES) {
    addWorleyNoise(coverage, WEATHER_SIZE, cells, amplitude, seed);
  }
  addValueNoise(coverage, WEATHER_SIZE, GROUP_CELLS, GROUP_CELLS, GROUP_AMPLITUDE, seed);
  for (const cells of HEIGHT_CELLS) {
    addValueNoise(height, WEATHER_SIZE, cells, cells, 1, seed + 1);
  }
  for (const [i, field] of fibres.entries()) {
    for (const [octave, cells] of FIBRE_CELLS.entries()) {
      addValueNoise(field, WEATHER_SIZE, cells, cells, FIBRE_PERSISTENCE ** octave, seed + 2 + i);
    }
  }
  channels.forEach(standardise);
  const halves = new Uint16Array(4 * coverage.length);
  for (let i = 0; i < halves.length; i++) {
    halves[i] = DataUtils.toHalfFloat(channels[i & 3][i >> 2]);
  }
  return Object.assign(
    new DataTexture(halves, WEATHER_SIZE, WEATHER_SIZE, RGBAFormat, HalfFloatType),
    TILING,
  );
}

/** Makes only the noise that a timeline needs. */
export function createNoise(timeline: Timeline): Noise {
  const hasClouds =
    usesChannel(timeline, "clouds.coverage") || usesChannel(timeline, "clouds.cirrus");
  const hasBillows = hasClouds || usesChannel(timeline, "sky.disc.turbulence");
  const billowNoise = hasBillows ? createBillowNoise(timeline.seed) : null;
  const weatherMap = hasClouds ? createWeatherMap(timeline.seed) : null;
  return {
    hasClouds,
    uniforms: { billowNoise: { value: billowNoise }, weatherMap: { value: weatherMap } },
    dispose() {
      billowNoise?.dispose();
      weatherMap?.dispose();
    },
  };
}
