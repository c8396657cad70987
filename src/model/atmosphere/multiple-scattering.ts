import { clamp } from "../math.js";
import {
  EYE_HEIGHT_KM,
  LUT_HEIGHT_KM,
  MU_WARP_OFFSET,
  PLANET_RADIUS_KM,
  WARPED_MU_ABOVE,
  WARPED_MU_BELOW,
} from "./constants.js";
import { gasPhase, hazePhase, keptAlong, MEDIUM, PATH, writePath, type Medium } from "./medium.js";
import { Ray } from "./ray.js";

/**
 * The table's size: columns over the light's elevation, rows over height.
 * shaders/lib/atmosphere.glsl reads the same layout.
 */
export const MULTIPLE_SCATTERING_COLUMNS = 40;
export const MULTIPLE_SCATTERING_ROWS = 14;

/**
 * A light's sin(elevation) as a position from 0 to 1, crowded at the horizon, where twilight falls
 * tenfold in two degrees.
 */
export function positionOfMu(mu: number): number {
  const root =
    Math.sign(mu) * (Math.sqrt(Math.abs(mu) + MU_WARP_OFFSET) - Math.sqrt(MU_WARP_OFFSET));
  return clamp((root + WARPED_MU_BELOW) / (WARPED_MU_BELOW + WARPED_MU_ABOVE), 0, 1);
}

export function muOfPosition(position: number): number {
  const root = position * (WARPED_MU_BELOW + WARPED_MU_ABOVE) - WARPED_MU_BELOW;
  return Math.min(
    1,
    Math.sign(root) * ((Math.abs(root) + Math.sqrt(MU_WARP_OFFSET)) ** 2 - MU_WARP_OFFSET),
  );
}

const ELEVATIONS_UP = 7;
const ELEVATIONS_DOWN = 3;
const AZIMUTH_COSINES = [Math.cos(Math.PI / 6), 0, -Math.cos(Math.PI / 6)];
const STEPS = 12;
const DARKEST = 1e-13;

interface Row {
  rays: { ray: Ray; solidAngle: number }[];
  /** For each band, the sum of all further orders of scattering as a multiple of the second. */
  gain: number[];
}

/** Rays that cover the sphere from one height, crowded on both sides of the horizon. */
function traceRow(medium: Medium, row: number): Row {
  const origin =
    PLANET_RADIUS_KM + EYE_HEIGHT_KM + LUT_HEIGHT_KM * (row / (MULTIPLE_SCATTERING_ROWS - 1)) ** 2;
  const horizon = -Math.sqrt(1 - (PLANET_RADIUS_KM / origin) ** 2);
  const rays: Row["rays"] = [];
  const returned = [0, 0, 0, 0];
  for (const [count, reach] of [
    [ELEVATIONS_UP, 1 - horizon],
    [ELEVATIONS_DOWN, -1 - horizon],
  ]) {
    for (let i = 0; i < count; i++) {
      const ray = new Ray(STEPS).trace(medium, origin, horizon + reach * ((i + 0.5) / count) ** 2);
      const solidAngle = (2 * Math.PI * Math.abs(reach) * (2 * i + 1)) / count ** 2;
      rays.push({ ray, solidAngle });
      for (let band = 0; band < 4; band++) {
        let share = ray.hitsGround ? ray.through[band] * medium[MEDIUM.groundAlbedo + band] : 0;
        for (let step = 0; step < STEPS; step++) {
          share += ray.gas[step * 4 + band] + ray.haze[step * 4 + band];
        }
        returned[band] += (share * solidAngle) / (4 * Math.PI);
      }
    }
  }
  return { rays, gain: returned.map((share) => 1 / (1 - Math.min(share, 0.98))) };
}

/**
 * What one column's light crosses on its way to each point that the rays sample. No air changes it,
 * so all tables share it.
 */
interface Lighting {
  /** For each ray and azimuth, between the ray and the light. */
  cosAngles: Float64Array;
  /**
   * For each of those, a path to each step and then to the ground. The ground's clearance takes in
   * the light's slant.
   */
  paths: Float32Array;
}

const lightings: (Lighting | undefined)[] = [];

function lightingOf(rows: readonly Row[], column: number): Lighting {
  const lightMu = muOfPosition(column / (MULTIPLE_SCATTERING_COLUMNS - 1));
  const rays = rows.flatMap((row) => row.rays.map(({ ray }) => ray));
  const cosAngles = new Float64Array(rays.length * AZIMUTH_COSINES.length);
  const paths = new Float32Array(cosAngles.length * (STEPS + 1) * PATH.length);
  for (let i = 0, at = 0; i < cosAngles.length; i++, at += PATH.length) {
    const { mu, origin, radius, distance, length, hitsGround } =
      rays[Math.floor(i / AZIMUTH_COSINES.length)];
    const cosAngle = (cosAngles[i] =
      mu * lightMu +
      Math.sqrt((1 - mu * mu) * (1 - lightMu * lightMu)) *
        AZIMUTH_COSINES[i % AZIMUTH_COSINES.length]);
    for (let step = 0; step < STEPS; step++, at += PATH.length) {
      writePath(
        radius[step],
        (origin * lightMu + distance[step] * cosAngle) / radius[step],
        paths,
        at,
      );
    }
    const groundMu = (origin * lightMu + length * cosAngle) / PLANET_RADIUS_KM;
    if (!hitsGround || groundMu <= 0) {
      continue;
    }
    writePath(PLANET_RADIUS_KM, groundMu, paths, at);
    paths[at + PATH.clearance] *= groundMu;
  }
  return { cosAngles, paths };
}

