import { spanAt } from "../time/span.js";
import type { Act } from "../timeline/acts.js";
import { ACT_SLOTS } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { blendAt } from "./state-evaluator.js";
import { Integral } from "./integral.js";
import { knotsOf } from "./knots.js";
import { lerp, RAD_PER_DEG } from "./math.js";

/** How far each keyed speed has carried what it moves, since second 0. */
export interface Travel {
  /** Metres that the wind has blown along +X and +Z. */
  readonly windX: Integral;
  readonly windZ: Integral;
  /** How far the clouds have drifted, in metres at a `clouds.scale` of 1. */
  readonly cloudX: Pick<Integral, "at">;
  readonly cloudZ: Pick<Integral, "at">;
  /** Metres that their shapes have boiled. */
  readonly cloudChurn: Integral;
  /** Disc radii. */
  readonly discChurn: Integral;
  readonly heatPhase: Integral;
  /** Strikes that are due. */
  readonly lightning: Integral;
}

/** A channel with a fixed default, across acts and blends, without the cost of a whole state. */
function curveOf(acts: readonly Act[], starts: Float64Array, name: string): (t: number) => number {
  const fallback = ACT_SLOTS.find((slot) => slot.name === name)!.spec.default as number;
  const tracks = acts.map((act) => act.tracks.get(name));
  if (tracks.every((track) => !track)) {
    return () => fallback;
  }
  return (t) => {
    const index = Math.max(0, spanAt(starts, t));
    const value = tracks[index]?.at(t) ?? fallback;
    const blend = blendAt(acts[index], t);
    return blend < 1 ? lerp(tracks[index - 1]?.at(t) ?? fallback, value, blend) : value;
  };
}

/** Second 0, and each knot at which a curve jumps. */
function cutsOf(curve: (t: number) => number, knots: Float64Array): Float64Array {
  const INSTANT_S = 1e-7;
  const LEAST_JUMP = 1e-4;
  return knots.filter((t) => t === 0 || Math.abs(curve(t) - curve(t - INSTANT_S)) > LEAST_JUMP);
}

export function createTravel(timeline: Timeline): Travel {
  const starts = Float64Array.from(timeline.acts, (act) => act.start);
  const curve = (name: string): ((t: number) => number) => curveOf(timeline.acts, starts, name);
  const integralOf = (name: string): Integral =>
    new Integral(curve(name), knotsOf(timeline, [name]));

  const speed = curve("air.wind.speed");
  const azimuth = curve("air.wind.azimuth");
  const cloudSpeed = curve("clouds.speed");
  const alongX = (t: number): number => -speed(t) * Math.sin(azimuth(t) * RAD_PER_DEG);
  const alongZ = (t: number): number => speed(t) * Math.cos(azimuth(t) * RAD_PER_DEG);
  const windKnots = knotsOf(timeline, ["air.wind.speed", "air.wind.azimuth"]);
  const scale = curve("clouds.scale");
  const cloudChannels = ["air.wind.speed", "air.wind.azimuth", "clouds.speed", "clouds.scale"];
  const cloudKnots = knotsOf(timeline, cloudChannels);
  const scaleCuts = cutsOf(scale, knotsOf(timeline, ["clouds.scale"]));

  /**
   * Each moment's travel is divided by that moment's scale. After a cut the clouds stand as if they
   * had always had the new scale, so that an earlier act's does not move them.
   */
  function cloudDrift(wind: (t: number) => number): Pick<Integral, "at"> {
    const metres = new Integral((t) => wind(t) * cloudSpeed(t), cloudKnots);
    const scaled = new Integral((t) => (wind(t) * cloudSpeed(t)) / scale(t), cloudKnots);
    return {
      at(t) {
        const cut = scaleCuts[Math.max(0, spanAt(scaleCuts, t))];
        return metres.at(cut) / scale(cut) + scaled.at(t) - scaled.at(cut);
      },
    };
  }

  return {
    windX: new Integral(alongX, windKnots),
    windZ: new Integral(alongZ, windKnots),
    cloudX: cloudDrift(alongX),
    cloudZ: cloudDrift(alongZ),
    cloudChurn: integralOf("clouds.churn"),
    discChurn: integralOf("sky.disc.churn"),
    heatPhase: integralOf("lens.heat.speed"),
    lightning: integralOf("clouds.lightning"),
  };
}
