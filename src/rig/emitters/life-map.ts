import type { DataTexture } from "three";
import { LIFE_ROWS, LIFE_SAMPLES } from "../../../shaders/emitters/layout.js";
import { lerp } from "../../model/math.js";
import type { Vec3 } from "../../timeline/color.js";
import type { Emitter } from "../../timeline/emitters.js";
import { createFloatTexture } from "./float-texture.js";

/** A list of evenly spaced values, at a share of the way along it. */
export function sampleList(values: readonly number[], share: number): number {
  const index = share * (values.length - 1);
  return lerp(values[Math.floor(index)], values[Math.ceil(index)], index % 1);
}

/** The same for a list of colours. */
export function sampleColors(colors: readonly Vec3[], share: number): number[] {
  const channel = (c: number): number[] => colors.map((color) => color[c]);
  return [0, 1, 2].map((c) => sampleList(channel(c), share));
}

/** What an emitter's particles share: how they change over a life, and the emitter's points. */
export function createLifeMap({ overLife, points }: Emitter): DataTexture {
  const rows = LIFE_ROWS.points + Math.ceil(points.length / LIFE_SAMPLES);
  const data = new Float32Array(4 * LIFE_SAMPLES * rows);
  const setTexel = (row: number, column: number, texel: readonly number[]): void =>
    data.set(texel, 4 * (row * LIFE_SAMPLES + column));
  for (let i = 0; i < LIFE_SAMPLES; i++) {
    const share = i / (LIFE_SAMPLES - 1);
    const color = sampleColors(overLife.color, share);
    const glow = sampleColors(overLife.glowColor, share).map(
      (channel) => channel * sampleList(overLife.glow, share),
    );
    setTexel(LIFE_ROWS.colorAndOpacity, i, [...color, sampleList(overLife.opacity, share)]);
    setTexel(LIFE_ROWS.glowAndSize, i, [...glow, sampleList(overLife.size, share)]);
  }
  for (const [i, point] of points.entries()) {
    setTexel(LIFE_ROWS.points, i, point);
  }
  return createFloatTexture(data, LIFE_SAMPLES);
}
