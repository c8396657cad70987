import { expect, test } from "vitest";
import { probeFilm } from "../../src/inspect/probe.js";
import { keys, modelOf } from "../support/timelines.js";

/** A film whose second is a hundredth of a day. */
const dayWith = (cell, groups = {}, shot = {}) =>
  modelOf(
    [
      {
        name: "day",
        start: 0,
        ...groups,
        sky: { dayFraction: keys([0, 0], [200, 2]), ...groups.sky },
      },
    ],
    { duration: 200, cell, shots: [{ start: 0, ...shot }] },
  );
const stateAt = (object, t) => dayWith({ object }).report(t).cell.objects.object;
const probeAt = async (object, t, ...rest) => (await probeFilm(dayWith({ object }, ...rest), t))[1];

test("an angle is a plain blend of degrees over the window, on every day", () => {
  const object = { begin: 0.04, end: 0.21, beginAngle: -20, endAngle: 190 };
  expect(stateAt(object, 5)).toMatchObject({
    ...object,
    visible: true,
    angle: expect.closeTo(-7.647, 3),
  });
  expect(stateAt(object, 112.5)).toMatchObject({
    progress: expect.closeTo(0.5),
    angle: expect.closeTo(85),
  });
  expect([3.9, 4, 20.9, 21.1].map((t) => stateAt(object, t).visible)).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test("a window can run across midnight, or be always open", () => {
  const progressAt = (t) => {
    const { visible, progress } = stateAt({ begin: 0.8, end: 0.2 }, t);
    return visible ? Number(progress.toFixed(9)) : "hidden";
  };
  expect([80, 90, 0, 10, 50].map(progressAt)).toEqual([0, 0.25, 0.5, 0.75, "hidden"]);
  expect(stateAt({ begin: 0.3, end: 0.3, beginAngle: 7, endAngle: 99 }, 60)).toMatchObject({
    visible: true,
    progress: 0,
    angle: 7,
  });
});

test("a texture scrolls by film time, and an act fades the whole cell", () => {
  expect(stateAt({ scroll: [-0.013, 0.013] }, 150).textureOffset).toEqual([
    expect.closeTo(-1.95),
    expect.closeTo(1.95),
  ]);
  expect(
    dayWith({ a: { opacity: 0.5 } }, { sky: { cellOpacity: 0.5 } }).report(0).cell.objects.a
      .opacity,
  ).toBe(0.25);
});

test("about north, a body in the east rises at 0, is overhead at 90 and sets at 180", async () => {
  const body = { body: "disc", axis: "north", begin: 0, end: 1, beginAngle: 0, endAngle: 360 };
  const probes = await Promise.all([0, 25, 50].map((t) => probeAt(body, t)));
  expect(probes).toMatchObject([
    { azimuth: expect.closeTo(90), elevation: expect.closeTo(0) },
    { elevation: expect.closeTo(90) },
    { azimuth: expect.closeTo(270), elevation: expect.closeTo(0) },
  ]);
});

test("about up, the angle is a clockwise heading and the arch a sine", async () => {
  expect(
    await probeAt({ body: "disc", azimuth: 30, begin: 0, end: 0.6, endAngle: 120, peak: 40 }, 10),
  ).toMatchObject({
    azimuth: expect.closeTo(50),
    elevation: expect.closeTo(20),
    distance: expect.closeTo(9000),
    angularHeight: 2,
  });
});

test.each([
  [[], {}, {}],
  [["out of its window"], { begin: 0.5, end: 0.6 }, {}],
  [["transparent"], { opacity: 0 }, {}],
  [["gives no light"], { luminosity: 0 }, {}],
  [["gives no light"], { maxBrightness: 0 }, {}],
  [["gives no light"], { body: "disc", color: "#000" }, {}],
  [[], { body: "band", luminosity: 0 }, {}],
  [["in its new phase"], { phase: 0 }, {}],
  [["in its new phase"], { phase: 0.99 }, {}],
  [[], { phase: 0.05 }, {}],
  [["in its new phase"], {}, { key: { azimuth: 2, elevation: 10 } }],
  [["below the horizon"], { elevation: -5 }, {}],
  [["outside the view"], { azimuth: 180 }, {}],
  [[], {}, { air: { sightline: 100 } }],
  [["hidden by air"], { fog: true }, { air: { sightline: 100 } }],
  [["hidden by cloud"], {}, { clouds: { coverage: 1 } }],
])("the probe says %j of %j under %j", async (hiddenBy, object, groups) => {
  expect((await probeAt({ body: "sphere", elevation: 10, ...object }, 0, groups)).hiddenBy).toEqual(
    hiddenBy,
  );
});
