import { Matrix3, type DataTexture } from "three";
import { starsAtDate, starsAtTurn } from "../../model/almanac.js";
import { moonFullness } from "../../model/bodies.js";
import { deckClosure } from "../../model/deck.js";
import { clamp, smoothstep } from "../../model/math.js";
import { airglowShare } from "../../model/physical.js";
import type { SkyState } from "../../model/state.js";
import { CH } from "../../timeline/layout.js";
import type { Moment, Part, RigContext } from "../part.js";
import { vec3 } from "../uniforms.js";
import { GALACTIC_AXES } from "./catalogue.packed";
import { createMilkyWayMap } from "./milky-way.js";

const { sky } = CH;
const EQUATOR_FROM_GALAXY = new Matrix3().fromArray(GALACTIC_AXES);
/** Where a timeline with no `place` sees the stars from. */
const DEFAULT_LATITUDE = 35;
/** The radiance of the Milky Way's brightest part, and the share of it that a full moon hides. */
const MILKY_WAY_RADIANCE = 0.05;
const HIDDEN_BY_MOON = 0.6;
/** The moon's light comes between these elevations. */
const MOONRISE_DEG = -3;
const MOON_IS_UP_DEG = 8;
/**
 * Of the Earth's atmosphere overhead, without haze. Stars take only a share of it, to stay
 * readable.
 */
const RAYLEIGH_OPTICAL_DEPTH = [0.08, 0.11, 0.17];
const DIMMING_SHARE = 0.7;

/** Past this exposure the sky's own glow shows, and the stars brighten to stand out from it. */
const DARK_ADAPTED_EXPOSURE = 28;
const MAX_LIFT = 2;

const skyFromEquator = new Float64Array(9);

/** How the stars have turned and how bright they are: the uniforms of shaders/sky/night.glsl. */
export class NightSky implements Part {
  readonly #night = {
    skyFromGalaxy: new Matrix3(),
    starBrightness: 0,
    milkyWayBrightness: 0,
    opticalDepth: vec3(),
  };
  readonly uniforms = {
    night: { value: this.#night },
    milkyWayMap: { value: null as DataTexture | null },
  };
  readonly #context: RigContext;

  constructor(context: RigContext) {
    this.#context = context;
  }

  get isVisible(): boolean {
    return this.#night.starBrightness + this.#night.milkyWayBrightness > 0;
  }

  tick({ state }: Moment): void {
    const { values } = state;
    this.#setBrightness(values);
    if (!this.isVisible) {
      return;
    }
    this.#setRotation(state);
    for (let c = 0; c < 3; c++) {
      this.#night.opticalDepth[c] =
        DIMMING_SHARE * (RAYLEIGH_OPTICAL_DEPTH[c] * values[sky.gas] + values[sky.haze]);
    }
    // A film with no night never pays for it.
    this.uniforms.milkyWayMap.value ??= createMilkyWayMap();
  }

  dispose(): void {
    this.uniforms.milkyWayMap.value?.dispose();
  }

  /** As dusk falls the stars come first, and the Milky Way last. */
  #setBrightness(values: Float64Array): void {
    const { shown } = this.#context;
    const openSky = shown.clouds ? 1 - deckClosure(values) : 1;
    const darkness = shown.stars ? values[sky.stars] * openSky : 0;
    const moonIsUp = smoothstep(MOONRISE_DEG, MOON_IS_UP_DEG, values[sky.moon.elevation]);
    const moonlight = Math.min(1, moonFullness(values)) * moonIsUp;
    const lift =
      (values[sky.physical] * airglowShare(values) * values[sky.exposure]) / DARK_ADAPTED_EXPOSURE;
    this.#night.starBrightness =
      darkness ** 2 * values[sky.starBrightness] * clamp(lift, 1, MAX_LIFT);
    this.#night.milkyWayBrightness =
      darkness ** 4 * values[sky.milkyWay] * MILKY_WAY_RADIANCE * (1 - HIDDEN_BY_MOON * moonlight);
  }

  #setRotation({ t, act, values }: SkyState): void {
    const { place, date } = this.#context.evaluator.timeline;
    if (act.labels["key.source"] === "almanac") {
      starsAtDate(place!, date!.at(t), skyFromEquator);
    } else {
      starsAtTurn(place?.latitude ?? DEFAULT_LATITUDE, values[sky.starTurn], skyFromEquator);
    }
    this.#night.skyFromGalaxy.fromArray(skyFromEquator).multiply(EQUATOR_FROM_GALAXY);
  }
}
