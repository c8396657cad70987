import { describe, expect, test } from "vitest";
import { parseTimeline } from "sky-director/core";
import { frameAt, frameCount, parseRate, secondsAt } from "../../src/time/rate.js";
import { frameOfTimecode, timecodeOf } from "../../src/time/timecode.js";
import { modelOf, written } from "../support/timelines.js";

const RATES = [23.976, 24, 25, 29.97, 30, 50, 59.94, 60];

describe("frame rates", () => {
  test.each([
    [24, 24, 1],
    ["25", 25, 1],
    [23.976, 24000, 1001],
    [23.98, 24000, 1001],
    [29.97, 30000, 1001],
    [59.94, 60000, 1001],
    ["30000/1001", 30000, 1001],
    [" 48 / 2 ", 24, 1],
    [12.5, 25, 2],
  ])("%j is %d/%d", (fps, num, den) => {
    expect(parseRate(fps)).toEqual({ num, den });
  });

  test.each([0, -24, "24/0", "0/0", "", "fast", "29,97", 1001, NaN, Infinity])(
    "%j is refused",
    (fps) => {
      expect(() => parseRate(fps)).toThrow(/is not a frame rate/);
    },
  );

  test.each(RATES)(
    "at %d every frame's own time shows that frame, at the start and ten hours in",
    (rate) => {
      const fps = parseRate(rate);
      const frames = [0, Math.round(36_000 * rate)].flatMap((first) =>
        Array.from({ length: 20_000 }, (_, i) => first + i),
      );
      expect(
        frames.filter(
          (frame) =>
            frameAt(secondsAt(frame, fps), fps) !== frame ||
            frameAt(secondsAt(frame, fps) - 1e-6, fps) !== frame - 1,
        ),
      ).toEqual([]);
    },
  );

  test.each([
    [92, 24, 2208],
    [10, 29.97, 300],
    [10.01, 29.97, 300],
    [0.28, 25, 7],
    [0.001, 24, 1],
  ])("%d seconds at %d have %d frames", (duration, rate, count) => {
    expect(frameCount(duration, parseRate(rate))).toBe(count);
  });

  test.each(RATES)("at %d an act that starts on a frame owns it", (fps) => {
    const starts = [0, 7, 29, 1001, 1799];
    const Sky = modelOf(
      starts.map((frame) => ({ name: `from${frame}`, start: `${frame}f` })),
      { fps },
    );
    for (const frame of starts) {
      expect(Sky.report(secondsAt(frame, Sky.timeline.fps))).toMatchObject({
        frame,
        act: `from${frame}`,
      });
    }
  });

  test.each(RATES)(
    "at %d frames, acts, shots and cuts agree, however a frame's time is computed on either side",
    (rate) => {
      const { num, den } = parseRate(rate);
      const frames = [0, 5, 7, 14, 28, 29, 1199, 1200, 1_000_003];
      const added = (frame) =>
        frame > 2000
          ? (frame * den) / num
          : Array.from({ length: frame }).reduce((t) => t + den / num, 0);
      const ways = [
        (frame) => (frame * den) / num,
        (frame) => frame * (den / num),
        (frame) => frame / (num / den),
        added,
      ];
      for (const writtenAt of ways) {
        const named = frames.map((frame) => ({ name: `from${frame}`, start: writtenAt(frame) }));
        const cuts = frames
          .slice(1)
          .flatMap((frame, i) =>
            [frames[i], frame].map((value) => ({ t: writtenAt(frame), value })),
          );
        const Sky = modelOf(named, {
          fps: rate,
          duration: 50_000,
          shots: named,
          tracks: { cuts },
          emitters: { snow: { preset: "snow", life: 0.1, rate: cuts } },
        });
        for (const frame of frames) {
          for (const t of ways.map((askedAt) => askedAt(frame))) {
            expect([
              Sky.report(t).frame,
              Sky.report(t).act,
              Sky.shot(t).name,
              Sky.channel("tracks.cuts", t),
              Sky.rates(t).snow,
            ]).toEqual([frame, `from${frame}`, `from${frame}`, frame, frame]);
          }
        }
        expect(Sky.report(writtenAt(7) - 1e-9)).toMatchObject({ frame: 6, act: "from5" });
      }
    },
  );
});

describe("timecode", () => {
  test.each(RATES)("goes there and back at %d", (rate) => {
    const fps = parseRate(rate);
    for (let frame = 0; frame < 3e6; frame += 9973) {
      expect(frameOfTimecode(timecodeOf(frame, fps), fps)).toBe(frame);
    }
  });

  test.each([
    ["00:01:00:00", 29.97, 1800],
    ["00:01:00;02", 29.97, 1800],
    ["00:10:00;00", 29.97, 17_982],
    ["01:00:00;00", 29.97, 107_892],
    ["00:01:00;04", 59.94, 3600],
    ["00:00:58:12", 24, 1404],
  ])("%s at %d is frame %d", (text, rate, frame) => {
    expect(frameOfTimecode(text, parseRate(rate))).toBe(frame);
  });

  test.each([
    ["00:01:00;00", 29.97, /skips/],
    ["00:00:01;00", 25, /never does/],
    ["00:00:01:24", 24, /frames to 23/],
    ["00:60:00:00", 24, /run to 59/],
  ])("%s at %d is refused", (text, rate, message) => {
    expect(() => frameOfTimecode(text, parseRate(rate))).toThrow(message);
  });
});

describe("a written time", () => {
  const { time } = parseTimeline(
    written(
      [
        { name: "shore", start: 0 },
        { name: "oven", start: "BLAST-16" },
      ],
      { cues: { BLAST: "FLASH+44.4", FLASH: 21.6 } },
    ),
  );

  test.each([
    [3, 3],
    ["3.5", 3.5],
    ["2s", 2],
    ["36f", 1.5],
    ["00:00:01:12", 1.5],
    ["FLASH", 21.6],
    ["FLASH+5.9", 27.5],
    ["FLASH - 0.6", 21],
    ["BLAST", 66],
    ["oven+12f", 50.5],
    ["oven+00:00:01:00", 51],
  ])("%j is second %d", (text, seconds) => {
    expect(time(text)).toBe(seconds);
  });

  test.each(["", "1,5", "1:30", "FLASH+", "FLASH+1+1", "FLASH*2"])("%j is refused", (text) => {
    expect(() => time(text)).toThrow(RangeError);
  });
});
