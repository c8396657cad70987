import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseSkyShaders } from "sky-director/skybox";
import { waveAt, writeMotion } from "../../src/skybox/motion.js";

const sky = (body, options) => parseSkyShaders(`textures/test\n{\n${body}\n}`, options)[0];
const stage = (body) => sky(`skyparms - - -\n{\nmap a.tga\n${body}\n}`).stages[0];

const CLEAN = `textures/skies/dusk
{
  skyparms env/dusk 700 -
  q3map_sun 1 1 0.5 150 30 60
  {
    map textures/cloud.tga
    blendfunc add
    tcMod scroll .5 -.03
  }
}
textures/wall
{
  {
    map textures/wall.tga
  }
}
`;

describe("a script", () => {
  const essence = (text) => parseSkyShaders(text).map(({ line: _line, ...rest }) => rest);

  test("gives one record a sky", () => {
    expect(parseSkyShaders(CLEAN)).toMatchObject([
      {
        name: "textures/skies/dusk",
        box: "env/dusk",
        height: 700,
        warnings: [],
        stages: [
          {
            images: ["textures/cloud.tga"],
            blend: "add",
            tcMods: [{ type: "scroll", values: [0.5, -0.03] }],
          },
        ],
      },
    ]);
  });

  test.each(
    Object.entries({
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      CR: CLEAN.replaceAll("\n", "\r"),
      BOM: `\ufeff${CLEAN}`,
      "comments that touch words": CLEAN.replace("700", "700/* } */")
        .replace("add", "add// {")
        .replace("\n{", "// skyparms a 1 -\n{"),
      "keywords in capitals": CLEAN.replace("skyparms", "SKYPARMS").replace(
        "blendfunc add",
        "BlendFunc GL_ONE gl_one",
      ),
      quotes: CLEAN.replace("env/dusk", '"env/dusk"'),
      "braces that touch words": CLEAN.replace("dusk\n{", "dusk{")
        .replace("{\n    map", "{map")
        .replace("-.03\n  }", "-.03}"),
      "one line": CLEAN.replaceAll("\n", " "),
    }),
  )("reads the same with %s", (_form, text) => {
    expect(essence(text)).toEqual(essence(CLEAN));
  });

  test("a name defined twice is listed twice, in order", () => {
    expect(
      parseSkyShaders("a { skyparms x - - }\nb { skyparms y - - }\nA { skyparms z - - }").map(
        ({ box }) => box,
      ),
    ).toEqual(["x", "y", "z"]);
  });

  test("the default height depends on the engine", () => {
    for (const height of ["-", "0", ""]) {
      expect(
        [undefined, "quake3", "warfork"].map(
          (engine) => sky(`skyparms - ${height}`, { engine }).height,
        ),
      ).toEqual([2048, 512, 512]);
    }
  });

  test(`"-" and "full" are no box`, () => {
    expect([sky("skyparms - 1 -"), sky("skyParms full 1 -")]).toMatchObject([
      { box: null, warnings: [] },
      { box: null, warnings: [] },
    ]);
  });

  test("skyparms2 has no underscore, and skyparmssides follows its references", () => {
    expect(sky("skyparms2 env/a 9 -")).toMatchObject({ box: "env/a", separator: "", height: 9 });
    expect(sky("skyparmssides up rt env/b lf env/a dn 300").sides).toBeNull();
    expect(sky("skyparmssides up rt env/b lf env/a BK 300")).toMatchObject({
      sides: ["env/a", "env/a", "env/b", "env/b", "env/a", "env/a"],
      height: 300,
    });
  });

  test("the sun has a unit colour, a three.js direction and a compass bearing", () => {
    const { sun } = parseSkyShaders(CLEAN)[0];
    expect(sun.color).toEqual([2 / 3, 2 / 3, 1 / 3].map((part) => expect.closeTo(part)));
    expect(sun.direction).toEqual([0.433, 0.866, -0.25].map((part) => expect.closeTo(part, 3)));
    expect(sun.key).toMatchObject({ azimuth: 60, elevation: 60, color: [1, 1, 0.5] });
    expect(sky("skyparms - - -\nq3map_sunExt 1 1 1 100 90 120 2 16").sun.key).toMatchObject({
      azimuth: 180,
      elevation: expect.closeTo(60),
    });
  });

  test.each([
    ["textureCubeMap", true],
    ["! textureCubeMap", false],
    ["nonsense", false],
    ["maxTextureSize >= 1024", true],
    ["GLSL || nonsense && nonsense", false],
    ["nonsense && GLSL || deluxe", true],
  ])("if %s is %s", (condition, holds) => {
    expect(
      sky(`skyparms a - -\nif ${condition}\nif GLSL\nskyparms b - -\nendif\n{\nmap x\n}\nendif`),
    ).toMatchObject({ box: holds ? "b" : "a", stages: holds ? [{}] : [] });
  });

  test("a template is filled in, and one that uses itself ends", () => {
    const skies = parseSkyShaders(
      "t {\nskyparms2 $1 512 -\n{\nmap a\n$2 scroll 1 0\n}\n}\ns {\ntemplate T env/x skip\n}\nloop {\nskyparms - - -\ntemplate loop $1$1\ntemplate loop\n}",
    );
    expect(skies[1]).toMatchObject({
      name: "s",
      box: "env/x",
      stages: [{ tcMods: [] }],
      warnings: [],
    });
    expect(skies[2].warnings[0]).toMatch(/More than 16 templates/);
  });

  test("what is skipped is warned of, with its line", () => {
    expect(
      sky("skyparms - - -\nwobble 3\n{\nmap a\ntcMod entityTranslate\n}\n{\n}").warnings,
    ).toEqual([
      'line 4: "wobble 3" is skipped.',
      'line 7: "tcMod entityTranslate" is skipped.',
      "line 10: A stage with no image is skipped.",
    ]);
    expect(parseSkyShaders("a {\nskyparms b - -\n{ map c")[0].warnings.join()).toMatch(
      /closing brace is missing/,
    );
    expect(sky(`skyparms - - -\n${"{ map a }\n".repeat(9)}`)).toMatchObject({
      stages: { length: 8 },
      warnings: [expect.stringMatching(/first 8 stages/)],
    });
  });

  test.each([
    ["", "replace"],
    ["blendFunc GL_ONE GL_ZERO", "replace"],
    ["blendFunc filter", "filter"],
    ["blendFunc GL_ZERO GL_SRC_COLOR", "filter"],
    ["blendFunc GL_DST_COLOR GL_ZERO", "filter"],
    ["blendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA", "blend"],
    ["blendFunc GL_DST_COLOR GL_ONE", "add"],
  ])("%j is %s", (written, blend) => {
    expect(stage(written).blend).toBe(blend);
  });

  test.each(["( 0.1 0.2 0.3 )", "(0.1 0.2 0.3)", "0.1 .2 0.3"])("rgbGen const %s", (written) => {
    expect(stage(`rgbGen const ${written}`).rgbGen).toEqual([0.1, 0.2, 0.3]);
  });

  test("any text at all gives finite, JSON-safe records", () => {
    const words = [
      "{",
      "}",
      "\n",
      "\n",
      '"',
      "/*",
      "*/",
      "//",
      "a",
      "-",
      "1e999",
      "-0",
      ".5",
      "$1",
      "rt",
      "(",
      "!",
      "&&",
      "__proto__",
      "constructor",
      "wave",
      "const",
      "scale",
      "turb",
      "stretch",
    ];
    const keywords = [
      "skyparms",
      "skyparmssides",
      "q3map_sun",
      "map",
      "animmap",
      "tcmod",
      "rgbgen",
      "alphagen",
      "blendfunc",
      "if",
      "endif",
      "template",
    ];
    const soup = fc.array(
      fc.oneof(
        { weight: 9, arbitrary: fc.constantFrom(...words, ...keywords) },
        { weight: 1, arbitrary: fc.string() },
      ),
      { maxLength: 80, size: "max" },
    );
    const check = (pieces) => {
      const skies = parseSkyShaders(`a {\nskyparms - - -\n${pieces.join(" ")}`);
      expect(skies.length).toBeGreaterThan(0);
      expect(JSON.parse(JSON.stringify(skies))).toMatchObject(
        skies.map(({ height, stages }) => ({ height, stages })),
      );
      expect(JSON.stringify(skies.map(({ sun }) => sun ?? 0))).not.toContain("null");
    };
    fc.assert(fc.property(soup, check), { seed: 7, numRuns: 1500 });
  });

  test("generated skies come back as they were written", () => {
    const amount = fc.integer({ min: -9999, max: 9999 }).map((n) => n / 100);
    const name = fc.stringMatching(/^x[a-z0-9_]{1,8}\/[A-Za-z0-9_]{1,8}$/);
    const layer = fc.record({
      image: name,
      blend: fc.constantFrom("add", "filter", "blend"),
      scroll: fc.tuple(amount, amount),
    });
    const skies = fc.array(
      fc.record({
        name,
        box: name,
        height: fc.integer({ min: 1, max: 9999 }),
        layers: fc.array(layer, { maxLength: 8 }),
      }),
      { maxLength: 4 },
    );
    const check = (written, end) => {
      const lines = written.flatMap((each) => [
        each.name,
        "{",
        `skyparms ${each.box} ${each.height} -`,
        ...each.layers.flatMap((l) => [
          "{",
          `map ${l.image}`,
          `blendFunc ${l.blend}`,
          `tcMod scroll ${l.scroll.join(" ")}`,
          "}",
        ]),
        "}",
      ]);
      const read = parseSkyShaders(lines.join(end)).map(({ name, box, height, stages }) => ({
        name,
        box,
        height,
        layers: stages.map(({ images, blend, tcMods }) => ({
          image: images[0],
          blend,
          scroll: tcMods[0].values,
        })),
      }));
      expect(read).toEqual(written);
    };
    fc.assert(
      fc.property(skies, fc.constantFrom("\n", "\r\n", "\t// note {\n", "/* }\n */", " "), check),
      { seed: 8, numRuns: 300 },
    );
  });

  test("megabytes of one mark take no more than a scan", { timeout: 30_000 }, () => {
    for (const mark of ["/", "/*", '"', "a", "{", " "]) {
      expect(parseSkyShaders(mark.repeat(300_000))).toEqual([]);
    }
  });
});

