import { DataTexture, LinearFilter, Matrix3, RedFormat, RepeatWrapping } from "three";
import { starsAtDate, starsAtTurn } from "../../model/almanac.js";
import { moonFullness } from "../../model/bodies.js";
import { deckClosure } from "../../model/deck.js";
import { smoothstep } from "../../model/math.js";
import { CH } from "../../timeline/layout.js";
import type { Moment, Part, Stagecraft } from "../part.js";
import { floats } from "../uniforms.js";
import { GALAXY_HEIGHT, GALAXY_WIDTH, galaxyBytes } from "./catalogue.js";
import { GALACTIC_AXES } from "./catalogue.packed";

const { sky } = CH;
const EQUATOR_FROM_GALAXY = new Matrix3().fromArray(GALACTIC_AXES);
/** Where a timeline with no `place` sees the stars from. */
const DEFAULT_LATITUDE = 35;
/** The radiance of the Milky Way's brightest part. */
const MILKY_WAY = 0.05;
/** The optical depth of clear air overhead. */
const AIR_DEPTH = [0.08, 0.11, 0.17];

const skyFromEquator = new Float64Array(9);

/** How the stars have turned and how bright they are: the uniforms of shaders/lib/heavens.glsl. */
export class Heavens implements Part {
  readonly uniforms = {
    skyFromGalaxy: { value: new Matrix3() },
    skyStarlight: floats(2),
    skyStarDepth: floats(3),
    skyGalaxy: { value: null as DataTexture | null },
  };
  readonly #craft: Stagecraft;

  constructor(craft: Stagecraft) {
    this.#craft = craft;
  }

  get areOut(): boolean {
    return this.uniforms.skyStarlight.value[0] + this.uniforms.skyStarlight.value[1] > 0;
  }

  tick({ state: { t, act, values } }: Moment): void {
    const { evaluator, shown } = this.#craft;
    const { skyFromGalaxy, skyStarlight, skyStarDepth, skyGalaxy } = this.uniforms;
    const out = shown.stars ? values[sky.stars] * (shown.clouds ? 1 - deckClosure(values) : 1) : 0;
    const moonlight =
      Math.min(1, moonFullness(values)) * smoothstep(-3, 8, values[sky.moon.elevation]);
    skyStarlight.value[0] = out * out * values[sky.starBrightness];
    skyStarlight.value[1] = out ** 4 * values[sky.milkyWay] * MILKY_WAY * (1 - 0.6 * moonlight);
    if (!this.areOut) {
      return;
    }

    const { place, date } = evaluator.timeline;
    if (act.labels["key.source"] === "almanac") {
      starsAtDate(place!, date!.at(t), skyFromEquator);
    } else {
      starsAtTurn(place?.latitude ?? DEFAULT_LATITUDE, values[sky.starTurn], skyFromEquator);
    }
    skyFromGalaxy.value.fromArray(skyFromEquator).multiply(EQUATOR_FROM_GALAXY);
    for (let c = 0; c < 3; c++) {
      skyStarDepth.value[c] = 0.7 * (AIR_DEPTH[c] * values[sky.gas] + values[sky.haze]);
    }
    // A film with no night never pays for it.
    skyGalaxy.value ??= Object.assign(
      new DataTexture(galaxyBytes(), GALAXY_WIDTH, GALAXY_HEIGHT, RedFormat),
      {
        minFilter: LinearFilter,
        magFilter: LinearFilter,
        wrapS: RepeatWrapping,
        needsUpdate: true,
      },
    );
  }

  dispose(): void {
    this.uniforms.skyGalaxy.value?.dispose();
  }
}
