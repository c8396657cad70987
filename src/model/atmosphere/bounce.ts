import { clamp } from "../math.js";
import { EYE_KM, gasPhase, hazePhase, MEDIUM, PLANET_KM, TOP_KM, transmittance, type Medium } from "./medium.js";
import { Ray } from "./ray.js";

/** The table's size: columns over the light's elevation, rows over height. shaders/lib/atmosphere.glsl reads the same layout. */
export const BOUNCE_COLUMNS = 40;
export const BOUNCE_ROWS = 14;

const LOWEST_MU = -0.42;
export const ROOT_LOWEST = Math.sqrt(-LOWEST_MU + 0.02) - Math.sqrt(0.02);
export const ROOT_HIGHEST = Math.sqrt(1.02) - Math.sqrt(0.02);

/** A light's sin(elevation) as a position from 0 to 1, crowded at the horizon, where twilight falls tenfold in two degrees. */
export function positionOfMu(mu: number): number {
  const root = Math.sign(mu) * (Math.sqrt(Math.abs(mu) + 0.02) - Math.sqrt(0.02));
  return clamp((root + ROOT_LOWEST) / (ROOT_LOWEST + ROOT_HIGHEST), 0, 1);
}

export function muOfPosition(position: number): number {
  const root = position * (ROOT_LOWEST + ROOT_HIGHEST) - ROOT_LOWEST;
  return Math.min(1, Math.sign(root) * ((Math.abs(root) + Math.sqrt(0.02)) ** 2 - 0.02));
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
  const origin = PLANET_KM + EYE_KM + (TOP_KM - 1) * (row / (BOUNCE_ROWS - 1)) ** 2;
  const horizon = -Math.sqrt(1 - (PLANET_KM / origin) ** 2);
  const rays: Row["rays"] = [];
  const returned = [0, 0, 0, 0];
  for (const [count, reach] of [[ELEVATIONS_UP, 1 - horizon], [ELEVATIONS_DOWN, -1 - horizon]]) {
    for (let i = 0; i < count; i++) {
      const ray = new Ray(STEPS).trace(medium, origin, horizon + reach * ((i + 0.5) / count) ** 2);
      const solidAngle = (2 * Math.PI * Math.abs(reach) * (2 * i + 1)) / count ** 2;
      rays.push({ ray, solidAngle });
      for (let band = 0; band < 4; band++) {
        let share = ray.hitsGround ? ray.through[band] * medium[MEDIUM.groundAlbedo + band] : 0;
        for (let step = 0; step < STEPS; step++) share += ray.gas[step * 4 + band] + ray.haze[step * 4 + band];
        returned[band] += (share * solidAngle) / (4 * Math.PI);
      }
    }
  }
  return { rays, gain: returned.map((share) => 1 / (1 - Math.min(share, 0.98))) };
}

const sunlight = new Float64Array(4);
const gathered = new Float64Array(4);
const phases = new Float64Array(4);

/** Adds to `gathered` the once-scattered light that arrives along one ray. */
function gather(medium: Medium, ray: Ray, weight: number, lightMu: number, cosAngle: number): void {
  const gas = gasPhase(cosAngle);
  // So few directions cannot resolve the forward peak. A blunter lobe carries the same energy without stripes.
  for (let band = 0; band < 4; band++) phases[band] = hazePhase(cosAngle, Math.min(0.45, medium[MEDIUM.hazeForward + band]));
  for (let step = 0; step < ray.steps; step++) {
    transmittance(medium, ray.radius[step], (ray.origin * lightMu + ray.distance[step] * cosAngle) / ray.radius[step], sunlight);
    for (let band = 0; band < 4; band++) gathered[band] += weight * sunlight[band] * (ray.gas[step * 4 + band] * gas + ray.haze[step * 4 + band] * phases[band]);
  }
  const groundMu = (ray.origin * lightMu + ray.length * cosAngle) / PLANET_KM;
  if (!ray.hitsGround || groundMu <= 0) return;
  transmittance(medium, PLANET_KM, groundMu, sunlight);
  for (let band = 0; band < 4; band++) gathered[band] += (weight * sunlight[band] * groundMu * ray.through[band] * medium[MEDIUM.groundAlbedo + band]) / Math.PI;
}

/**
 * Light that has been scattered before, as a mean radiance by height and by the light's elevation (Hillaire, 2020).
 * It holds logarithms, since twilight is far from linear. A column is worked out when it is first read.
 */
export class BounceTable {
  readonly medium: Medium;
  /** Rows of columns of four bands. */
  readonly logs = new Float32Array(BOUNCE_ROWS * BOUNCE_COLUMNS * 4);
  readonly #filled = new Uint8Array(BOUNCE_COLUMNS);
  readonly #rows: Row[];

  constructor(medium: Medium) {
    this.medium = medium;
    this.#rows = Array.from({ length: BOUNCE_ROWS }, (_, row) => traceRow(medium, row));
  }

  /** Fills every column that a line of sight from the ground can meet with a light at `mu`. */
  fillAround(mu: number): void {
    // The horizon's ray leaves the air 10 degrees round the planet.
    const reach = 0.18;
    const last = Math.ceil(positionOfMu(mu + reach) * (BOUNCE_COLUMNS - 1));
    const first = Math.min(BOUNCE_COLUMNS - 2, Math.floor(positionOfMu(mu - reach) * (BOUNCE_COLUMNS - 1)));
    for (let column = first; column <= Math.max(1, last); column++) if (!this.#filled[column]) this.#fill(column);
  }

  /** Four bands into `out`. Call `fillAround` first. */
  read(radius: number, mu: number, out: Float64Array): void {
    const x = positionOfMu(mu) * (BOUNCE_COLUMNS - 1);
    const y = Math.sqrt(clamp((radius - PLANET_KM - EYE_KM) / (TOP_KM - 1), 0, 1)) * (BOUNCE_ROWS - 1);
    const column = Math.min(Math.floor(x), BOUNCE_COLUMNS - 2);
    const row = Math.min(Math.floor(y), BOUNCE_ROWS - 2);
    const logs = this.logs;
    for (let band = 0, i = (row * BOUNCE_COLUMNS + column) * 4, j = i + BOUNCE_COLUMNS * 4; band < 4; band++, i++, j++) {
      const below = logs[i] + (logs[i + 4] - logs[i]) * (x - column);
      const above = logs[j] + (logs[j + 4] - logs[j]) * (x - column);
      out[band] = Math.exp(below + (above - below) * (y - row));
    }
  }

  #fill(column: number): void {
    const lightMu = muOfPosition(column / (BOUNCE_COLUMNS - 1));
    const lightLevel = Math.sqrt(1 - lightMu * lightMu);
    this.#rows.forEach(({ rays, gain }, row) => {
      gathered.fill(0);
      for (const { ray, solidAngle } of rays) {
        const weight = solidAngle / (4 * Math.PI * AZIMUTH_COSINES.length);
        for (const cosine of AZIMUTH_COSINES) gather(this.medium, ray, weight, lightMu, ray.mu * lightMu + Math.sqrt(1 - ray.mu * ray.mu) * lightLevel * cosine);
      }
      for (let band = 0; band < 4; band++) this.logs[(row * BOUNCE_COLUMNS + column) * 4 + band] = Math.log(gathered[band] * gain[band] + DARKEST);
    });
    this.#filled[column] = 1;
  }
}
