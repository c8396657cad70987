import { spanAt } from "../time/span.js";
import type { Compiler } from "./compiler.js";
import type { Emission } from "./emission.js";
import type { Track } from "./track.js";

/** What the count needs of an emitter. */
interface CountedEmitter {
  readonly name: string;
  readonly rate: Track;
  readonly life: number;
  readonly emission: Emission;
}

export const MOST_EMITTERS = 1000;
/** Alive at once in all emitters together, each counted for its longest life. */
export const MOST_PARTICLES = 4_000_000;

/** `back` and `elastic` pass their key by less than the step to it. */
const OVERSHOOT = 2;
/** The count can peak between keys, so the film is also sampled in this many even steps. */
const STEPS = 2000;
const PRECISION_S = 1e-3;

const largest = (values: Float64Array): number =>
  values.reduce((most, value) => Math.max(most, value), 0);

/** A bound that needs no search. */
function mostAlive({ rate, life, emission }: CountedEmitter): number {
  const inBursts = emission.burstTimes.reduce((sum, t) => sum + emission.due(t, t, true), 0);
  return OVERSHOOT * largest(rate.values) * life + inBursts;
}

/**
 * How many of an emitter's particles are alive at any time from one second to another, at a cost
 * that does not grow with its keys.
 */
function counterOf({ rate, life, emission }: CountedEmitter): (from: number, to: number) => number {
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
export function checkParticleLimit(compiler: Compiler, emitters: readonly CountedEmitter[]): void {
  const { duration } = compiler;
  const bound = emitters.reduce((sum, emitter) => sum + mostAlive(emitter), 0);
  if (!(duration > 0) || bound <= MOST_PARTICLES) {
    return;
  }
  const counters = emitters.map(counterOf);
  const isOver = (from: number, to = from): boolean =>
    counters.reduce((sum, alive) => sum + alive(from, to), 0) > MOST_PARTICLES + 0.5;
  const bends = emitters.flatMap(({ rate, life, emission }) =>
    [...rate.times, ...emission.burstTimes].flatMap((t) => [t, t + life / 2, t + life]),
  );
  const steps = Array.from({ length: STEPS + 1 }, (_, i) => (duration * i) / STEPS);
  const bendsInFilm = bends.filter((t) => t >= 0 && t <= duration);
  const times = Float64Array.from(new Set([...steps, ...bendsInFilm])).sort();
  // A stretch whose particles fit all together need not be searched.
  function firstOver(low: number, high: number): number {
    if (!isOver(times[low], times[high])) {
      return -1;
    }
    if (low === high) {
      return low;
    }
    const middle = (low + high) >> 1;
    const early = firstOver(low, middle);
    return early >= 0 ? early : firstOver(middle + 1, high);
  }
  const first = firstOver(0, times.length - 1);
  if (first < 0) {
    return;
  }

  let under = times[Math.max(0, first - 1)];
  let over = times[first];
  while (over - under > PRECISION_S) {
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
    `At second ${Number(over.toFixed(2))} the film passes the limit of ${limit} particles ` +
      `alive at once, and "${name}" has the most. Lower its rate or shorten its life.`,
  );
}
