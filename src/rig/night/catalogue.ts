import { hash01 } from "../../model/hash.js";
import { colorOfKelvin } from "../../timeline/color.js";
import { addValueNoise } from "../clouds/fields.js";
import { MILKY_WAY, STARS } from "./catalogue.packed";

export const GALAXY_WIDTH = 1440;
export const GALAXY_HEIGHT = 256;
/** The size of the packed outlines, and their largest value. */
const [COLUMNS, ROWS, BRIGHTEST] = [360, 64, 20];
/** Faint points that give the Milky Way its grain. They are not real stars. */
const GRAINS = 14_000;

/** scripts/catalogue.mjs packs one number in a letter. */
const numbersOf = (letters: string): Uint8Array =>
  Uint8Array.from(letters, (letter) => letter.charCodeAt(0) - 35);

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

/** The outlines from 0 to 1, blurred so that none shows as a step. */
const outlines = once(() => {
  let cells = Float32Array.from(numbersOf(MILKY_WAY), (count) => count / BRIGHTEST);
  for (const step of [1, COLUMNS, 1, COLUMNS]) {
    cells = cells.map(
      (cell, i, all) => (2 * cell + (all[i - step] ?? 0) + (all[i + step] ?? 0)) / 4,
    );
  }
  return cells;
});

/**
 * The Milky Way's brightness at a share of a turn and a sin(latitude), with a faint glow beyond its
 * outlines.
 */
function glowAt(turn: number, z: number): number {
  const cells = outlines();
  const x = turn * COLUMNS + COLUMNS - 0.5;
  const y = Math.min(ROWS - 1.001, Math.max(0, (z + 0.5) * ROWS - 0.5));
  const row = (at: number): number =>
    cells[at + (Math.floor(x) % COLUMNS)] * (1 - (x % 1)) +
    cells[at + ((Math.floor(x) + 1) % COLUMNS)] * (x % 1);
  const at = Math.floor(y) * COLUMNS;
  return (
    0.8 * (row(at) * (1 - (y % 1)) + row(at + COLUMNS) * (y % 1)) +
    0.2 * Math.max(0, 1 - 4 * z * z) ** 4
  );
}

/** The root of the Milky Way's light, mottled with dust. */
export const galaxyBytes = once(() => {
  const dust = new Float32Array(GALAXY_WIDTH * GALAXY_HEIGHT);
  for (let octave = 0; octave < 5; octave++) {
    addValueNoise(dust, GALAXY_WIDTH, 60 << octave, 10 << octave, 0.85 ** octave, octave);
  }
  const bytes = new Uint8ClampedArray(dust.length);
  for (let i = 0; i < bytes.length; i++) {
    const glow = glowAt(
      ((i % GALAXY_WIDTH) + 0.5) / GALAXY_WIDTH,
      (Math.floor(i / GALAXY_WIDTH) + 0.5) / GALAXY_HEIGHT - 0.5,
    );
    bytes[i] = 235 * glow ** 0.8 * (1 + 0.2 * Math.min(1, 3 * glow) * dust[i]);
  }
  return new Uint8Array(bytes.buffer);
});

/** A star's colour from its B-V index (Ballesteros, 2012), paled as the eye sees it at night. */
function colorOf(bv: number): number[] {
  const kelvin = 4600 * (1 / (0.92 * bv + 1.7) + 1 / (0.92 * bv + 0.62));
  const color = colorOfKelvin(kelvin);
  return color.map((part) => (part / color[1]) ** 0.75);
}

/** Each star's galactic direction, and its light as shaders/stars.vert.glsl takes it. */
export const starField = once(() => {
  const planes = numbersOf(STARS);
  const count = planes.length / 5;
  const colors = Array.from({ length: 13 }, (_, step) => colorOf(step / 5 - 0.4));
  const directions: number[] = [];
  const lights: number[] = [];
  const add = (
    turn: number,
    z: number,
    magnitude: number,
    color: number[],
    isGrain: number,
  ): void => {
    const longitude = (turn - 0.5) * 2 * Math.PI;
    const level = Math.sqrt(1 - z * z);
    // Film holds a narrower range than the sky has: a magnitude is a factor of 2.1 here, not 2.5.
    const peak = 5 * 2.1 ** -magnitude;
    directions.push(level * Math.cos(longitude), level * Math.sin(longitude), z);
    lights.push(color[0] * peak, color[1] * peak, color[2] * peak, isGrain);
  };
  for (let i = 0, longitude = 0; i < count; i++) {
    const latitude = 90 * planes[count + i] + planes[2 * count + i];
    longitude += planes[i];
    add(
      longitude / 16383,
      Math.sin((latitude / 8099 - 0.5) * Math.PI),
      6 - planes[3 * count + i] / 20,
      colors[planes[4 * count + i]],
      0,
    );
  }
  for (let i = 0, left = GRAINS; left > 0; i++) {
    const [turn, z] = [hash01(i, 1), 2 * hash01(i, 2) - 1];
    if (hash01(i, 3) > 0.16 + (Math.abs(z) < 0.5 ? 1.5 * glowAt(turn, z) : 0)) {
      continue;
    }
    add(turn, z, 6.9 - 1.3 * hash01(i, 4) ** 2, colors[2 + (i % 6)], 1);
    left--;
  }
  return { directions, lights };
});