/**
 * The once-scattered light of one band that arrives along a ray, lit as the `nth` of a column's
 * `Lighting`.
 */
function gather(
  medium: Medium,
  band: number,
  ray: Ray,
  { cosAngles, paths }: Lighting,
  nth: number,
): number {
  const gas = gasPhase(cosAngles[nth]);
  // So few directions cannot resolve the forward peak. A blunter lobe carries the same energy
  // without stripes.
  const haze = hazePhase(cosAngles[nth], Math.min(0.45, medium[MEDIUM.mieAnisotropy + band]));
  let at = nth * (STEPS + 1) * PATH.length;
  let sum = 0;
  for (let i = band; i < 4 * STEPS; i += 4, at += PATH.length) {
    sum += keptAlong(medium, band, paths, at) * (ray.gas[i] * gas + ray.haze[i] * haze);
  }
  return (
    sum +
    (keptAlong(medium, band, paths, at) * ray.through[band] * medium[MEDIUM.groundAlbedo + band]) /
      Math.PI
  );
}

/**
 * Light that has been scattered before, as a mean radiance by height and by the light's elevation
 * (Hillaire, 2020). It holds logarithms, since twilight is far from linear. A column is worked out
 * when it is first read.
 */
export class MultipleScatteringLut {
  readonly medium: Medium;
  /** Rows of columns of four bands. */
  readonly logs = new Float32Array(MULTIPLE_SCATTERING_ROWS * MULTIPLE_SCATTERING_COLUMNS * 4);
  readonly #filled = new Uint8Array(MULTIPLE_SCATTERING_COLUMNS);
  readonly #rows: Row[];

  constructor(medium: Medium) {
    this.medium = medium;
    this.#rows = Array.from({ length: MULTIPLE_SCATTERING_ROWS }, (_, row) =>
      traceRow(medium, row),
    );
  }

  /** Fills every column that a line of sight from the ground can meet with a light at `mu`. */
  fillAround(mu: number): void {
    // The horizon's ray leaves the air 10 degrees round the planet.
    const reach = 0.18;
    const last = Math.ceil(positionOfMu(mu + reach) * (MULTIPLE_SCATTERING_COLUMNS - 1));
    const first = Math.min(
      MULTIPLE_SCATTERING_COLUMNS - 2,
      Math.floor(positionOfMu(mu - reach) * (MULTIPLE_SCATTERING_COLUMNS - 1)),
    );
    for (let column = first; column <= Math.max(1, last); column++) {
      if (!this.#filled[column]) this.#fill(column);
    }
  }

  /** Adds `weight` times the logarithm of each band to `out`. Call `fillAround` first. */
  addLogs(radius: number, mu: number, weight: number, out: Float64Array): void {
    const x = positionOfMu(mu) * (MULTIPLE_SCATTERING_COLUMNS - 1);
    const y =
      Math.sqrt(clamp((radius - PLANET_RADIUS_KM - EYE_HEIGHT_KM) / LUT_HEIGHT_KM, 0, 1)) *
      (MULTIPLE_SCATTERING_ROWS - 1);
    const column = Math.min(Math.floor(x), MULTIPLE_SCATTERING_COLUMNS - 2);
    const row = Math.min(Math.floor(y), MULTIPLE_SCATTERING_ROWS - 2);
    const logs = this.logs;
    for (
      let band = 0,
        i = (row * MULTIPLE_SCATTERING_COLUMNS + column) * 4,
        j = i + MULTIPLE_SCATTERING_COLUMNS * 4;
      band < 4;
      band++, i++, j++
    ) {
      const below = logs[i] + (logs[i + 4] - logs[i]) * (x - column);
      const above = logs[j] + (logs[j + 4] - logs[j]) * (x - column);
      out[band] += weight * (below + (above - below) * (y - row));
    }
  }

  #fill(column: number): void {
    const lighting = (lightings[column] ??= lightingOf(this.#rows, column));
    for (let row = 0; row < MULTIPLE_SCATTERING_ROWS; row++) {
      const { rays, gain } = this.#rows[row];
      for (let band = 0; band < 4; band++) {
        let sum = 0;
        for (let i = 0, count = rays.length * AZIMUTH_COSINES.length; i < count; i++) {
          const { ray, solidAngle } = rays[Math.floor(i / AZIMUTH_COSINES.length)];
          sum += solidAngle * gather(this.medium, band, ray, lighting, row * count + i);
        }
        this.logs[(row * MULTIPLE_SCATTERING_COLUMNS + column) * 4 + band] = Math.log(
          (sum * gain[band]) / (4 * Math.PI * AZIMUTH_COSINES.length) + DARKEST,
        );
      }
    }
    this.#filled[column] = 1;
  }
}
