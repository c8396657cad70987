import { DataTexture, LinearFilter, RepeatWrapping } from "three";
import { chanceOf } from "./chance.js";

/** A sine across a tile: whole turns along each side, its height and its phase. */
type Wave = [x: number, y: number, amount: number, phase: number];

/** A sum of waves with a deviation of 1. It tiles. */
function sumOf(side: number, waves: Wave[]): Float32Array {
  const field = new Float32Array(side * side);
  const scale = Math.SQRT2 / Math.hypot(...waves.map((wave) => wave[2]));
  const sines = Float32Array.from({ length: side }, (_, i) => Math.sin((2 * Math.PI * i) / side));
  for (const [kx, ky, amount, phase] of waves) {
    const height = amount * scale;
    for (let y = 0, i = 0; y < side; y++) {
      for (let x = 0, turn = ky * y + Math.floor(phase * side); x < side; x++, i++, turn += kx) {
        field[i] += height * sines[turn & (side - 1)];
      }
    }
  }
  return field;
}

/**
 * Waves of `low` to `high` turns, within `spread` radians of the y axis, whose height falls as
 * their frequency to the power `fall`.
 */
function spectrum(
  seed: number,
  count: number,
  low: number,
  high: number,
  spread: number,
  fall: number,
): Wave[] {
  const chance = chanceOf(seed);
  return Array.from({ length: count }, (_, i) => {
    const turns = low * (high / low) ** ((i + chance()) / count);
    const angle = chance(-spread, spread);
    return [
      Math.round(turns * Math.sin(angle)),
      Math.round(turns * Math.cos(angle)),
      turns ** -fall,
      chance(),
    ];
  });
}

function tileOf(side: number, channels: Float32Array[]): DataTexture {
  const bytes = new Uint8ClampedArray(4 * side * side);
  channels.forEach((field, c) => {
    for (let i = 0; i < field.length; i++) {
      bytes[4 * i + c] = 127.5 + 42.5 * field[i];
    }
  });
  return Object.assign(new DataTexture(new Uint8Array(bytes.buffer), side, side), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/** Slope along x and y, then height, each with 0.5 for 0 and three deviations to either end. */
function reliefOf(side: number, height: Float32Array): DataTexture {
  const last = side - 1;
  const slopes = [
    height.map(
      (_, i) => height[(i & ~last) | ((i + 1) & last)] - height[(i & ~last) | ((i - 1) & last)],
    ),
    height.map(
      (_, i) => height[(i + side) & (side * side - 1)] - height[(i - side) & (side * side - 1)],
    ),
  ];
  const deviation = Math.sqrt(
    slopes[1].reduce((sum, slope) => sum + slope * slope, 0) / height.length,
  );
  return tileOf(side, [...slopes.map((field) => field.map((slope) => slope / deviation)), height]);
}

/** Four unrelated noises: two broad, one of lace, and one fine. */
export function createGrain(): DataTexture {
  const lace = sumOf(256, spectrum(3, 48, 7, 50, Math.PI, 0.75)).map(
    (value) => 2.2 - 2.8 * Math.abs(value),
  );
  return tileOf(256, [
    sumOf(256, spectrum(1, 64, 1.5, 40, Math.PI, 0.85)),
    sumOf(256, spectrum(2, 64, 2, 60, Math.PI, 0.7)),
    lace,
    sumOf(256, spectrum(4, 96, 8, 110, Math.PI, 0.2)),
  ]);
}

/**
 * Waves of nearly one length and bearing fork and rejoin, as ripples in sand do. Only their phase
 * is kept, so that all stand equally high.
 */
export function createRipples(): DataTexture {
  const waves = spectrum(5, 28, 22, 31, 0.3, 0);
  const across = sumOf(512, waves);
  const along = sumOf(
    512,
    waves.map(([x, y, amount, phase]) => [x, y, amount, phase + 0.25]),
  );
  return reliefOf(
    512,
    across.map(
      (value, i) =>
        (1.7 *
          (value +
            (0.22 * (value * value - along[i] * along[i])) / (Math.hypot(value, along[i]) + 0.3))) /
        (Math.hypot(value, along[i]) + 0.55),
    ),
  );
}

export const createWaves = (): DataTexture =>
  reliefOf(256, sumOf(256, spectrum(6, 90, 3, 48, 1.05, 1.15)));
