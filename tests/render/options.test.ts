import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseTimeline } from "sky-director/core";
import { jobOf, pathOf } from "../../src/render/job.js";
import { stepsOf } from "../../src/render/steps.js";
import { createShutter, cutsOf } from "../../src/render/shutter.js";
import { makeFilm, range } from "./support.js";

const cut = (t, before, after) => [
  { t, value: before },
  { t, value: after },
];
const timeline = parseTimeline({
  version: 1,
  fps: 24,
  duration: 10,
  cues: { FLASH: 2.6 },
  acts: [
    { name: "shore", start: 0, key: { intensity: cut(1, 1, 2) } },
    { name: "fire", start: "FLASH" },
    { name: "lid", start: 6, blend: 1 },
  ],
  shots: [
    { name: "wide", start: 0 },
    { name: "close", start: 4, fov: cut(5, 30, 40) },
  ],
  tracks: { tide: cut(8, 0, 1) },
});
const job = (options) =>
  jobOf({ path: "timeline.json", timeline }, { output: "f/####.png", ...options });

test.each([
  [{}, range(0, 240)],
  [{ frames: "0-2, 10-30:10,1" }, [0, 1, 2, 10, 20, 30]],
  [{ frames: 239 }, [239]],
  [{ frames: [5, 3] }, [3, 5]],
  [{ at: "FLASH+1" }, [86]],
  [{ at: 10 }, [239]],
  [{ from: "00:00:01:00", to: "1.5" }, range(24, 36)],
  [{ from: 9.9 }, [238, 239]],
  [{ act: "fire" }, range(63, 144)],
  [{ shot: ["2"] }, range(96, 240)],
  [{ shot: "wide", fps: 60 }, range(0, 240)],
  [{ fps: 29.97 }, range(0, 300)],
])("%j chooses its frames", (options, frames) => expect(job(options).frames).toEqual(frames));

test.each([
  [{ output: "film.avi" }, /must end in/],
  [{ output: "still.png" }, /one picture, but there are 240/],
  [{ frames: "200-240" }, /no frame 240.*0 to 239/],
  [{ frames: "9-3" }, /do not run forwards/],
  [{ frames: "1.5s" }, /--from and --to/],
  [{ frames: "1", act: "fire" }, /in one way/],
  [{ at: 11 }, /outside the film/],
  [{ at: "FLSH" }, /FLASH/],
  [{ from: 3, to: 2 }, /No frame begins/],
  [{ act: "fyre" }, /Did you mean "fire"/],
  [{ size: "9000x100" }, /limit of 8192/],
  [{ size: "big" }, /not a size/],
  [{ output: "a.mp4", size: "641x361" }, /is odd. Try 642x362/],
  [{ output: "a.mp4", alpha: true }, /no alpha/],
  [{ output: "#.jpg", bits: 16 }, /--bits must be 8 for .jpg/],
  [{ passes: ["depth"] }, /OpenEXR/],
  [{ output: "#.exr", passes: ["normal"] }, /depth or mask/],
  [{ view: "equirect", size: "1080p" }, /twice as wide/],
  [{ samples: 0 }, /--samples/],
  [{ shutter: 400 }, /--shutter/],
  [{ shard: "0/2" }, /from 1 to N/],
])("%j is refused", (options, message) => expect(() => job(options)).toThrow(message));

test("a hundred hours of frames are refused before they are listed", () => {
  const long = parseTimeline({
    version: 1,
    fps: 1000,
    duration: 360_000,
    acts: [{ name: "a", start: 0 }],
  });
  expect(() => jobOf({ timeline: long }, { output: "a.mp4" })).toThrow(/at most 2000000/);
});

test("only the last marks in the file's own name are the frame's number", () => {
  expect(pathOf(job({ output: "/take #2/no#1 ##.png" }), 7)).toMatch(/take #2.no#1 07\.png$/);
  expect(pathOf(job({ output: "/##.png" }), 123)).toMatch(/123\.png$/);
});

test("clips end at fixed frames, whatever the range", () => {
  expect(stepsOf(job({ output: "a.mp4", frames: "20-50" })).map((step) => step.frames)).toEqual([
    range(20, 24),
    range(24, 48),
    range(48, 51),
  ]);
});

test("a bad timeline or option writes nothing, and shows no stack", async () => {
  const film = makeFilm({ fsp: 24 });
  const bad = await film.run(["render", "-o", "out/film.mp4"]).ended;
  expect(bad).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/timeline\.json:1:\d+: fsp: .*"fps"/),
  });
  expect(bad.stderr).not.toMatch(/^\s+at /m);
  film.editTimeline({ fsp: undefined });
  expect(
    (await film.run(["render", "-o", "out/film.mp4", "--size", "101x101"]).ended).stderr,
  ).toMatch(/is odd/);
  expect(existsSync(film.path("out"))).toBe(false);
});

describe("the shutter", () => {
  const samplesAt = createShutter(timeline, { samples: 4, shutter: 180, fps: timeline.fps });
  const times = (t) =>
    samplesAt(t)
      .map((sample) => sample.t)
      .sort((a, b) => a - b);

  test("knows every kind of cut, and that a blend is none", () =>
    expect([...cutsOf(timeline)]).toEqual([0, 1, 2.6, 4, 5, 8, 10]));

  test("is centred in time and on the pixel", () => {
    // Half of a 24th of a second, in four equal parts.
    const expected = [-1.5, -0.5, 0.5, 1.5].map((parts) => expect.closeTo(3 + parts / 192, 12));
    expect(times(3)).toEqual(expected);
    for (const axis of ["x", "y"]) {
      const offsets = samplesAt(3).map((sample) => sample[axis]);
      expect(new Set(offsets).size).toBe(4);
      expect(offsets.reduce((sum, offset) => sum + offset)).toBeCloseTo(0, 12);
    }
  });

  test("stays on the frame's own side of a cut", () => {
    for (const t of [0, 1, 4, 5, 8]) {
      expect(times(t)[0]).toBeGreaterThan(t);
    }
    expect(times(2.599)[3]).toBeLessThan(2.6);
  });
});
