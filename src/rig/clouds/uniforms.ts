import { CLOUD_EXTINCTION_PER_M, deckClosure, deckCover } from "../../model/deck.js";
import type { TimelineEvaluator } from "../../model/timeline-evaluator.js";
import { clamp, wrap } from "../../model/math.js";
import { DERIVED, type SkyState } from "../../model/state.js";
import { CH } from "../../timeline/layout.js";
import { copyDirection, copyTriple, floats } from "../uniforms.js";

const { clouds } = CH;

/**
 * Metres after which the pattern repeats, at a scale of 1. shaders/lib/cloud-field.glsl has the
 * same number.
 */
const PERIOD_M = 32_768;

/**
 * The value that a share `coverage` of a normal distribution exceeds, by the logistic curve that
 * lies closest to it.
 */
const thresholdOf = (coverage: number): number =>
  clamp(Math.log((1 - coverage) / coverage) / 1.7, -4, 5);

/** What the cloud shaders are told of a second. */
export class CloudUniforms {
  readonly skyDeck = floats(4);
  readonly skyDrift = floats(4);
  readonly skyDeckForm = floats(4);
  readonly beamDirection = floats(3);
  readonly beamOnDeck = floats(3);
  readonly beamOnCirrus = floats(3);
  readonly clearSky = floats(3);
  readonly underClouds = floats(3);
  readonly albedo = floats(3);
  readonly emission = floats(3);
  readonly cirrus = floats(2);
  readonly texelAngle = { value: 0 };
  readonly shafts = { value: 0 };

  set({ travel }: TimelineEvaluator, { t, values }: SkyState): void {
    const scale = values[clouds.scale];
    const deck = this.skyDeck.value;
    deck[0] = values[clouds.height];
    deck[1] = values[clouds.thickness];
    deck[2] = thresholdOf(values[clouds.coverage]);
    deck[3] = values[clouds.coverage] > 0 ? CLOUD_EXTINCTION_PER_M * values[clouds.density] : 0;

    // Rebased in float64, so that ten hours of wind cost no precision.
    const drift = this.skyDrift.value;
    drift[0] = wrap((-travel.cloudX.at(t) - values[clouds.offset]) / scale, PERIOD_M);
    drift[1] = wrap(values[clouds.offset + 1] - travel.cloudChurn.at(t), PERIOD_M);
    drift[2] = wrap((-travel.cloudZ.at(t) - values[clouds.offset + 2]) / scale, PERIOD_M);
    drift[3] = scale;

    const form = this.skyDeckForm.value;
    form[0] = deckClosure(values);
    form[1] = deckCover(values);
    form[2] = clamp(55 / values[clouds.density], 35, 260) + 130 * form[0];
    form[3] = clamp(values[clouds.thickness] / (1100 * scale), 0.35, 1);

    copyDirection(this.beamDirection.value, 0, values, DERIVED.cloudLight);
    copyTriple(this.beamOnDeck.value, 0, values, DERIVED.cloudLight.onDeck);
    copyTriple(this.beamOnCirrus.value, 0, values, DERIVED.cloudLight.onCirrus);
    copyTriple(this.clearSky.value, 0, values, DERIVED.clearSkyRadiance);
    copyTriple(this.albedo.value, 0, values, clouds.color);
    copyTriple(this.emission.value, 0, values, clouds.emission);
    for (let c = 0; c < 3; c++) {
      this.underClouds.value[c] = Math.max(
        0,
        values[DERIVED.cloudBaseRadiance + c] - values[clouds.emission + c],
      );
    }
    this.cirrus.value[0] = thresholdOf(values[clouds.cirrus]);
    this.cirrus.value[1] = Math.min(1, 10 * values[clouds.cirrus]);
    this.shafts.value = values[clouds.shafts];
  }
}
