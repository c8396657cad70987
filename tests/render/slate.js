// A set that says what it was asked for. The sky shows in the top quarter; under it are a white bar
// that crosses the frame in a second, a patch of #008800, and the film time in milliseconds as
// sixteen black and white stripes.
import { Mesh, PlaneGeometry, ShaderMaterial } from "three";

export function slate({ scene, Sky }) {
  const uniforms = { t: { value: 0 }, ms: { value: 0 } };
  const material = new ShaderMaterial({
    uniforms,
    vertexShader:
      "varying vec2 at; void main() { at = uv; gl_Position = vec4(2.0 * uv.x - 1.0, 1.5 * uv.y - 1.0, 0.0, 1.0); }",
    fragmentShader: `
      varying vec2 at;
      uniform float t;
      uniform int ms;
      void main() {
        float bar = float(abs(at.x - fract(t)) < 0.02), stripe = float((ms >> int(at.x * 16.0)) & 1);
        gl_FragColor = vec4(at.y > 2.0 / 3.0 ? vec3(bar) : at.y > 1.0 / 3.0 ? vec3(0.0, 0.24620, 0.0) : vec3(stripe), 1.0);
      }`,
  });
  scene.add(Object.assign(new Mesh(new PlaneGeometry(), material), { frustumCulled: false }));
  Object.assign(Sky.shown, { environment: false, shadows: false });
  return {
    name: "slate",
    tick(t) {
      uniforms.t.value = t;
      uniforms.ms.value = Math.round(t * 1000);
    },
  };
}
