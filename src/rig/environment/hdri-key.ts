import { Vector3 } from "three";
import { VIEW_MODES } from "../../../shaders/lib/frame-layout.js";
import fragmentShader from "../../../shaders/sky/hdri-key.frag.glsl";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { RAD_PER_DEG } from "../../model/math.js";
import { DERIVED } from "../../model/state.js";
import { CH } from "../../timeline/layout.js";
import { BLEND_PREMULTIPLIED } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import { copyVec3, vec3 } from "../uniforms.js";

const toKey = new Vector3();
const toSun = new Vector3();

/** The key's light in an HDRI. It is drawn last, or the moon would cover it. */
export function createHdriKey({ backend, frame }: RigContext): Part {
  const uniforms = { discIrradiance: { value: vec3() }, discRadiusRad: { value: 0 } };
  const pass = new FullscreenPass(backend, {
    name: "Sky_hdriKey",
    fragmentShader,
    uniforms,
    ...BLEND_PREMULTIPLIED,
  });
  return {
    tick({ state: { values } }) {
      const radiusRad = values[CH.sky.disc.radius] * RAD_PER_DEG;
      toKey.fromArray(frame.lights.keyDirection);
      toSun.fromArray(frame.lights.sunDirection);
      const steradians = toKey.distanceTo(toSun) < radiusRad ? Math.PI * radiusRad ** 2 : 0;
      copyVec3(uniforms.discIrradiance.value, values, DERIVED.disc, steradians);
      uniforms.discRadiusRad.value = radiusRad;
    },
    drawPanorama(panorama) {
      if (frame.camera.mode === VIEW_MODES.hdri) {
        pass.draw(panorama);
      }
    },
    dispose: () => pass.dispose(),
  };
}
