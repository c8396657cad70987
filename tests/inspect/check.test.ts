import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { folderWith, ROOT, runCommand } from "../support/command.js";

const SMALL = ["--size", "192x108", "--quality", "draft"];
const checkJson = async (folder, ...args) => {
  const { code, stdout } = await runCommand(folder, "check", "--json", ...SMALL, ...args);
  return { code, ...JSON.parse(stdout) };
};

describe("a film with one fault in each second", () => {
  const hazy = { air: { sightline: 200, heightFalloff: 0 } };
  /** Each act: its name, what it writes, and the findings that it must have and no others. */
  const ACTS = [
    ["sound", {}, {}],
    [
      "flat",
      { air: { sightline: 0.5, color: "#888", keyScatter: 0 } },
      { flat_frame: /^(9\d|100)%/ },
    ],
    ["dark", { lens: { exposure: -7 } }, { dark_frame: /black/ }],
    ["blown", { lens: { whiteout: 1 } }, { blown_frame: /100%/, flat_frame: /100%/ }],
    ["empty", {}, { content_frac: /Only 0%/ }],
    ["sea", {}, {}],
    ["veiled", hazy, {}],
    ["own haze", hazy, {}],
    ["unveiled", hazy, { thin_atmosphere: /"bare tower"/ }],
    ["soft puff", {}, {}],
    ["crisp puff", {}, { hard_edged_particles: /"disc"/ }],
    ["cut puff", {}, { hard_edged_particles: /"sunken puff"/ }],
    ["own bake", {}, {}],
    ["upside down", {}, { environment_mismatch: /upside down/ }],
    ["with disc", {}, { environment_mismatch: /sun's disc/ }],
    ["other sky", {}, { environment_mismatch: /differs/ }],
    ["own dome", hazy, { environment_mismatch: /differs/ }],
    ["black mirror", {}, { environment_mismatch: /is black/ }],
    ["nan", {}, { not_finite: /"bad lamp"/ }],
  ];
  const sound = {
    air: { sightline: "auto", color: "auto", keyScatter: "auto", heightFalloff: "auto" },
    lens: { exposure: 0, whiteout: 0, bloom: { intensity: 0 } },
  };
  const timeline = {
    version: 1,
    fps: 1,
    duration: ACTS.length,
    scene: "scene.js",
    acts: ACTS.map(([name, groups], start) => ({
      name,
      start,
      air: { ...sound.air, ...groups.air },
      lens: { ...sound.lens, ...groups.lens },
    })),
  };
  const scene = readFileSync(new URL("faulty-scene.js", import.meta.url), "utf8");
  let result;
  beforeAll(async () => {
    result = await checkJson(folderWith({ "timeline.json": timeline, "scene.js": scene }));
  });

  test.each(ACTS.map(([name, , expected], t) => ({ name, expected, t })))(
    "$name",
    ({ expected, t }) => {
      expect(result.frames.map((frame) => frame.t)).toContain(t);
      const found = Object.fromEntries(
        result.findings
          .filter((finding) => finding.t === t)
          .map(({ gate, message }) => [gate, message]),
      );
      expect(found).toEqual(
        Object.fromEntries(
          Object.entries(expected).map(([gate, message]) => [gate, expect.stringMatching(message)]),
        ),
      );
    },
  );

  test("the check fails, and every finding has a remedy", () => {
    expect(result).toMatchObject({ code: 1, ok: false });
    expect(result.findings).not.toEqual([]);
    for (const { remedy } of result.findings) {
      expect(remedy).toMatch(/\w.*\.$/);
    }
  });

  test("a waiver excuses its own gate over its own span, and a warning alone passes", async () => {
    const waivers = ["flat_frame", "blown_frame"].map((gate) => ({
      gate,
      start: "blown",
      end: "empty",
      reason: "The flash.",
    }));
    const folder = folderWith({ "timeline.json": { ...timeline, waivers }, "scene.js": scene });
    const excused = await runCommand(folder, "check", ...SMALL, "--at", "blown,dark");
    expect(excused.code).toBe(0);
    expect(excused.stdout).toMatch(
      /warning dark_frame at 2 s \(00:00:02:00\).*\n +Try: Raise lens.exposure/,
    );
    expect(excused.stdout).toMatch(/waived +blown_frame at 3 s.*\n +Waived: The flash\./);
    expect(await checkJson(folder, "--at", "flat,blown")).toMatchObject({
      code: 1,
      errors: 1,
      waived: 2,
    });
  });
});

describe("not_deterministic", () => {
  async function faultsOf(stages, setUp = "") {
    const scene = `import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";
      export default ({ scene }) => {
        const [a, b, c, d, e, f] = [0, 1, 2, 3, 4, 5].map((i) => {
          const box = new Mesh(new BoxGeometry(), new MeshBasicMaterial({ color: "#a00" }));
          scene.add(box.translateX(1.8 * i - 4.5).translateY(2));
          return box;
        });
        ${setUp}
        return Object.entries({ ${stages} }).map(([name, tick]) => ({ name, tick }));
      };`;
    const timeline = {
      version: 1,
      fps: 24,
      duration: 4,
      scene: "set.js",
      acts: [{ name: "only", start: 0, sky: { physical: 0 } }],
    };
    const { findings } = await checkJson(
      folderWith({ "timeline.json": timeline, "set.js": scene }),
      "--at",
      "1",
    );
    return findings
      .filter(({ gate }) => gate === "not_deterministic")
      .map(({ message }) => message.replace("The frame differs when reached by seeking: ", ""));
  }

  test("each faulty stage is named with its cause, and no sound one", async () => {
    const stages = `
      honest: (t) => (a.rotation.z = t),
      dice: () => (b.rotation.z = Math.random()),
      spinner: (t, dt) => (f.userData.angle = (f.userData.angle ?? 0) + 0.3 * dt),
      follower: () => (f.rotation.z = f.userData.angle),
      watch: () => (c.rotation.z = Date.now() / 700),
      counter: () => (d.rotation.z += 0.1),
      latch: (t) => t > 3 && (e.visible = false),`;
    expect(await faultsOf(stages)).toEqual([
      'the stage "dice" of set.js calls Math.random() in its tick.',
      'the stage "spinner" of set.js accumulates dt.',
      'the stage "watch" of set.js reads the wall clock in its tick.',
      'the stage "counter" of set.js changes with every tick, even at one second.',
      'the stage "latch" of set.js keeps something from the seconds that it has been through.',
    ]);
  });

  test("a sum of dt is caught on its own", async () => {
    expect(await faultsOf("spinner: (t, dt) => (a.rotation.z += 0.1 * dt)")).toEqual([
      'the stage "spinner" of set.js accumulates dt.',
    ]);
  });

  test("so is Math.random() in the set-up", async () => {
    expect(
      await faultsOf("", "for (const box of [a, b, c]) box.rotation.z = Math.random();"),
    ).toEqual(["the scene of set.js is built differently on every load."]);
  });
});

test("the named looks raise nothing, but that space is dark", async () => {
  const { code, findings, frames } = await checkJson(ROOT, join("docs", "gallery", "looks.json"));
  expect({ code, frames: frames.length }).toEqual({ code: 0, frames: 10 });
  expect(findings).toMatchObject([{ t: 9, gate: "dark_frame" }]);
});

test("a bad timeline fails before any browser is wanted, in JSON too", async () => {
  const waivers = [{ gate: "flat_fram", start: 0, end: 1, reason: "Fog." }];
  const folder = folderWith({
    "timeline.json": { version: 1, fps: 24, duration: 1, acts: [{ name: "a", start: 0 }], waivers },
  });
  expect(await checkJson(folder, "--browser", "none")).toMatchObject({
    code: 1,
    ok: false,
    problems: [
      { field: "waivers[0].gate", message: expect.stringContaining('Did you mean "flat_frame"?') },
    ],
  });
  expect(
    await runCommand(ROOT, "check", "examples/starter", "--no-frames", "--browser", "none"),
  ).toMatchObject({ code: 0, stdout: expect.stringContaining("is valid") });
});
