// The physical sky, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique" (2020). Throughout this folder a radius is measured from the planet's centre, `mu` is
// the cosine of a zenith angle (the sine of an elevation), and a band is one of four wavelengths.
// shaders/lib/atmosphere.glsl is its twin.
import type { Vec3 } from "../../timeline/color.js";
import { CH } from "../../timeline/layout.js";
import { dot, RAD_PER_DEG } from "../math.js";
import { SKY_VIEW_STEPS } from "./constants.js";
import { hazeOfLevel, levelOfHaze } from "./haze-levels.js";
import { integrateInscatter } from "./inscatter.js";
import { INTERVAL_OFFSETS, type LutInterval } from "./lut-interval.js";
import { MediumLuts } from "./luts.js";
import { EYE_RADIUS_KM, MEDIUM, writeMedium, type Medium } from "./medium.js";
import { Ray } from "./ray.js";
import { rgbFromBands } from "./spectrum.js";
import * as SUMMARY from "./summary-layout.js";
import { transmittanceToLight } from "./transmittance.js";

/** The LUTs of recent media, oldest first. */
const cache: MediumLuts[] = [];
const wantedMedium = new Float64Array(MEDIUM.length);

function isSameMedium(a: Medium, b: Medium): boolean {
  for (let i = 0; i < MEDIUM.length; i++) {
    if (a[i] !== b[i]) {
      return false;
    }
  }
  return true;
}

function lutsOf(values: Float64Array, hazeLevel: number): MediumLuts {
  const CACHE_SIZE = 48;

  writeMedium(values, hazeOfLevel(hazeLevel), wantedMedium);
  for (let i = cache.length - 1; i >= 0; i--) {
    if (isSameMedium(cache[i].medium, wantedMedium)) {
      return cache[i];
    }
  }
  if (cache.length === CACHE_SIZE) {
    cache.shift();
  }
  cache.push(new MediumLuts(wantedMedium.slice()));
  return cache[cache.length - 1];
}

/** Where every channel that describes the medium lies in a state's `values`. */
const MEDIUM_OFFSETS = [CH.sky.haze, ...INTERVAL_OFFSETS];

const transmittance = new Float64Array(4);
const ray = new Ray(SKY_VIEW_STEPS);

/** The atmosphere of one state. Every answer is for a light as bright as our sun. */
export class Atmosphere {
  readonly medium: Medium = new Float64Array(MEDIUM.length);
  /** Given for a film whose atmosphere changes, so that it needs no new LUTs every frame. */
  interval: LutInterval | undefined;
  /** The LUTs to interpolate: at most two levels of haze at each end of the interval. */
  readonly #luts: MediumLuts[] = [];
  readonly #weights = new Float64Array(4);
  #lutCount = 0;
  /** What `set` last saw. */
  readonly #lastChannels = new Float64Array(MEDIUM_OFFSETS.length).fill(NaN);
  #lastIntervalStart = NaN;

  /** Takes the medium from a state's channels. */
  set(values: Float64Array): this {
    const { interval } = this;
    let hasChanged = interval !== undefined && interval.start !== this.#lastIntervalStart;
    for (let i = 0; i < MEDIUM_OFFSETS.length; i++) {
      hasChanged ||= this.#lastChannels[i] !== values[MEDIUM_OFFSETS[i]];
      this.#lastChannels[i] = values[MEDIUM_OFFSETS[i]];
    }
    if (!hasChanged) {
      return this;
    }
    if (interval) {
      this.#lastIntervalStart = interval.start;
    }
    writeMedium(values, values[CH.sky.haze], this.medium);
    this.#lutCount = 0;
    if (interval?.canInterpolate(values)) {
      this.#addHazeLevels(interval.startValues, values, 1 - interval.progress);
      this.#addHazeLevels(interval.endValues, values, interval.progress);
    } else {
      this.#addHazeLevels(values, values, 1);
    }
    return this;
  }

  /** Adds the LUTs of `base`'s medium at the levels just below and above the haze of `values`. */
  #addHazeLevels(base: Float64Array, values: Float64Array, share: number): void {
    const level = levelOfHaze(values[CH.sky.haze]);
    const fraction = level % 1;
    for (let step = 0; step < 2; step++) {
      const weight = (step === 0 ? 1 - fraction : fraction) * share;
      if (weight !== 0) {
        this.#weights[this.#lutCount] = weight;
        this.#luts[this.#lutCount] = lutsOf(base, Math.floor(level) + step);
        this.#lutCount++;
      }
    }
  }

  /** Lux on a surface that faces the light, `heightKm` above the ground. */
  directLux(elevationDeg: number, heightKm: number, out: Vec3): Vec3 {
    const mu = Math.sin(elevationDeg * RAD_PER_DEG);
    transmittanceToLight(this.medium, EYE_RADIUS_KM + heightKm, mu, transmittance);
    return rgbFromBands(transmittance, out);
  }

  /** The sky's colours, laid out as `SUMMARY`. */
  summary(elevationDeg: number, out: Float64Array): Float64Array {
    const mu = Math.sin(elevationDeg * RAD_PER_DEG);
    out.fill(0);
    for (let i = 0; i < this.#lutCount; i++) {
      this.#luts[i].addLogSummary(mu, this.#weights[i], out);
    }
    for (let i = 0; i < SUMMARY.length; i++) {
      out[i] = Math.exp(out[i]);
    }
    return out;
  }

  /** cd/m2 along `view`, which does not point below the horizon. */
  radiance(view: Readonly<Vec3>, light: Readonly<Vec3>, out: Vec3): Vec3 {
    const lightMu = light[1];
    this.fillAround(lightMu);
    ray.trace(this.medium, EYE_RADIUS_KM, view[1]);
    return integrateInscatter(this.medium, this, ray, lightMu, dot(view, light), out);
  }

  /** Computes the columns of the multiple-scattering LUT that a light at `mu` needs. */
  fillAround(mu: number): void {
    for (let i = 0; i < this.#lutCount; i++) {
      this.#luts[i].multipleScatteringLut.fillAround(mu);
    }
  }

  /** Samples the interpolated multiple-scattering LUT, as the LUT's own method does. */
  addLogRadiance(radiusKm: number, mu: number, weight: number, out: Float64Array): void {
    for (let i = 0; i < this.#lutCount; i++) {
      const { multipleScatteringLut } = this.#luts[i];
      multipleScatteringLut.addLogRadiance(radiusKm, mu, weight * this.#weights[i], out);
    }
  }

  /** A copy for the GPU. Only the columns that `fillAround` computed mean anything. */
  copyMultipleScatteringLut(out: Float32Array): void {
    out.fill(0);
    for (let lut = 0; lut < this.#lutCount; lut++) {
      const { logRadiance } = this.#luts[lut].multipleScatteringLut;
      const weight = this.#weights[lut];
      for (let i = 0; i < out.length; i++) {
        out[i] += weight * logRadiance[i];
      }
    }
  }
}
