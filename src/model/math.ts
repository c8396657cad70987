import type { Vec3 } from "../timeline/color.js";

export const RAD_PER_DEG = Math.PI / 180;

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));
export const lerp = (from: number, to: number, amount: number): number =>
  from + (to - from) * amount;

/** 0 at `from`, 1 at `to`, and smooth between. `from` may be the larger. */
export function smoothstep(from: number, to: number, value: number): number {
  const x = clamp((value - from) / (to - from), 0, 1);
  return x * x * (3 - 2 * x);
}

/** `value` in [0, period), and never -0. */
export function wrap(value: number, period: number): number {
  const rest = value % period;
  return rest < 0 ? (rest + period) % period : rest + 0;
}

/** The unit vector of a bearing: Y is up, north is -Z and east is +X. */
export function directionOf(azimuthDeg: number, elevationDeg: number, out: Vec3 = [0, 0, 0]): Vec3 {
  const cosElevation = Math.cos(elevationDeg * RAD_PER_DEG);
  out[0] = Math.sin(azimuthDeg * RAD_PER_DEG) * cosElevation;
  out[1] = Math.sin(elevationDeg * RAD_PER_DEG);
  out[2] = -Math.cos(azimuthDeg * RAD_PER_DEG) * cosElevation;
  return out;
}

export const azimuthOf = (x: number, z: number): number =>
  wrap(Math.atan2(x, -z) / RAD_PER_DEG, 360);
export const elevationOf = (x: number, y: number, z: number): number =>
  Math.atan2(y, Math.sqrt(x * x + z * z)) / RAD_PER_DEG;

export const dot = (a: Readonly<Vec3>, b: Readonly<Vec3>): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The three numbers at `offset`, as a new triple. */
export const tripleAt = (values: ArrayLike<number>, offset: number): Vec3 => [
  values[offset],
  values[offset + 1],
  values[offset + 2],
];
