import { clamp } from "../math.js";
import {
  EYE_HEIGHT_KM,
  LUT_HEIGHT_KM,
  MU_WARP_OFFSET,
  PLANET_RADIUS_KM,
  WARPED_MU_ABOVE,
  WARPED_MU_BELOW,
} from "./constants.js";
import { EYE_RADIUS_KM, MEDIUM, type Medium } from "./medium.js";
import * as PATH from "./path-layout.js";
import { miePhase, rayleighPhase } from "./phase.js";
import { Ray } from "./ray.js";
import { transmittanceAlong, writePath } from "./transmittance.js";

/**
 * The LUT's size: columns over the light's elevation, rows over height.
 * shaders/lib/atmosphere.glsl reads the same layout.
 */
export const MULTIPLE_SCATTERING_COLUMNS = 40;
export const MULTIPLE_SCATTERING_ROWS = 14;
const LAST_COLUMN = MULTIPLE_SCATTERING_COLUMNS - 1;
const LAST_ROW = MULTIPLE_SCATTERING_ROWS - 1;

/** A light's mu as a LUT coordinate from 0 to 1, with the most room at the horizon. */
export function uOfMu(mu: number): number {
  const magnitude = Math.sqrt(Math.abs(mu) + MU_WARP_OFFSET) - Math.sqrt(MU_WARP_OFFSET);
  const warped = Math.sign(mu) * magnitude;
  return clamp((warped + WARPED_MU_BELOW) / (WARPED_MU_BELOW + WARPED_MU_ABOVE), 0, 1);
}

export function muOfU(u: number): number {
  const warped = u * (WARPED_MU_BELOW + WARPED_MU_ABOVE) - WARPED_MU_BELOW;
  const magnitude = (Math.abs(warped) + Math.sqrt(MU_WARP_OFFSET)) ** 2 - MU_WARP_OFFSET;
  return Math.min(1, Math.sign(warped) * magnitude);
}

const AZIMUTH_COSINES = [Math.cos(Math.PI / 6), 0, -Math.cos(Math.PI / 6)];
const STEPS = 12;

interface Row {
  rays: { ray: Ray; solidAngle: number }[];
  /** For each band, all orders of scattering as a multiple of the second: Hillaire's F_ms. */
  gain: number[];
}

/** Rays that cover the sphere from one height, closest together on both sides of the horizon. */
function traceRow(medium: Medium, row: number): Row {
  // A texel samples the sphere at these elevations, each at three azimuths from the light.
  const RAYS_ABOVE_HORIZON = 7;
  const RAYS_BELOW_HORIZON = 3;
  // The sum over all orders of scattering diverges as the transfer factor nears 1.
  const MAX_TRANSFER = 0.98;

  const radiusKm = EYE_RADIUS_KM + LUT_HEIGHT_KM * (row / LAST_ROW) ** 2;
  const horizonMu = -Math.sqrt(1 - (PLANET_RADIUS_KM / radiusKm) ** 2);
  const rays: Row["rays"] = [];
  // Hillaire's f_ms: the share of a uniform light that is scattered back to this point.
  const transfer = [0, 0, 0, 0];
  for (const [count, muRange] of [
    [RAYS_ABOVE_HORIZON, 1 - horizonMu],
    [RAYS_BELOW_HORIZON, -1 - horizonMu],
  ]) {
    for (let i = 0; i < count; i++) {
      const mu = horizonMu + muRange * ((i + 0.5) / count) ** 2;
      const ray = new Ray(STEPS).trace(medium, radiusKm, mu);
      const solidAngle = (2 * Math.PI * Math.abs(muRange) * (2 * i + 1)) / count ** 2;
      rays.push({ ray, solidAngle });
      for (let band = 0; band < 4; band++) {
        const albedo = medium[MEDIUM.groundAlbedo + band];
        let share = ray.hitsGround ? ray.transmittance[band] * albedo : 0;
        for (let step = 0; step < STEPS; step++) {
          share += ray.rayleigh[step * 4 + band] + ray.mie[step * 4 + band];
        }
        transfer[band] += (share * solidAngle) / (4 * Math.PI);
      }
    }
  }
  return { rays, gain: transfer.map((share) => 1 / (1 - Math.min(share, MAX_TRANSFER))) };
}

