import type { DataTexture } from "three";
import { lerp } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import { floatTexture } from "./birth-table.js";

/**
 * Sixty steps, so that the values of most lists fall on one. shaders/emitters/particle.glsl has the
 * same number.
 */
const SAMPLES = 61;

/** A list of evenly spaced values, at a share of the way along it. */
export function alongLife(values: readonly number[], share: number): number {
  const place = share * (values.length - 1);
  return lerp(values[Math.floor(place)], values[Math.ceil(place)], place % 1);
}

/**
 * What an emitter's particles share. Row 0 is colour and opacity over life, row 1 is glow and size,
 * and its points follow.
 */
export function createLifeMap({ overLife, points }: Emitter): DataTexture {
  const data = new Float32Array(4 * SAMPLES * (2 + Math.ceil(points.length / SAMPLES)));
  const [colors, glowColors] = [overLife.color, overLife.glowColor].map((list) =>
    [0, 1, 2].map((c) => list.map((color) => color[c])),
  );
  for (let i = 0; i < SAMPLES; i++) {
    const at = (values: readonly number[]): number => alongLife(values, i / (SAMPLES - 1));
    data.set([...colors.map(at), at(overLife.opacity)], 4 * i);
    data.set(
      [...glowColors.map((channel) => at(channel) * at(overLife.glow)), at(overLife.size)],
      4 * (SAMPLES + i),
    );
  }
  points.forEach((point, i) => data.set(point, 4 * (2 * SAMPLES + i)));
  return floatTexture(data, SAMPLES);
}
