import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSkyModel, loadTimeline, parseTimeline, TimelineError } from "sky-director/core";
import { LIMITS } from "../../src/timeline/limits.js";
import { folderWith, runCommand } from "../support/command.js";
import { keys, written } from "../support/timelines.js";

const TIMELINE = `{
  "version": 1,
  "fps": 24,
  "duration": 20,
  "cues": { "FLASH": 5, "BLAST": "FLASH+3" },
  "acts": [
    { "name": "café", "start": 0, "key": { "intensity": 2 } },
    { "name": "oven", "start": "BLAST", "file": "acts/oven.json" }
  ],
  "emitters": { "ash": { "preset": "ash", "rate": 10 } }
}
`;
const ACT = `{
  "air": {
    "sightline": [
      { "t": 8, "value": 700 },
      { "t": "BLAST+4", "value": 200, "ease": "sine.inOut" }
    ]
  }
}
`;

const project = (change) =>
  folderWith({ "timeline.json": change(TIMELINE), "acts/oven.json": change(ACT) });
const load = (change) => loadTimeline(join(project(change), "timeline.json"));
const failure = (promise) =>
  promise.then(
    () => expect.unreachable("It loaded."),
    (error) => error,
  );

describe("a bad timeline names the file, line and field", () => {
  // Each row: a fault and the text to replace to make it; then the file, line, field and message.
  // prettier-ignore
  const FAULTS = [
    ["a typo", '"intensity"', '"intesity"',
      "timeline.json", 7, "acts[0].key.intesity", /Did you mean "intensity"/],
    ["a typo in an act file", '"sightline"', '"sightlines"',
      "oven.json", 3, "air.sightlines", /Did you mean "sightline"/],
    ["an unknown cue", '"BLAST+4"', '"BLSAT+4"',
      "oven.json", 5, "air.sightline[1].t", /Did you mean "BLAST"/],
    ["an unknown ease", "sine.inOut", "sin.inOut",
      "oven.json", 5, "air.sightline[1].ease", /Did you mean "sine.inOut"/],
    ["a random ease", "sine.inOut", "rough",
      "oven.json", 5, "air.sightline[1].ease", /random/],
    ["cues that refer to each other", '"FLASH": 5', '"FLASH": "BLAST-3"',
      "timeline.json", 5, expect.stringMatching(/^cues\./), /circle: \w+ -> \w+ -> \w+/],
    ["keys out of order", '"t": 8', '"t": 13',
      "oven.json", 5, "air.sightline[1].t", /out of order.*12.*13/],
    ["acts out of order", '"start": "BLAST"', '"start": 0',
      "timeline.json", 8, "acts[1].start", /out of order/],
    ["a negative rate", '"rate": 10', '"rate": -10',
      "timeline.json", 10, "emitters.ash.rate", /cannot be negative/],
    ["a missing act file", "acts/oven", "acts/ovn",
      "timeline.json", 8, "acts[1].file", /"acts\/ovn.json".*no such file/],
    ["a newer version", '"version": 1', '"version": 2',
      "timeline.json", 2, "version", /version 2.*version 1/],
    ["a quoted number", '"value": 700', '"value": "700"',
      "oven.json", 4, "air.sightline[0].value", /Remove the quotes/],
    ["a field written twice", '"fps": 24,', '"fps": 24, "fps": 25,',
      "timeline.json", 3, "fps", /twice/],
    ["a missing comma", '"fps": 24,', '"fps": 24',
      "timeline.json", 4, "", /comma expected/],
    ["curly quotes", '"air"', "“air”",
      "oven.json", 2, "", /straight double quotes/],
    ["an unknown skybox", '"air": {', '"sky": { "skybox": { "name": "hell" } }, "air": {',
      "oven.json", 2, "sky.skybox.name", /Unknown skybox "hell"/],
  ];

  test.each(FAULTS)("for %s", async (_fault, from, to, file, line, field, message) => {
    const error = await failure(load((text) => text.replace(from, to)));
    expect(error).toBeInstanceOf(TimelineError);
    expect(error.problems).toMatchObject([
      { file: expect.stringContaining(file), line, field, message: expect.stringMatching(message) },
    ]);
    expect(error.message).toContain(`${file}:${line}:`);
  });

  test("for all its faults at once", async () => {
    const some = [0, 2, 3, 8].map((i) => FAULTS[i]);
    const { problems } = await failure(
      load((text) => some.reduce((changed, [, from, to]) => changed.replace(from, to), text)),
    );
    expect(new Set(problems.map(({ field }) => field))).toEqual(
      new Set(some.map((fault) => fault[5])),
    );
  });

  test("and render writes nothing, with no stack trace", async () => {
    const folder = project((text) => text.replace("sine.inOut", "sin"));
    expect(await runCommand(folder, "render", "timeline.json", "-o", "out/film.mp4")).toMatchObject(
      {
        code: 1,
        stdout: "",
        stderr: expect.stringMatching(
          /^acts\/oven\.json:5:\d+: air\.sightline\[1\]\.ease: Unknown ease "sin"[^\n]*\n$/,
        ),
      },
    );
    expect(readdirSync(folder).sort()).toEqual(["acts", "timeline.json"]);
  });

  test("or, given as an object, the field alone", () => {
    expect(() => parseTimeline(written([{ name: "a", start: 0, key: { color: "red" } }]))).toThrow(
      /^acts\[0\]\.key\.color: "red" is not a colour/,
    );
    expect(() => parseTimeline(written([{ name: "a", start: 0, file: "a.json" }]))).toThrow(
      /use loadTimeline/,
    );
    expect(() => parseTimeline(written(undefined, { date: "2026-01-03T12:00" }))).toThrow(
      /no UTC offset/,
    );
    expect(() =>
      parseTimeline(written(undefined, { cell: { a: { body: "band", radius: 3 } } })),
    ).toThrow(/^cell\.a\.radius: "radius" is for a disc or a sphere/);
  });

  test("any one value swapped for any other gives a working timeline or a TimelineError", () => {
    const act = {
      name: "a",
      start: 0,
      look: "storm",
      key: { color: "5600K", azimuth: keys([0, 1], ["X", 2, "back"]) },
      sky: { moon: { phase: 0.2 }, skybox: { name: "s" } },
    };
    const top = {
      seed: 1,
      cues: { X: 4 },
      shots: [{ start: 0, lookAt: [1, 2, 3] }],
      tracks: { tide: 1 },
      place: { latitude: 1, longitude: 2 },
      date: "2026-01-03T12:00Z",
      waivers: [{ gate: "flat_frame", start: 0, end: 1, reason: "r" }],
    };
    const more = {
      emitters: { e: { preset: "rain", rate: 5, life: [1, 2], bursts: [{ t: 1, count: 3 }] } },
      cell: { c: { body: "sphere", scroll: [1, 2], opacity: [{ day: 0.5, value: 1 }] } },
      skyboxes: { s: { source: ["a.pk3"] } },
    };
    const whole = written(
      [act, { name: "b", start: "X+1", blend: 2, key: { source: "almanac" } }],
      { ...top, ...more },
    );
    const pathsOf = (node) =>
      typeof node === "object"
        ? Object.keys(node).flatMap((step) => [
            [step],
            ...pathsOf(node[step]).map((path) => [step, ...path]),
          ])
        : [];
    const odd = fc.oneof(
      fc.constantFrom(
        undefined,
        null,
        "auto",
        "",
        "constructor",
        -1,
        0,
        1e300,
        [],
        {},
        [[]],
        [{}],
        [null],
        [{ t: 1 }],
        true,
      ),
      fc.jsonValue({ maxDepth: 2 }),
    );
    let acceptedCount = 0;
    const check = (path, value) => {
      const changed = structuredClone(whole);
      path.slice(0, -1).reduce((node, step) => node[step], changed)[path.at(-1)] = value;
      let timeline;
      try {
        timeline = parseTimeline(changed);
      } catch (error) {
        expect(error).toBeInstanceOf(TimelineError);
        return;
      }
      acceptedCount++;
      expect(JSON.stringify([1, 6].map(createSkyModel(timeline).report))).not.toContain("null");
    };
    expect(parseTimeline(whole).acts).toHaveLength(2);
    fc.assert(fc.property(fc.constantFrom(...pathsOf(whole)), odd, check), {
      seed: 5,
      numRuns: 2500,
    });
    // Otherwise a parser that refused every swap would pass.
    expect(acceptedCount).toBeGreaterThan(100);
  });
});

