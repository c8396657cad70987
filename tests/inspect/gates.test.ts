import { expect, test } from "vitest";
import { roleOf } from "../../src/inspect/gates/content.js";
import { checkTone, measureTone } from "../../src/inspect/gates/tone.js";

/**
 * The gates that a frame trips when a share of its columns has one colour, and the rest another.
 */
function tripped(share, color, rest) {
  const data = Uint8Array.from({ length: 4 * 192 * 108 }, (_, i) => {
    const value = (i >> 2) % 192 < 2 * Math.round(share * 96) ? color : rest;
    return value[i & 3] ?? value;
  });
  return checkTone(measureTone({ width: 192, height: 108, data })).map(
    ({ gate, severity }) => `${gate} ${severity}`,
  );
}

test.each([
  [0.84, 100, 200, []],
  [0.86, 100, 200, ["flat_frame warning"]],
  [0.93, 100, 200, ["flat_frame error"]],
  [0.5, 96, 127, ["flat_frame error"]],
  [0.5, 95, 96, []],
  [1, 30, 30, ["dark_frame warning"]],
  [1, 31, 31, ["flat_frame error"]],
  [0.34, 9, 200, []],
  [0.36, 9, 200, ["dark_frame warning"]],
  [0.36, 10, 200, []],
  [0.19, 251, 100, []],
  [0.21, 251, 100, ["blown_frame error"]],
  [0.21, [255, 255, 250], 100, []],
])("%d of %j and the rest %j gives %j", (share, color, rest, gates) => {
  expect(tripped(share, color, rest)).toEqual(gates);
});

test.each([
  ["NightSky_2", [51, 51, 51], "sky"],
  ["moon", [50, 50, 50], "content"],
  ["skyscraper", [40, 300, 40], "content"],
  ["sunflower field", [100, 10, 100], "content"],
  ["", [2001, 2001, 2001], "sky"],
  ["", [100, 0, 100], "ground"],
  ["terrain", [300, 80, 300], "ground"],
  ["table", [2, 0.05, 2], "content"],
  ["fence", [100, 1, 0.1], "content"],
])("%j of %j metres is %s", (name, size, role) => {
  expect(roleOf(name, size)).toBe(role);
});
