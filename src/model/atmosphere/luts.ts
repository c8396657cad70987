import type { Vec3 } from "../../timeline/color.js";
import { SKY_VIEW_STEPS } from "./constants.js";
import { integrateInscatter } from "./inscatter.js";
import { EYE_RADIUS_KM, type Medium } from "./medium.js";
import { MultipleScatteringLut, muOfU, uOfMu } from "./multiple-scattering.js";
import { Ray } from "./ray.js";
import * as SUMMARY from "./summary-layout.js";

/** Summaries, over the light's elevation. */
const ENTRIES = 64;
/** A summary samples the sky in rings. The sky is symmetric, so the azimuths cover half a turn. */
const RINGS = 8;
const AZIMUTHS = 8;

/**
 * One medium's LUTs: multiple scattering, and summaries of its sky by the light's elevation. An
 * entry is computed when it is first read.
 */
export class MediumLuts {
  readonly medium: Medium;
  readonly multipleScatteringLut: MultipleScatteringLut;
  readonly #logSummaries = new Float64Array(ENTRIES * SUMMARY.length);
  readonly #isFilled = new Uint8Array(ENTRIES);
  readonly #ringRays: Ray[];
  readonly #zenithRay: Ray;

  constructor(medium: Medium) {
    const rayAt = (mu: number): Ray => new Ray(SKY_VIEW_STEPS).trace(medium, EYE_RADIUS_KM, mu);
    this.medium = medium;
    this.multipleScatteringLut = new MultipleScatteringLut(medium);
    this.#ringRays = Array.from({ length: RINGS }, (_, ring) => rayAt(((ring + 0.5) / RINGS) ** 2));
    this.#zenithRay = rayAt(1);
  }

  /** Adds `weight` times the logarithm of the summary to `out`. */
  addLogSummary(lightMu: number, weight: number, out: Float64Array): void {
    const position = uOfMu(lightMu) * (ENTRIES - 1);
    const entry = Math.min(Math.floor(position), ENTRIES - 2);
    if (!this.#isFilled[entry]) {
      this.#fill(entry);
    }
    if (!this.#isFilled[entry + 1]) {
      this.#fill(entry + 1);
    }
    const logs = this.#logSummaries;
    for (let i = 0; i < SUMMARY.length; i++) {
      const at = entry * SUMMARY.length + i;
      out[i] += weight * (logs[at] + (logs[at + SUMMARY.length] - logs[at]) * (position - entry));
    }
  }

  #fill(entry: number): void {
    // The ring that stands for the horizon. It is 2 degrees up.
    const HORIZON_RING = 1;
    // Keeps the logarithm of a black sky finite.
    const DARKEST = 1e-9;

    const { medium, multipleScatteringLut } = this;
    const lightMu = muOfU(entry / (ENTRIES - 1));
    const lightCosElevation = Math.sqrt(1 - lightMu * lightMu);
    const sums = new Float64Array(SUMMARY.length);
    const radiance: Vec3 = [0, 0, 0];
    const addRadiance = (at: number, weight: number): void => {
      for (let c = 0; c < 3; c++) {
        sums[at + c] += radiance[c] * weight;
      }
    };
    multipleScatteringLut.fillAround(lightMu);
    for (let ring = 0; ring < RINGS; ring++) {
      const ray = this.#ringRays[ring];
      const cosElevation = Math.sqrt(1 - ray.mu * ray.mu);
      const solidAngle = (2 * Math.PI * (2 * ring + 1)) / (RINGS ** 2 * AZIMUTHS);
      for (let i = 0; i < AZIMUTHS; i++) {
        const towardsLight = cosElevation * Math.cos((Math.PI * (i + 0.5)) / AZIMUTHS);
        const cosTheta = ray.mu * lightMu + towardsLight * lightCosElevation;
        integrateInscatter(medium, multipleScatteringLut, ray, lightMu, cosTheta, radiance);
        const side = towardsLight > 0 ? SUMMARY.facing : SUMMARY.away;
        addRadiance(SUMMARY.irradiance, solidAngle * ray.mu);
        addRadiance(side, solidAngle * Math.abs(towardsLight));
        if (ring === HORIZON_RING) {
          addRadiance(SUMMARY.horizon, 1 / AZIMUTHS);
        }
      }
    }
    integrateInscatter(medium, multipleScatteringLut, this.#zenithRay, lightMu, lightMu, radiance);
    addRadiance(SUMMARY.zenith, 1);
    for (let i = 0; i < SUMMARY.length; i++) {
      this.#logSummaries[entry * SUMMARY.length + i] = Math.log(sums[i] + DARKEST);
    }
    this.#isFilled[entry] = 1;
  }
}
