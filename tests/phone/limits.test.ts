import {
  DataTexture,
  FloatType,
  HalfFloatType,
  LinearFilter,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  RGBAFormat,
  ShaderMaterial,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { afterAll, expect, test } from "vitest";
import { readLinear } from "../support/host.js";

const renderer = new WebGLRenderer();
const gl = renderer.getContext();
renderer.debug.onShaderError = (_, program) => {
  throw new Error(gl.getProgramInfoLog(program));
};
afterAll(() => renderer.dispose());

/** The sum of `count` samplers of a texture that holds 1. */
function drawSum(count, { filter = {}, type = HalfFloatType, transparent = false } = {}) {
  const map = new DataTexture(Float32Array.of(1, 1, 1, 1), 1, 1, RGBAFormat, FloatType);
  Object.assign(map, filter, { needsUpdate: true });
  const terms = Array.from({ length: count }, (_, i) => `texture(maps[${i}], vec2(0.5))`);
  const material = new ShaderMaterial({
    uniforms: { maps: { value: terms.map(() => map) } },
    vertexShader: "void main() { gl_Position = vec4(position, 1.0); }",
    fragmentShader: `uniform sampler2D maps[${count}];
      void main() { gl_FragColor = ${terms.join(" + ")}; }`,
    transparent,
  });
  const target = new WebGLRenderTarget(1, 1, { type });
  renderer.setRenderTarget(target);
  renderer.render(
    new Mesh(new PlaneGeometry(2, 2), material),
    new OrthographicCamera(-1, 1, 1, -1, -1),
  );
  return readLinear(renderer, target)[0];
}

test("a program has 16 texture units, and one with 17 does not link", () => {
  expect(gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS)).toBe(16);
  expect(drawSum(16)).toBe(16);
  expect(() => drawSum(17)).toThrow("17 texture units");
});

test("a filtered float texture reads as black", () => {
  expect(drawSum(1, { filter: { magFilter: LinearFilter } })).toBe(0);
});

test("half floats can be blended into, and floats only written", () => {
  expect(gl.getExtension("EXT_float_blend")).toBeNull();
  expect(drawSum(1, { transparent: true })).toBe(1);
  expect(drawSum(1, { type: FloatType })).toBe(1);
  expect(() => drawSum(1, { type: FloatType, transparent: true })).toThrow("cannot blend");
});
