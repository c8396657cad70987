import type { Vec3 } from "../../timeline/color.js";
import { CH } from "../../timeline/layout.js";
import { dot, RAD_PER_DEG } from "../math.js";
import { AIR_OFFSETS, type Bracket } from "./bracket.js";
import { EYE_HEIGHT_KM, PLANET_RADIUS_KM, SKY_VIEW_STEPS } from "./constants.js";
import { MEDIUM, transmittance, writeMedium, type Medium } from "./medium.js";
import { Ray } from "./ray.js";
import { scatter, Skylight, SUMMARY } from "./skylight.js";
import { rgbFromBands } from "./spectrum.js";

// Tables are built on a ladder of hazes and mixed between two rungs, so that keyed haze costs no
// rebuild a frame. The default haze is a rung, and so is none at all.
const RUNG_RATIO = 1.5;
const RUNG_OFFSET = 0.07 / (RUNG_RATIO ** 3 - 1);
const hazeOfRung = (rung: number): number => RUNG_OFFSET * (RUNG_RATIO ** rung - 1);
const rungOfHaze = (haze: number): number =>
  Math.round((Math.log1p(haze / RUNG_OFFSET) / Math.log(RUNG_RATIO)) * 1e9) / 1e9;

const MOST_KEPT = 48;
const kept: Skylight[] = [];
const wanted = new Float64Array(MEDIUM.length);

function isSame(a: Medium, b: Medium): boolean {
  for (let i = 0; i < MEDIUM.length; i++) {
    if (a[i] !== b[i]) return false;
  }
  return true;
}

function skylightOf(values: Float64Array, rung: number): Skylight {
  writeMedium(values, hazeOfRung(rung), wanted);
  for (let i = kept.length - 1; i >= 0; i--) {
    if (isSame(kept[i].bounce.medium, wanted)) return kept[i];
  }
  if (kept.length === MOST_KEPT) {
    kept.shift();
  }
  kept.push(new Skylight(wanted.slice()));
  return kept[kept.length - 1];
}

const CHANNELS = [CH.sky.haze, ...AIR_OFFSETS];

const bands = new Float64Array(4);
const ray = new Ray(SKY_VIEW_STEPS);

/** The physical air of one state. Every answer is for a light as bright as our sun. */
export class Atmosphere {
  readonly medium: Medium = new Float64Array(MEDIUM.length);
  readonly #channels = new Float64Array(CHANNELS.length).fill(NaN);
  /**
   * The tables whose logarithms are mixed: two rungs of haze at each end of a bracket, at the most.
   */
  readonly #tables: Skylight[] = [];
  readonly #weights = new Float64Array(4);
  #count = 0;
  #bracketFrom = NaN;
  /** Given for a film whose air changes, so that it costs no new tables a frame. */
  bracket: Bracket | undefined;

  /** Takes the air from a state's channels. */
  set(values: Float64Array): this {
    const { bracket } = this;
    let changed = bracket !== undefined && bracket.from !== this.#bracketFrom;
    for (let i = 0; i < CHANNELS.length; i++) {
      changed ||= this.#channels[i] !== values[CHANNELS[i]];
      this.#channels[i] = values[CHANNELS[i]];
    }
    if (!changed) {
      return this;
    }
    const rung = rungOfHaze(values[CH.sky.haze]);
    const isMixed = bracket?.holds(values);
    const late = isMixed ? bracket!.between : 0;
    if (bracket) {
      this.#bracketFrom = bracket.from;
    }
    writeMedium(values, values[CH.sky.haze], this.medium);
    this.#count = 0;
    for (let corner = 0; corner < 4; corner++) {
      const weight = (corner & 1 ? rung % 1 : 1 - (rung % 1)) * (corner & 2 ? late : 1 - late);
      if (weight === 0) {
        continue;
      }
      this.#weights[this.#count] = weight;
      this.#tables[this.#count++] = skylightOf(
        isMixed ? (corner & 2 ? bracket!.last : bracket!.first) : values,
        Math.floor(rung) + (corner & 1),
      );
    }
    return this;
  }

  /** Lux on a surface that faces the light, `heightKm` above the ground. */
  direct(elevationDeg: number, heightKm: number, out: Vec3): Vec3 {
    return rgbFromBands(
      transmittance(
        this.medium,
        PLANET_RADIUS_KM + EYE_HEIGHT_KM + heightKm,
        Math.sin(elevationDeg * RAD_PER_DEG),
        bands,
      ),
      0,
      out,
    );
  }

  /** The sky's colours, laid out as `SUMMARY`. */
  summary(elevationDeg: number, out: Float64Array): Float64Array {
    const mu = Math.sin(elevationDeg * RAD_PER_DEG);
    out.fill(0);
    for (let i = 0; i < this.#count; i++) {
      this.#tables[i].addLogs(mu, this.#weights[i], out);
    }
    for (let i = 0; i < SUMMARY.length; i++) {
      out[i] = Math.exp(out[i]);
    }
    return out;
  }

  /** cd/m2 along `view`, which does not point below the horizon. */
  radiance(view: Readonly<Vec3>, light: Readonly<Vec3>, out: Vec3): Vec3 {
    this.fillAround(light[1]);
    return scatter(
      this.medium,
      this,
      ray.trace(this.medium, PLANET_RADIUS_KM + EYE_HEIGHT_KM, view[1]),
      light[1],
      dot(view, light),
      out,
    );
  }

  /** Readies the bounce table for a light at `mu` = sin(elevation). */
  fillAround(mu: number): void {
    for (let i = 0; i < this.#count; i++) {
      this.#tables[i].bounce.fillAround(mu);
    }
  }

  addLogs(radius: number, mu: number, weight: number, out: Float64Array): void {
    for (let i = 0; i < this.#count; i++) {
      this.#tables[i].bounce.addLogs(radius, mu, weight * this.#weights[i], out);
    }
  }

  /**
   * Copies the bounce table for the GPU. Only the columns that `fillAround` readied mean anything.
   */
  copyMultipleScatteringLut(out: Float32Array): void {
    out.fill(0);
    for (let table = 0; table < this.#count; table++) {
      const { logs } = this.#tables[table].bounce;
      const weight = this.#weights[table];
      for (let i = 0; i < out.length; i++) {
        out[i] += weight * logs[i];
      }
    }
  }
}
