import type { Vec3 } from "../../timeline/color.js";
import { MultipleScatteringLut, muOfPosition, positionOfMu } from "./multiple-scattering.js";
import { EYE_HEIGHT_KM, PLANET_RADIUS_KM, SKY_VIEW_STEPS } from "./constants.js";
import { gasPhase, hazePhase, MEDIUM, transmittance, type Medium } from "./medium.js";
import { Ray } from "./ray.js";
import { rgbFromBands } from "./spectrum.js";

const sunlight = new Float64Array(4);
const bounced = new Float64Array(4);
const phases = new Float64Array(4);
const bands = new Float64Array(4);

/**
 * The radiance, in cd/m2 for one sun, that arrives along a traced ray from a light at `lightMu`.
 */
export function scatter(
  medium: Medium,
  bounce: Pick<MultipleScatteringLut, "addLogs">,
  ray: Ray,
  lightMu: number,
  cosAngle: number,
  out: Vec3,
): Vec3 {
  const gas = gasPhase(cosAngle);
  for (let band = 0; band < 4; band++) {
    phases[band] = hazePhase(cosAngle, medium[MEDIUM.mieAnisotropy + band]);
  }
  bands.fill(0);
  for (let step = 0; step < ray.steps; step++) {
    const mu = (ray.origin * lightMu + ray.distance[step] * cosAngle) / ray.radius[step];
    transmittance(medium, ray.radius[step], mu, sunlight);
    bounce.addLogs(ray.radius[step], mu, 1, bounced.fill(0));
    for (let band = 0, i = step * 4; band < 4; band++, i++) {
      bands[band] +=
        sunlight[band] * (ray.gas[i] * gas + ray.haze[i] * phases[band]) +
        Math.exp(bounced[band]) * (ray.gas[i] + ray.haze[i]);
    }
  }
  return rgbFromBands(bands, 0, out);
}

/** Where each colour lies in a summary of the sky under one sun. */
export const SUMMARY = {
  /** Lux on level ground, without the disc. */
  irradiance: 0,
  /** Lux on an upright surface that faces the light, and on one that faces away. */
  facing: 3,
  away: 6,
  /** cd/m2. */
  zenith: 9,
  horizon: 12,
  length: 15,
} as const;

const ENTRIES = 64;
const ELEVATIONS = 8;
const AZIMUTHS = 8;

/**
 * One air's bounce table, and summaries of its sky by the light's elevation, each worked out when
 * first read.
 */
export class Skylight {
  readonly bounce: MultipleScatteringLut;
  readonly #logs = new Float64Array(ENTRIES * SUMMARY.length);
  readonly #filled = new Uint8Array(ENTRIES);
  readonly #rays: Ray[];

  constructor(medium: Medium) {
    this.bounce = new MultipleScatteringLut(medium);
    const mus = [...Array.from({ length: ELEVATIONS }, (_, i) => ((i + 0.5) / ELEVATIONS) ** 2), 1];
    this.#rays = mus.map((mu) =>
      new Ray(SKY_VIEW_STEPS).trace(medium, PLANET_RADIUS_KM + EYE_HEIGHT_KM, mu),
    );
  }

  /** Adds `weight` times the logarithm of the summary to `out`. */
  addLogs(lightMu: number, weight: number, out: Float64Array): void {
    const position = positionOfMu(lightMu) * (ENTRIES - 1);
    const entry = Math.min(Math.floor(position), ENTRIES - 2);
    if (!this.#filled[entry]) {
      this.#fill(entry);
    }
    if (!this.#filled[entry + 1]) {
      this.#fill(entry + 1);
    }
    const logs = this.#logs;
    for (let i = 0, at = entry * SUMMARY.length; i < SUMMARY.length; i++, at++) {
      out[i] += weight * (logs[at] + (logs[at + SUMMARY.length] - logs[at]) * (position - entry));
    }
  }

  #fill(entry: number): void {
    const lightMu = muOfPosition(entry / (ENTRIES - 1));
    const sums = new Float64Array(SUMMARY.length);
    const radiance: Vec3 = [0, 0, 0];
    const add = (at: number, weight: number): void =>
      radiance.forEach((value, c) => (sums[at + c] += value * weight));
    this.bounce.fillAround(lightMu);
    for (let i = 0; i < ELEVATIONS; i++) {
      const ray = this.#rays[i];
      const level = Math.sqrt(1 - ray.mu * ray.mu);
      const solidAngle = (2 * Math.PI * (2 * i + 1)) / (ELEVATIONS ** 2 * AZIMUTHS);
      for (let j = 0; j < AZIMUTHS; j++) {
        const towards = level * Math.cos((Math.PI * (j + 0.5)) / AZIMUTHS);
        scatter(
          this.bounce.medium,
          this.bounce,
          ray,
          lightMu,
          ray.mu * lightMu + towards * Math.sqrt(1 - lightMu * lightMu),
          radiance,
        );
        add(SUMMARY.irradiance, solidAngle * ray.mu);
        add(towards > 0 ? SUMMARY.facing : SUMMARY.away, solidAngle * Math.abs(towards));
        if (i === 1) {
          add(SUMMARY.horizon, 1 / AZIMUTHS);
        }
      }
    }
    scatter(this.bounce.medium, this.bounce, this.#rays[ELEVATIONS], lightMu, lightMu, radiance);
    add(SUMMARY.zenith, 1);
    sums.forEach((sum, i) => (this.#logs[entry * SUMMARY.length + i] = Math.log(sum + 1e-9)));
    this.#filled[entry] = 1;
  }
}
