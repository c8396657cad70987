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
  /** Metres that the clouds have drifted. */
  readonly cloudX: Integral;
  readonly cloudZ: Integral;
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
  const cloudKnots = knotsOf(timeline, ["air.wind.speed", "air.wind.azimuth", "clouds.speed"]);
  return {
    windX: new Integral(alongX, windKnots),
    windZ: new Integral(alongZ, windKnots),
    cloudX: new Integral((t) => alongX(t) * cloudSpeed(t), cloudKnots),
    cloudZ: new Integral((t) => alongZ(t) * cloudSpeed(t), cloudKnots),
    cloudChurn: integralOf("clouds.churn"),
    discChurn: integralOf("sky.disc.churn"),
    heatPhase: integralOf("lens.heat.speed"),
    lightning: integralOf("clouds.lightning"),
  };
}
