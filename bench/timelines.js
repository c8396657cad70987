/** The rate of every timeline that is measured. */
export const FPS = 24;
/** The length of the shipped film, and of the one-act skies that are compared with peers. */
export const DURATION_S = 92;

const LONG_DURATION_S = 7200;
const LONG_ACT_COUNT = 500;
const LONG_EMITTER_COUNT = 50;
const ACT_LENGTH_S = LONG_DURATION_S / LONG_ACT_COUNT;

/** About the least that a timeline can be. */
export const shortFilm = (act = {}) => ({
  version: 1,
  fps: FPS,
  duration: 20,
  acts: [{ name: "day", start: 0, ...act }],
});

/** An act with two keyed channels, which share `keyCount` keys. */
function keyedAct(index, keyCount) {
  const start = index * ACT_LENGTH_S;
  const length = keyCount / 2;
  const times = Array.from({ length }, (_, i) => start + (ACT_LENGTH_S * i) / length);
  return {
    name: `act ${index}`,
    start,
    key: { elevation: times.map((t) => ({ t, value: 25 + 20 * Math.sin(t / 300) })) },
    air: { sightline: times.map((t) => ({ t, value: 6000 + 4000 * Math.sin(t / 70) })) },
  };
}

const snowShower = (start) => ({
  preset: "snow",
  rate: [
    { t: start, value: 0 },
    { t: start + 50, value: 500 },
    { t: start + 100, value: 0 },
  ],
});

/** A two-hour timeline with 500 acts and 50 emitters. */
export function longFilm(keyCount = 100_000) {
  const keysPerAct = keyCount / LONG_ACT_COUNT;
  const acts = Array.from({ length: LONG_ACT_COUNT }, (_, i) => keyedAct(i, keysPerAct));
  const emitters = {};
  for (let i = 0; i < LONG_EMITTER_COUNT; i++) {
    emitters[`snow${i}`] = snowShower(140 * i);
  }
  return { version: 1, fps: FPS, duration: LONG_DURATION_S, acts, emitters };
}