describe("a stage's motion", () => {
  /** Where the dome's (s, t) is taken at a second. `angles` are turb's two. */
  function moved(body, [s, t], seconds, engine, angles = [0, 0]) {
    const rows = new Float32Array(16);
    writeMotion(stage(body), seconds, engine, rows);
    const terms = [s, t, 1, 0, ...angles.flatMap((angle) => [Math.sin(angle), Math.cos(angle)])];
    return [0, 8].map((row) => terms.reduce((sum, term, i) => sum + term * rows[row + i], 0));
  }
  const near = (values) => values.map((value) => expect.closeTo(value, 5));

  test.each([
    ["tcMod scale 2 3", 0, [0.4, 1.8]],
    ["tcMod scroll 0.3 -0.1", 5, [0.7, 1.1]],
    ["tcMod scroll 0.25 0\ntcMod scale 3 3", 1, [1.35, 1.8]],
    ["tcMod scale 3 3\ntcMod scroll 0.25 0", 1, [0.85, 1.8]],
    ["tcMod rotate 90", 1, [0.6, 0.8]],
    ["tcMod stretch sin 2 0 0 1", 0, [0.35, 0.55]],
    ["tcMod stretch sin 0 0 0 1", 0, [0.2, 0.6]],
    ["tcMod transform 1 2 3 4 5 6", 0, [7, 8.8]],
    ["tcMod scroll 0.013 0", 36_000.5, [0.2065, 0.6]],
  ])("%j at second %d", (body, seconds, expected) => {
    expect(moved(body, [0.2, 0.6], seconds)).toEqual(near(expected));
  });

  test("turb ripples by place and time, and a later scale multiplies it", () => {
    const turn = 2 * Math.PI * (0.1 + 3 * 0.05);
    expect(
      moved("tcMod turb 9 0.5 0.1 0.05\ntcMod scale 2 2", [0, 0], 3, undefined, [1, 2]),
    ).toEqual(near([Math.sin(1 + turn), Math.sin(2 + turn)]));
  });

  test("Warfork's scale spares a scroll, and its transform and turb differ", () => {
    expect(moved("tcMod scroll 0.25 0\ntcMod scale 3 3", [0.2, 0.6], 1, "warfork")).toEqual(
      near([0.85, 1.8]),
    );
    expect(moved("tcMod transform 1 2 3 4 5.5 6", [0.2, 0.6], 0, "warfork")).toEqual(
      near([3.1, 1.8]),
    );
    expect(moved("tcMod turb 1 2 0 0", [1, 1], 0, "warfork")).toEqual(near([1.25, 1.75]));
  });

  test.each([
    ["sin", [0, 1, 0, -1]],
    ["square", [1, 1, -1, -1]],
    ["triangle", [0, 1, 0, -1]],
    ["sawtooth", [0, 0.25, 0.5, 0.75]],
    ["inversesawtooth", [1, 0.75, 0.5, 0.25]],
    ["unheard", [0, 1, 0, -1]],
  ])("the wave %s", (form, quarters) => {
    const wave = stage(`rgbGen wave ${form} 1 2 0 0.25`).rgbGen;
    expect([0, 1, 2, 3].map((seconds) => waveAt(wave, seconds))).toEqual(
      near(quarters.map((value) => 1 + 2 * value)),
    );
  });
});
