// Calls shader functions alone, and holds them to answers that are known on paper.
import { FloatType, NearestFilter } from "three";
import { afterAll, expect, test } from "vitest";
import density from "../../shaders/clouds/density.glsl";
import { FLOATS_IN } from "../../shaders/declare.js";
import fog from "../../shaders/lib/fog.glsl";
import { FRAME_LAYOUT } from "../../shaders/lib/frame-layout.js";
import hashSource from "../../shaders/lib/hash.glsl";
import { FrameUniforms } from "../../src/backend/frame-uniforms.js";
import { FullscreenPass } from "../../src/backend/fullscreen-pass.js";
import { Display } from "../../src/backend/webgl/display.js";
import { backendOf } from "../../src/backend/webgl/webgl-backend.js";
import { hash } from "../../src/model/hash.js";

const display = new Display();
const backend = backendOf(display.renderer);
afterAll(() => display.dispose());

/** The value of a float expression, after `statements`. */
function evaluate(source, expression, statements = "") {
  const fragmentShader = `${source}\nvoid main() { ${statements} gl_FragColor = vec4(${expression}); }`;
  const pass = new FullscreenPass(backend, { fragmentShader });
  const target = backend.createTarget(1, 1, {
    type: FloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  const pixel = new Float32Array(4);
  pass.draw(target);
  backend.readPixels(target, pixel);
  pass.dispose();
  target.dispose();
  return pixel[0];
}

test("every float that TypeScript writes into the frame is the one that GLSL reads by that name", () => {
  const frame = new FrameUniforms();
  const checks = [];
  for (const [group, { fields }] of Object.entries(FRAME_LAYOUT)) {
    for (const [field, type] of Object.entries(fields)) {
      const values = Array.from({ length: FLOATS_IN[type] }, (_, i) => 100 * checks.length + i + 1);
      if (type === "float") {
        frame[group][field] = values[0];
      } else {
        frame[group][field].set(values);
      }
      checks.push(`float(frame.${group}.${field} == ${type}(${values.join()}))`);
    }
  }
  frame.push();
  const matches = evaluate(fog, checks.join(" + "), "SkyFrame frame = skyReadFrame();");
  frame.pop();
  expect(checks.length).toBeGreaterThan(20);
  expect(matches).toBe(checks.length);
});

test.each([-0.15, 0, 0.55, 0.82])(
  "the phase function with g = %d sums to 1 over the sphere",
  (g) => {
    const sum = `float sum = 0.0;
    for (float i = 0.5; i < 4000.0; i++) sum += skyHenyeyGreenstein(i / 2000.0 - 1.0, ${g.toFixed(2)});`;
    // The midpoint rule misses a little of the sharpest peak.
    expect(evaluate(fog, "SKY_TWO_PI * sum / 2000.0", sum)).toBeCloseTo(1, 3);
  },
);

test("fog follows Beer-Lambert along the ground, and thins with height", () => {
  const air = "SkyAir air; air.extinctionPerM = 0.01; air.falloffPerM = 0.02; air.startM = 0.0;";
  const level = evaluate(fog, "skyFogTransmittance(air, 0.0, vec3(1.0, 0.0, 0.0), 80.0)", air);
  const up = evaluate(fog, "skyFogTransmittance(air, 0.0, vec3(0.0, 1.0, 0.0), 1e4)", air);
  expect(level).toBeCloseTo(Math.exp(-0.8), 5);
  // The whole column is one scale height of ground-level fog.
  expect(up).toBeCloseTo(Math.exp(-0.01 / 0.02), 5);
});

test.each([
  ["outside", "-30.0, -10.0", 0],
  ["across the whole edge", "0.0, 10.0", 0.5],
  ["from outside to deep within", "-10.0, 30.0", 0.625],
  ["within", "20.0, 50.0", 1],
])("a cloud's mean density over a step %s", (_, ends, wanted) => {
  expect(evaluate(density, `meanDensity(${ends}, 10.0)`)).toBeCloseTo(wanted, 6);
});

test.each([0, 1, 123_456_789, 2 ** 32 - 1])("the hash of %d is the model's", (bits) => {
  expect(evaluate(hashSource, `skyHash(${bits}u) == ${hash(bits)}u`)).toBe(1);
});
