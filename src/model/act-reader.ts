import type { Act } from "../timeline/acts.js";
import { ACT_SLOTS, CH } from "../timeline/layout.js";
import type { Track } from "../timeline/track.js";
import { parseValue } from "../timeline/value.js";
import { wrap } from "./math.js";
import { STATE_WIDTH } from "./state.js";

/** Every fixed default, and NaN where the default is derived. */
const DEFAULTS = new Float64Array(STATE_WIDTH).fill(NaN);
for (const { offset, spec } of ACT_SLOTS) {
  if (spec.default !== undefined) {
    DEFAULTS.set(parseValue(spec.default, spec), offset);
  }
}

/**
 * Reads one act's channels. Its constants are copied in one go, so only keyed channels cost
 * anything.
 */
export class ActReader {
  readonly #constants = DEFAULTS.slice();
  readonly #byFilm: { track: Track; offset: number }[] = [];
  readonly #byDay: { track: Track; offset: number }[] = [];

  constructor(act: Act) {
    for (const { name, offset } of ACT_SLOTS) {
      const track = act.tracks.get(name);
      if (!track) {
        continue;
      }
      // Keys that were all passed before the act began hold their last value throughout.
      const hasEnded = track.clock === "film" && track.times.at(-1)! <= act.start;
      if (track.isConstant || hasEnded) {
        track.writeAt(act.start, this.#constants, offset);
      } else if (track.clock === "day") {
        this.#byDay.push({ track, offset });
      } else {
        this.#byFilm.push({ track, offset });
      }
    }
  }

  /** Writes what is written or fixed at `t`, and NaN for what must be derived. */
  read(t: number, values: Float64Array): void {
    values.set(this.#constants);
    for (let i = 0; i < this.#byFilm.length; i++) {
      const { track, offset } = this.#byFilm[i];
      track.writeAt(t, values, offset);
    }
    for (let i = 0; i < this.#byDay.length; i++) {
      const { track, offset } = this.#byDay[i];
      track.writeAt(wrap(values[CH.sky.dayFraction], 1), values, offset);
    }
  }
}
