import { spanAt } from "../time/span.js";
import type { Compiler } from "./compiler.js";
import type { Emitter } from "./emitters.js";

export const MOST_EMITTERS = 1000;
/** Alive at once in all emitters together, each counted for its longest life. */
export const MOST_PARTICLES = 4_000_000;

/** `back` and `elastic` pass their key by less than the step to it. */
const OVERSHOOT = 2;
/** The count can peak between keys, so the film is also looked at in this many even steps. */
const STEPS = 2000;

const largest = (values: Float64Array): number =>
  values.reduce((most, value) => Math.max(most, value), 0);

/** A bound that needs no search. */
function mostAlive({ rate, life, emission }: Emitter): number {
  return (
    OVERSHOOT * largest(rate.values) * life +
    emission.burstTimes.reduce((sum, t) => sum + emission.due(t, t, true), 0)
  );
}

/**
 * How many of an emitter's particles are alive at any time from one second to another, at a cost
 * that does not grow with its keys.
 */
function counterOf({ rate, life, emission }: Emitter): (from: number, to: number) => number {
  const knots = Float64Array.from([-life, ...rate.times.filter((t) => t > -life)]);
  const sums = [0];
  for (let i = 1; i < knots.length; i++) {
    sums.push(sums[i - 1] + emission.due(knots[i - 1], knots[i], false));
  }
  const bornBy = (t: number): number => {
    const knot = Math.max(0, spanAt(knots, t));
    return sums[knot] + emission.due(knots[knot], t, true);
  };
  return (from, to) => bornBy(to) - bornBy(from - life);
}

/** Notes a problem at the busiest emitter of the first second that has too many particles. */
export function checkParticleLimit(compiler: Compiler, emitters: readonly Emitter[]): void {
  const { duration } = compiler;
  if (
    !(duration > 0) ||
    emitters.reduce((sum, emitter) => sum + mostAlive(emitter), 0) <= MOST_PARTICLES
  ) {
    return;
  }
  const counters = emitters.map(counterOf);
  const isOver = (from: number, to = from): boolean =>
    counters.reduce((sum, alive) => sum + alive(from, to), 0) > MOST_PARTICLES + 0.5;
  const bends = emitters.flatMap(({ rate, life, emission }) =>
    [...rate.times, ...emission.burstTimes].flatMap((t) => [t, t + life / 2, t + life]),
  );
  const steps = Array.from({ length: STEPS + 1 }, (_, i) => (duration * i) / STEPS);
  const times = Float64Array.from(
    new Set([...steps, ...bends.filter((t) => t >= 0 && t <= duration)]),
  ).sort();
  // A stretch whose particles fit all together needs no closer look.
  function firstOver(low: number, high: number): number {
    if (!isOver(times[low], times[high])) {
      return -1;
    }
    if (low === high) {
      return low;
    }
    const early = firstOver(low, (low + high) >> 1);
    return early >= 0 ? early : firstOver(((low + high) >> 1) + 1, high);
  }
  const first = firstOver(0, times.length - 1);
  if (first < 0) {
    return;
  }

  let [under, over] = [times[Math.max(0, first - 1)], times[first]];
  while (over - under > 1e-3) {
    const middle = (under + over) / 2;
    if (isOver(middle)) {
      over = middle;
    } else {
      under = middle;
    }
  }
  const counts = Float64Array.from(counters, (alive) => alive(over, over));
  const { name } = emitters[counts.indexOf(largest(counts))];
  const limit = MOST_PARTICLES.toLocaleString("en");
  compiler.problem(
    ["emitters", name],
    `At second ${Number(over.toFixed(2))} the film passes the limit of ${limit} particles alive at once, and "${name}" has the most. Lower its rate or shorten its life.`,
  );
}
