import type { Timeline } from "../timeline/timeline.js";
import { Integral } from "./integral.js";

/** The emitters' pure state. Times are already held within the film. */
export interface Population {
  rates(t: number): Record<string, number>;
  particles(t: number): Record<string, number>;
}

export function createPopulation({ emitters, duration }: Timeline): Population {
  const births = emitters.map(({ rate }) => new Integral((t) => rate.at(t), Float64Array.from(new Set([0, duration, ...rate.times.filter((t) => t > 0 && t < duration)])).sort()));
  return {
    rates: (t) => Object.fromEntries(emitters.map(({ name, rate }) => [name, rate.at(t)])),
    particles: (t) => Object.fromEntries(emitters.map(({ name, life }, i) => [name, Math.round(births[i].at(t) - births[i].at(Math.max(0, t - life)))])),
  };
}
