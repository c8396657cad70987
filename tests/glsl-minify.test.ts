import { expect, test } from "vitest";
import { minifyGlsl } from "../scripts/glsl-minify.mjs";

const inFunction = (body) => `float shade(vec3 light) {\n${body}\n}`;

test("locals get short names, and what another file could name is kept", () => {
  const source = `uniform float strength;\n${inFunction("  float total = light.r * strength;\n  return sky.total + total;")}`;
  expect(minifyGlsl(source)).toBe(
    "uniform float strength;float shade(vec3 a){float b=a.r*strength;return sky.total+b;}",
  );
});

test("a short name is not one that the function already uses", () => {
  expect(minifyGlsl(inFunction("  return light.r * a;"))).toBe(
    "float shade(vec3 b){return b.r*a;}",
  );
});

test.each([
  ["a number", "const float GAIN = 0.5;\nreturn 1.0 - GAIN;", "return 1.-.5;"],
  ["a negative one", "const float GAIN = -2.0;\nreturn 1.0 - GAIN;", "return 1.-(-2.);"],
  [
    "a component",
    "const vec2 RANGE = vec2(1e-3, -4.0);\nreturn RANGE.x + RANGE.y;",
    "return 1e-3+(-4.);",
  ],
  ["a component of a splat", "const vec3 GREY = vec3(0.25);\nreturn GREY.z;", "return .25;"],
  [
    "a swizzle",
    "const vec2 RANGE = vec2(1.0, 2.0);\nreturn f(RANGE.yx);",
    "return f(vec2(1.,2.).yx);",
  ],
])("%s is written where it is used", (_, body, wanted) => {
  expect(minifyGlsl(inFunction(body))).toBe(`float shade(vec3 a){${wanted}}`);
});

test("a number with a value on each side of an #if keeps both", () => {
  const body =
    "#ifdef SOFT\nconst float GAIN = 1.5;\n#else\nconst float GAIN = 3.5;\n#endif\nreturn GAIN;";
  expect(minifyGlsl(inFunction(body))).toBe(
    "float shade(vec3 a){\n#ifdef SOFT\nconst float b=1.5;\n#else\nconst float b=3.5;\n#endif\nreturn b;}",
  );
});

test("two signs stay apart, and a directive stays on one line", () => {
  expect(minifyGlsl("#define LESS(a) \\\n  (a - 1.0)\nfloat x = y - -z + +w;")).toBe(
    "#define LESS(a) (a - 1.0)\nfloat x=y- -z+ +w;",
  );
});
