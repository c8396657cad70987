import { createSkyModel, parseTimeline } from "sky-director/core";

/** A timeline of 100 seconds, as written. */
export const written = (acts = [{ name: "only", start: 0 }], rest = {}) => ({
  version: 1,
  fps: 24,
  duration: 100,
  acts,
  ...rest,
});

export const modelOf = (acts, rest) => createSkyModel(parseTimeline(written(acts, rest)));

/** Keys from `[t, value, ease]` rows. */
export const keys = (...rows) =>
  rows.map(([t, value, ease]) => ({ t, value, ...(ease && { ease }) }));