/**
 * The paths to one column's light from every point that the rays sample. No medium changes them, so
 * all LUTs share them. A direction is one ray at one azimuth.
 */
interface LightPaths {
  /** For each direction, the cosine of its angle to the light. */
  cosThetas: Float64Array;
  /**
   * For each direction, a path from each step and then one from the ground. The ground's visibility
   * includes Lambert's cosine.
   */
  paths: Float32Array;
}

const NUMBERS_PER_DIRECTION = (STEPS + 1) * PATH.length;
const lightPathsByColumn: (LightPaths | undefined)[] = [];

function traceLightPaths(rows: readonly Row[], column: number): LightPaths {
  const lightMu = muOfU(column / LAST_COLUMN);
  const rays = rows.flatMap((row) => row.rays.map(({ ray }) => ray));
  const cosThetas = new Float64Array(rays.length * AZIMUTH_COSINES.length);
  const paths = new Float32Array(cosThetas.length * NUMBERS_PER_DIRECTION);
  for (let direction = 0; direction < cosThetas.length; direction++) {
    const ray = rays[Math.floor(direction / AZIMUTH_COSINES.length)];
    const { mu, originRadiusKm, radiusKm, distanceKm } = ray;
    const cosAzimuth = AZIMUTH_COSINES[direction % AZIMUTH_COSINES.length];
    const cosTheta = mu * lightMu + Math.sqrt((1 - mu * mu) * (1 - lightMu * lightMu)) * cosAzimuth;
    cosThetas[direction] = cosTheta;

    let at = direction * NUMBERS_PER_DIRECTION;
    for (let step = 0; step < STEPS; step++) {
      const localLightMu =
        (originRadiusKm * lightMu + distanceKm[step] * cosTheta) / radiusKm[step];
      writePath(radiusKm[step], localLightMu, paths, at);
      at += PATH.length;
    }
    const groundLightMu = (originRadiusKm * lightMu + ray.lengthKm * cosTheta) / PLANET_RADIUS_KM;
    if (ray.hitsGround && groundLightMu > 0) {
      writePath(PLANET_RADIUS_KM, groundLightMu, paths, at);
      paths[at + PATH.visibility] *= groundLightMu;
    }
  }
  return { cosThetas, paths };
}

/** The light of one band that arrives from a direction after one scattering, or off the ground. */
function singleScattering(
  medium: Medium,
  band: number,
  ray: Ray,
  { cosThetas, paths }: LightPaths,
  direction: number,
): number {
  // So few directions cannot resolve Mie's forward peak. A blunter one has the same energy, and
  // draws no stripes.
  const MAX_SAMPLED_ANISOTROPY = 0.45;

  const anisotropy = Math.min(MAX_SAMPLED_ANISOTROPY, medium[MEDIUM.mieAnisotropy + band]);
  const phaseRayleigh = rayleighPhase(cosThetas[direction]);
  const phaseMie = miePhase(cosThetas[direction], anisotropy);
  let at = direction * NUMBERS_PER_DIRECTION;
  let inscatter = 0;
  for (let i = band; i < 4 * STEPS; i += 4) {
    const scattering = ray.rayleigh[i] * phaseRayleigh + ray.mie[i] * phaseMie;
    inscatter += transmittanceAlong(medium, band, paths, at) * scattering;
    at += PATH.length;
  }
  const groundIrradiance = transmittanceAlong(medium, band, paths, at);
  const albedo = medium[MEDIUM.groundAlbedo + band];
  return inscatter + (groundIrradiance * ray.transmittance[band] * albedo) / Math.PI;
}

