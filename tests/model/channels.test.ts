import { gsap } from "gsap/gsap-core.js";
import { describe, expect, test } from "vitest";
import { keys, modelOf } from "../support/timelines.js";

const near = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
const acts = (...each) => each.map((groups, i) => ({ name: `act${i}`, start: 10 * i, ...groups }));
const trackOf = (channel) => {
  const Sky = modelOf(undefined, { tracks: { x: channel } });
  return (t) => Sky.channel("tracks.x", t);
};

describe("keys", () => {
  test("are linear, hold outside themselves, and cut where two share a time", () => {
    expect(
      [0, 15, 19.999999, 20, 25, 99].map(trackOf(keys([10, 0], [20, 10], [20, 50], [30, 60]))),
    ).toEqual(near([0, 5, 10, 50, 55, 60], 4));
  });

  test.each([
    "none",
    "power2",
    "power3.in",
    "sine.inOut",
    "expo.out",
    "circ.in",
    "back.out(3)",
    "elastic.out(1, 0.3)",
    "bounce.inOut",
    "steps(4)",
    "Power2.easeIn",
    "quad.out",
  ])("%s shapes the way into its key as gsap does", (ease) => {
    const at = trackOf(keys([0, 0], [1, 1, ease], [2, 0]));
    const times = [0.1, 0.37, 0.5, 0.93];
    expect([...times, 1.25].map(at)).toEqual(
      near([...times.map((t) => gsap.parseEase(ease)(t)), 0.75]),
    );
  });

  test.each([
    "M0,0 C0.42,0 0.58,1 1,1",
    "0.42,0,0.58,1",
    ".42, 0, .58, 1",
    "cubic-bezier(0.42, 0, 0.58, 1)",
  ])("%s is a curve", (ease) => {
    // CSS's ease-in-out. CustomEase flattens a curve to within a hundredth.
    expect([0.25, 0.5].map(trackOf(keys([0, 0], [1, 1, ease])))).toEqual(near([0.129, 0.5], 2));
  });

  test("an overshoot is clamped to the channel's range", () => {
    expect(
      modelOf(acts({ clouds: { coverage: keys([0, 0], [1, 1, "back.out(9)"]) } })).channel(
        "clouds.coverage",
        0.5,
      ),
    ).toBe(1);
  });

  test("angles go as written, and are reported within a turn", () => {
    const Sky = modelOf(acts({ key: { azimuth: keys([0, -20], [10, 190]) } }));
    expect([0, 5, 10].map(Sky.keyAzimuth)).toEqual([340, 85, 190]);
    expect(modelOf(acts({ key: { azimuth: 90, elevation: 30 } })).key(0).direction).toEqual(
      near([Math.sqrt(0.75), 0.5, 0]),
    );
  });

  test("colours mix in linear light", () => {
    expect(
      modelOf(acts({ key: { color: keys([0, "#000"], [2, "#ff8000"]) } })).key(1).color,
    ).toEqual(near([0.5, 0.1079, 0], 3));
    const [red, green, blue] = modelOf(acts({ key: { color: "3000K" } })).key(0).color;
    expect(red).toBe(1);
    expect(green).toBeLessThan(0.6);
    expect(blue).toBeLessThan(green);
  });

  test("by day fraction wrap from the last to the first, on every day", () => {
    const Sky = modelOf(
      acts({
        sky: { dayFraction: keys([0, 0], [100, 10]) },
        air: {
          sightline: [
            { day: 0.2, value: 1000 },
            { day: 0.8, value: 5000 },
          ],
        },
      }),
    );
    expect([0, 2, 5, 9, 10, 79].map((t) => Sky.air(t).sightline)).toEqual(
      near([3000, 1000, 3000, 4000, 3000, 4000], 6),
    );
  });
});

