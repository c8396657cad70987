// Places are galactic: the longitude as a share of a turn, and the sine of the latitude. The Milky
// Way lies between sines of -0.5 and 0.5.
import { DataTexture, LinearFilter, RedFormat, RepeatWrapping } from "three";
import { clamp, lerp } from "../../model/math.js";
import { addValueNoise } from "../clouds/fields.js";
import { BRIGHTEST_CELL, COLUMNS, MILKY_WAY, ROWS } from "./catalogue.packed";
import { once, unpack } from "./packed.js";

const MAP_WIDTH = 1440;
const MAP_HEIGHT = 256;

/** The catalogue's outlines from 0 to 1, blurred twice each way so that none shows as a step. */
const outlines = once(() => {
  let cells = Float32Array.from(unpack(MILKY_WAY), (count) => count / BRIGHTEST_CELL);
  for (const step of [1, COLUMNS, 1, COLUMNS]) {
    cells = cells.map(
      (cell, i, all) => (2 * cell + (all[i - step] ?? 0) + (all[i + step] ?? 0)) / 4,
    );
  }
  return cells;
});

/** From 0 to 1: the outlines, and a faint glow along the whole plane. */
export function milkyWayAt(turn: number, sinLatitude: number): number {
  const PLANE_GLOW = 0.2;
  const cells = outlines();
  const x = turn * COLUMNS + COLUMNS - 0.5;
  const y = clamp((sinLatitude + 0.5) * ROWS - 0.5, 0, ROWS - 1.001);
  const left = Math.floor(x) % COLUMNS;
  const right = (left + 1) % COLUMNS;
  const row = Math.floor(y) * COLUMNS;
  const below = lerp(cells[row + left], cells[row + right], x % 1);
  const above = lerp(cells[row + COLUMNS + left], cells[row + COLUMNS + right], x % 1);
  const nearPlane = Math.max(0, 1 - (2 * sinLatitude) ** 2) ** 4;
  return lerp(lerp(below, above, y % 1), nearPlane, PLANE_GLOW);
}

function dustNoise(): Float32Array {
  const OCTAVES = 5;
  const FIRST_COLUMNS = 60;
  const FIRST_ROWS = 10;
  const PERSISTENCE = 0.85;
  const dust = new Float32Array(MAP_WIDTH * MAP_HEIGHT);
  for (let octave = 0; octave < OCTAVES; octave++) {
    addValueNoise(
      dust,
      MAP_WIDTH,
      FIRST_COLUMNS << octave,
      FIRST_ROWS << octave,
      PERSISTENCE ** octave,
      octave,
    );
  }
  return dust;
}

/** The root of its light, mottled with dust where it is bright. */
const mapBytes = once(() => {
  const BRIGHTEST_LEVEL = 235;
  const GAMMA = 0.8;
  const DUST_DEPTH = 0.2;
  const DUST_ONSET = 3;
  const dust = dustNoise();
  const bytes = new Uint8ClampedArray(dust.length);
  for (let i = 0; i < bytes.length; i++) {
    const turn = ((i % MAP_WIDTH) + 0.5) / MAP_WIDTH;
    const sinLatitude = (Math.floor(i / MAP_WIDTH) + 0.5) / MAP_HEIGHT - 0.5;
    const glow = milkyWayAt(turn, sinLatitude);
    const mottling = 1 + DUST_DEPTH * Math.min(1, DUST_ONSET * glow) * dust[i];
    bytes[i] = BRIGHTEST_LEVEL * glow ** GAMMA * mottling;
  }
  return new Uint8Array(bytes.buffer);
});

export function createMilkyWayMap(): DataTexture {
  const map = new DataTexture(mapBytes(), MAP_WIDTH, MAP_HEIGHT, RedFormat);
  return Object.assign(map, {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    wrapS: RepeatWrapping,
    needsUpdate: true,
  });
}