describe("files as people save them", () => {
  const reportOf = async (change) => createSkyModel(await load(change)).report(9);

  test.each(
    Object.entries({
      comments: (text) => `// The film.\n${text.replaceAll("\n", " /* , */ // }\n")}`,
      "a byte-order mark": (text) => `\ufeff${text}`,
      CRLF: (text) => text.replaceAll("\n", "\r\n"),
      CR: (text) => text.replaceAll("\n", "\r"),
      "trailing commas": (text) => text.replace(/([^\s,])(\s*[\]}])/g, "$1,$2"),
      tabs: (text) => text.replaceAll("  ", "\t"),
      backslashes: (text) => text.replace("acts/oven", ".\\\\acts\\\\oven"),
      "a $schema": (text) => text.replace("{", '{ "$schema": "./schema.json",'),
    }),
  )("with %s read as clean ones do", async (_form, change) => {
    expect(change(TIMELINE)).not.toBe(TIMELINE);
    const clean = await reportOf((text) => text);
    expect(clean).toMatchObject({ act: "oven", key: { intensity: 2 } });
    expect(await reportOf(change)).toEqual(clean);
  });

  test.each(
    Object.entries({
      "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
      "UTF-16 with no mark": (text) => Buffer.from(text.replace("é", "e"), "utf16le"),
      "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
      "Latin-1": (text) => Buffer.from(text, "latin1"),
    }),
  )("in %s are refused for their encoding", async (_form, change) => {
    await expect(load(change)).rejects.toThrow(/timeline\.json: .*not UTF-8/);
  });

  test("lines are counted alike under CRLF", async () => {
    const change = (text) => `\ufeff${text.replace("sine.inOut", "x").replaceAll("\n", "\r\n")}`;
    const { problems } = await failure(load(change));
    expect(problems).toMatchObject([{ line: 5 }]);
  });

  test("an empty file, a folder and a missing file each say so", async () => {
    const folder = folderWith({ "empty.json": " \n" });
    for (const [path, reason] of [
      ["empty.json", /it is empty/],
      [".", /it is a folder/],
      ["gone.json", /no such file/],
    ]) {
      await expect(loadTimeline(join(folder, path))).rejects.toThrow(reason);
    }
  });
});