/**
 * Light that has been scattered before, as a mean radiance by height and by the light's elevation:
 * Hillaire's Psi_ms. It holds logarithms, since twilight is far from linear. A column is computed
 * when it is first needed.
 */
export class MultipleScatteringLut {
  /** Rows of columns of four bands. */
  readonly logRadiance = new Float32Array(
    MULTIPLE_SCATTERING_ROWS * MULTIPLE_SCATTERING_COLUMNS * 4,
  );
  readonly #medium: Medium;
  readonly #isFilled = new Uint8Array(MULTIPLE_SCATTERING_COLUMNS);
  readonly #rows: Row[];

  constructor(medium: Medium) {
    this.#medium = medium;
    this.#rows = Array.from({ length: MULTIPLE_SCATTERING_ROWS }, (_, row) =>
      traceRow(medium, row),
    );
  }

  /**
   * Fills every column that a ray from the ground can meet with a light at `mu`: two at the least.
   */
  fillAround(mu: number): void {
    // A level ray leaves the atmosphere 10 degrees round the planet, where the light's mu differs
    // by this.
    const MU_RANGE_ALONG_RAY = 0.18;

    const lowest = Math.floor(uOfMu(mu - MU_RANGE_ALONG_RAY) * LAST_COLUMN);
    const highest = Math.ceil(uOfMu(mu + MU_RANGE_ALONG_RAY) * LAST_COLUMN);
    const first = Math.min(LAST_COLUMN - 1, lowest);
    const last = Math.max(1, highest);
    for (let column = first; column <= last; column++) {
      if (!this.#isFilled[column]) {
        this.#fill(column);
      }
    }
  }

  /** Adds `weight` times a bilinear sample of each band to `out`. Call `fillAround` first. */
  addLogRadiance(radiusKm: number, mu: number, weight: number, out: Float64Array): void {
    const heightShare = clamp((radiusKm - PLANET_RADIUS_KM - EYE_HEIGHT_KM) / LUT_HEIGHT_KM, 0, 1);
    const x = uOfMu(mu) * LAST_COLUMN;
    const y = Math.sqrt(heightShare) * LAST_ROW;
    const column = Math.min(Math.floor(x), LAST_COLUMN - 1);
    const row = Math.min(Math.floor(y), LAST_ROW - 1);
    const logs = this.logRadiance;
    const texel = (row * MULTIPLE_SCATTERING_COLUMNS + column) * 4;
    for (let band = 0; band < 4; band++) {
      const lower = texel + band;
      const upper = lower + MULTIPLE_SCATTERING_COLUMNS * 4;
      const below = logs[lower] + (logs[lower + 4] - logs[lower]) * (x - column);
      const above = logs[upper] + (logs[upper + 4] - logs[upper]) * (x - column);
      out[band] += weight * (below + (above - below) * (y - row));
    }
  }

  #fill(column: number): void {
    // Keeps the logarithm of a black sky finite.
    const DARKEST = 1e-13;

    lightPathsByColumn[column] ??= traceLightPaths(this.#rows, column);
    const lightPaths = lightPathsByColumn[column];
    for (let row = 0; row < MULTIPLE_SCATTERING_ROWS; row++) {
      const { rays, gain } = this.#rows[row];
      const directionsPerRow = rays.length * AZIMUTH_COSINES.length;
      const texel = (row * MULTIPLE_SCATTERING_COLUMNS + column) * 4;
      for (let band = 0; band < 4; band++) {
        let sum = 0;
        for (let i = 0; i < directionsPerRow; i++) {
          const { ray, solidAngle } = rays[Math.floor(i / AZIMUTH_COSINES.length)];
          const direction = row * directionsPerRow + i;
          sum += solidAngle * singleScattering(this.#medium, band, ray, lightPaths, direction);
        }
        const meanRadiance = (sum * gain[band]) / (4 * Math.PI * AZIMUTH_COSINES.length);
        this.logRadiance[texel + band] = Math.log(meanRadiance + DARKEST);
      }
    }
    this.#isFilled[column] = 1;
  }
}