describe("acts", () => {
  test("own their start, and time outside the film holds", () => {
    const Sky = modelOf(acts({}, {}));
    expect([-5, 9.999, 10, 500].map((t) => Sky.report(t).act)).toEqual([
      "act0",
      "act0",
      "act1",
      "act1",
    ]);
    expect([Sky.report(-5), Sky.report(500)]).toEqual([Sky.report(0), Sky.report(100)]);
    expect(Sky.report(500).frame).toBe(2399);
    for (const t of [NaN, Infinity, undefined, "5"]) {
      for (const name of ["key", "keyAzimuth", "air", "rates", "particles", "report", "shot"]) {
        expect(() => Sky[name](t)).toThrow(/finite number/);
      }
    }
  });

  test(`carry a channel on, keys and all, until it is written again or "auto"`, () => {
    const Sky = modelOf(
      acts(
        { key: { elevation: keys([0, 0], [20, 40]) } },
        {},
        { key: { elevation: 5 } },
        {},
        { key: { elevation: "auto" } },
      ),
    );
    expect([5, 15, 25, 35, 45].map((t) => Sky.key(t).elevation)).toEqual([
      10,
      30,
      5,
      5,
      modelOf().key(0).elevation,
    ]);
  });

  test("reset the key's colour, intensity and proxy at a new source, and keep its bearing", () => {
    const first = {
      key: { azimuth: 10, color: [1, 0, 0], intensity: 9 },
      sky: { sunProxy: { azimuth: 99 } },
    };
    const Sky = modelOf(
      acts(
        first,
        { key: { source: "sun" } },
        { key: { source: "fireball" } },
        { key: { source: "none" } },
      ),
    );
    expect(Sky.report(15)).toMatchObject({
      key: { intensity: 9 },
      sky: { sunProxy: { azimuth: 99 } },
    });
    expect(Sky.report(25)).toMatchObject({
      key: modelOf(acts({ key: { source: "fireball", azimuth: 10 } })).key(0),
      sky: { sunProxy: { azimuth: 10 } },
    });
    expect(Sky.key(35)).toMatchObject({ intensity: 0, shadows: false });
  });

  test.each(["Moon", " MOON ", "moon."])("take the source %j for the moon", (source) => {
    expect(modelOf(acts({ key: { source } })).report(0)).toEqual(
      modelOf(acts({ key: { source: "moon" } })).report(0),
    );
  });

  test("write a sightline or an extinction, each in place of the other", () => {
    const Sky = modelOf(acts({ air: { sightline: 730 } }, { air: { extinction: 0.01 } }));
    expect([Sky.air(0).extinction, Sky.air(10).sightline]).toEqual(
      near([-Math.log(0.05) / 730, -Math.log(0.05) / 0.01]),
    );
  });

  test("blend with the act before, which goes on being evaluated, while labels switch at once", () => {
    const Sky = modelOf(
      acts({ key: { intensity: keys([0, 0], [20, 20]) } }, { blend: 4, key: { intensity: 2 } }),
    );
    expect([10, 11, 12, 14].map((t) => Sky.key(t).intensity)).toEqual(near([10, 8.75, 7, 2]));
    expect(Sky.report(10).act).toBe("act1");
  });

  test("dip the key to zero across a change of source, and change its bearing there", () => {
    const Sky = modelOf(
      acts(
        { key: { source: "moon", azimuth: 25, intensity: 2 } },
        { blend: 4, key: { source: "sun", azimuth: 186, intensity: 4 } },
      ),
    );
    expect([10, 11, 12, 13, 14].map((t) => Sky.key(t).intensity)).toEqual(near([2, 1, 0, 2, 4]));
    expect([Sky.keyAzimuth(11.99), Sky.keyAzimuth(12.01), Sky.key(10).source]).toEqual([
      25,
      186,
      "sun",
    ]);
  });

  test("move things by the integral of a keyed speed, through a blend and a cut", () => {
    const Sky = modelOf(
      acts(
        { air: { wind: { speed: keys([0, 0], [10, 10]), azimuth: 270 } } },
        { blend: 2, air: { wind: { speed: 20 } } },
        { air: { wind: { speed: 0 } } },
      ),
    );
    expect([10, 12, 20, 90].map((t) => Sky.windTravel(t)[0])).toEqual(near([50, 80, 240, 240], 6));
    expect(Sky.report(58).shimmer.phase).toBeCloseTo(58, 9);
  });
});

describe("shots", () => {
  const shots = [
    {
      name: "wide",
      start: 0,
      position: keys([0, [0, 1, 0]], [10, [10, 1, 0]]),
      azimuth: -10,
      roll: 3,
      fov: 30,
    },
    { start: "CUT", position: [0, 0, 0], lookAt: [5, 5, 0], focalLength: 12 },
  ];
  const Sky = modelOf(undefined, { cues: { CUT: 10 }, shots });

  test("give a pose from a bearing and a field of view", () => {
    expect(Sky.shot(5)).toMatchObject({
      name: "wide",
      position: [5, 1, 0],
      azimuth: 350,
      roll: 3,
      fov: 30,
    });
  });

  test("or from a point to look at and a focal length, with nothing carried over the cut", () => {
    expect(Sky.shot(10)).toMatchObject({
      name: "shot 2",
      azimuth: 90,
      elevation: expect.closeTo(45),
      roll: 0,
      fov: expect.closeTo(90),
    });
  });

  test("are refused out of order, or with both ways of aiming", () => {
    expect(() => modelOf(undefined, { shots: [{ start: 0 }, { start: 0 }] })).toThrow(
      /out of order/,
    );
    expect(() =>
      modelOf(undefined, { shots: [{ start: 0, lookAt: [0, 0, 1], azimuth: 3 }] }),
    ).toThrow(/Write only one/);
  });
});