// The timeout is not a measure of speed. It catches work that grows with the square of the input.
describe("past a stated limit, a timeline is refused", { timeout: 30_000 }, () => {
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

  test("file size, without reading the file", async () => {
    const path = join(folderWith({ "big.json": "" }), "big.json");
    truncateSync(path, 2 ** 33);
    await expect(loadTimeline(path)).rejects.toThrow(/over the limit of 64 MB/);
  });

  test("nesting, in a file or in an object", async () => {
    await expect(load(() => "[".repeat(1e6))).rejects.toThrow(/nested more than 32 deep/);
    const deep = many(1e5, () => 0).reduce((inner) => [inner], []);
    const circular = {};
    circular.self = circular;
    for (const intensity of [deep, circular, 1n]) {
      expect(() => parseTimeline(written([{ name: "a", start: 0, key: { intensity } }]))).toThrow(
        TimelineError,
      );
    }
  });

  test.each([
    [
      "keys",
      () => ({ tracks: { a: many(LIMITS.keys + 1, () => ({ t: 0, value: 0 })) } }),
      /limit of 1000000 keys/,
    ],
    [
      "acts",
      () => ({ acts: many(LIMITS.acts + 1, (i) => ({ name: `a${i}`, start: i / 1000 })) }),
      /the most is 10000/,
    ],
    ["duration", () => ({ duration: LIMITS.durationS + 1 }), /at most 360000 seconds/],
    [
      "a chain of cues",
      () => ({
        cues: Object.fromEntries(many(20_000, (i) => [`c${i}`, i < 19_999 ? `c${i + 1}` : 0])),
      }),
      /more than 1000 deep/,
    ],
    ["a number", () => ({ tracks: { a: 1e10 } }), /the most is 1000000000/],
    [
      "particles",
      () => ({ emitters: { a: { rate: 1e6, life: 100 } } }),
      /emitters\.a: At second 4 .* limit of 4,000,000 particles/,
    ],
    [
      "cell objects",
      () => ({ cell: Object.fromEntries(many(257, (i) => [`o${i}`, {}])) }),
      /the most is 256/,
    ],
  ])("%s", (_limit, make, message) => {
    expect(() => parseTimeline(written(undefined, make()))).toThrow(message);
  });

  test("a flood of faults is cut short", async () => {
    const cues = Object.fromEntries(many(20_000, (i) => [`cue${i}`, 1]));
    const faultyKeys = many(50_000, (i) => ({ t: `gone${i}`, value: 0, ease: `odd${i}` }));
    const text = JSON.stringify(written(undefined, { cues, tracks: { a: faultyKeys } }));
    const { message } = await failure(load(() => text));
    expect(message.split("\n")).toHaveLength(101);
  });
});
