/** About the least that a timeline can be. */
export const shortFilm = (act = {}) => ({
  version: 1,
  fps: 24,
  duration: 20,
  acts: [{ name: "day", start: 0, ...act }],
});

/** A two-hour timeline with 500 acts and 50 emitters. */
export function longFilm(keyCount = 100_000) {
  const [duration, actCount] = [7200, 500];
  const keysEach = keyCount / actCount / 2;
  const length = duration / actCount;
  const keys = (start, valueAt) =>
    Array.from({ length: keysEach }, (_, i) => ({
      t: start + (length * i) / keysEach,
      value: valueAt(start + (length * i) / keysEach),
    }));
  const acts = Array.from({ length: actCount }, (_, i) => ({
    name: `act ${i}`,
    start: i * length,
    key: { elevation: keys(i * length, (t) => 25 + 20 * Math.sin(t / 300)) },
    air: { sightline: keys(i * length, (t) => 6000 + 4000 * Math.sin(t / 70)) },
  }));
  const emitters = Array.from({ length: 50 }, (_, i) => [
    `snow${i}`,
    { preset: "snow", rate: [0, 500, 0].map((value, key) => ({ t: 140 * i + 50 * key, value })) },
  ]);
  return { version: 1, fps: 24, duration, acts, emitters: Object.fromEntries(emitters) };
}
