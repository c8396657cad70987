import { CLOUD_PERIOD_M } from "../../../shaders/clouds/constants.js";
import { CLOUD_EXTINCTION_PER_M, deckClosure, deckCover } from "../../model/deck.js";
import { clamp, wrap } from "../../model/math.js";
import { DERIVED, type SkyState } from "../../model/state.js";
import type { Travel } from "../../model/travel.js";
import { CH } from "../../timeline/layout.js";
import { copyDirection, copyVec3, vec3 } from "../uniforms.js";

const { clouds } = CH;

/** A closed deck has softer edges than a cumulus, by this. */
const OVERCAST_EDGE_M = 130;
/** A thinner deck, at a scale of 1, has lower billows, down to this share of their height. */
const FULL_RELIEF_THICKNESS_M = 1100;
const MIN_RELIEF = 0.35;
/** Cirrus fades in over this much of its channel. */
const CIRRUS_FADE_IN = 0.1;

/** The value that a share `coverage` of a normal distribution exceeds. */
function thresholdForCoverage(coverage: number): number {
  // The logistic curve of this steepness lies closest to the normal one.
  const STEEPNESS = 1.7;
  const ALL_CLOUD = -4;
  const NO_CLOUD = 5;
  return clamp(Math.log((1 - coverage) / coverage) / STEEPNESS, ALL_CLOUD, NO_CLOUD);
}

/** A denser cloud has a crisper edge. */
function edgeWidthForDensity(density: number): number {
  const AT_UNIT_DENSITY_M = 55;
  const NARROWEST_M = 35;
  const WIDEST_M = 260;
  return clamp(AT_UNIT_DENSITY_M / density, NARROWEST_M, WIDEST_M);
}

/**
 * What the cloud shaders are told of a second. The structs in shaders/clouds describe the fields.
 */
export class CloudUniforms {
  readonly deck = {
    baseM: 0,
    thicknessM: 0,
    threshold: 0,
    extinctionPerM: 0,
    scale: 1,
    driftM: vec3(),
    cover: 0,
    closure: 0,
    edgeWidthM: 0,
    relief: 0,
  };
  readonly #cirrus = { threshold: 0, strength: 0 };
  readonly #light = {
    direction: vec3(),
    irradianceOnDeck: vec3(),
    irradianceOnCirrus: vec3(),
    skyRadiance: vec3(),
    baseRadiance: vec3(),
    albedo: vec3(),
    emission: vec3(),
  };
  readonly uniforms = {
    deck: { value: this.deck },
    cirrus: { value: this.#cirrus },
    light: { value: this.#light },
    shaftStrength: { value: 0 },
  };

  set(travel: Travel, state: SkyState): void {
    const { values } = state;
    this.#setDeck(values);
    this.#setDrift(travel, state);
    this.#setLight(values);
    this.#cirrus.threshold = thresholdForCoverage(values[clouds.cirrus]);
    this.#cirrus.strength = Math.min(1, values[clouds.cirrus] / CIRRUS_FADE_IN);
    this.uniforms.shaftStrength.value = values[clouds.shafts];
  }

  #setDeck(values: Float64Array): void {
    const { deck } = this;
    const coverage = values[clouds.coverage];
    const density = values[clouds.density];
    deck.baseM = values[clouds.height];
    deck.thicknessM = values[clouds.thickness];
    deck.scale = values[clouds.scale];
    deck.threshold = thresholdForCoverage(coverage);
    deck.extinctionPerM = coverage > 0 ? CLOUD_EXTINCTION_PER_M * density : 0;
    deck.cover = deckCover(values);
    deck.closure = deckClosure(values);
    deck.edgeWidthM = edgeWidthForDensity(density) + OVERCAST_EDGE_M * deck.closure;
    deck.relief = clamp(deck.thicknessM / (FULL_RELIEF_THICKNESS_M * deck.scale), MIN_RELIEF, 1);
  }

  /** It is wrapped in float64, so that ten hours of wind cost no precision. */
  #setDrift(travel: Travel, { t, values }: SkyState): void {
    const { driftM, scale } = this.deck;
    driftM[0] = wrap(-travel.cloudX.at(t) - values[clouds.offset] / scale, CLOUD_PERIOD_M);
    driftM[1] = wrap(values[clouds.offset + 1] - travel.cloudChurn.at(t), CLOUD_PERIOD_M);
    driftM[2] = wrap(-travel.cloudZ.at(t) - values[clouds.offset + 2] / scale, CLOUD_PERIOD_M);
  }

  #setLight(values: Float64Array): void {
    const light = this.#light;
    copyDirection(light.direction, values, DERIVED.cloudLight);
    copyVec3(light.irradianceOnDeck, values, DERIVED.cloudLight.onDeck);
    copyVec3(light.irradianceOnCirrus, values, DERIVED.cloudLight.onCirrus);
    copyVec3(light.skyRadiance, values, DERIVED.clearSkyRadiance);
    copyVec3(light.albedo, values, clouds.color);
    copyVec3(light.emission, values, clouds.emission);
    // The shader adds the emission itself, where the lumps catch it.
    for (let c = 0; c < 3; c++) {
      light.baseRadiance[c] = Math.max(
        0,
        values[DERIVED.cloudBaseRadiance + c] - values[clouds.emission + c],
      );
    }
  }
}
