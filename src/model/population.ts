import type { Timeline } from "../timeline/timeline.js";
import { Births } from "./births.js";

/** The emitters' pure state. Times are already held within the film. */
export interface Population {
  /** In the order of the timeline's emitters. */
  readonly births: readonly Births[];
  rates(t: number): Record<string, number>;
  particles(t: number): Record<string, number>;
}

export function createPopulation({ emitters, seed }: Timeline): Population {
  const births = emitters.map((emitter) => new Births(emitter, seed));
  // Copying an object of the right shape is several times faster than building one.
  const blank = Object.fromEntries(emitters.map(({ name }) => [name, 0]));
  return {
    births,
    rates(t) {
      const rates = { ...blank };
      for (let i = 0; i < emitters.length; i++) {
        const { name, rate, emission } = emitters[i];
        if (t >= emission.start && t <= emission.end) {
          rates[name] = rate.at(t);
        }
      }
      return rates;
    },
    particles(t) {
      const counts = { ...blank };
      for (let i = 0; i < emitters.length; i++) {
        const alive = births[i].alive(t);
        if (alive > 0) {
          counts[emitters[i].name] = alive;
        }
      }
      return counts;
    },
  };
}
