import { Mesh } from "three";
import fragmentShader from "../../shaders/dome.frag.glsl";
import { deckClosure } from "../model/deck.js";
import { RAD_PER_DEG, wrap } from "../model/math.js";
import { DERIVED } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import type { Noise } from "./clouds/noise.js";
import type { Heavens } from "./night/heavens.js";
import { screenMaterial, screenTriangle } from "./painter.js";
import { BACKDROP_ORDER, type Part, type Stagecraft } from "./part.js";
import { copyDirection, copyTriple, floats } from "./uniforms.js";

const { sky } = CH;
/** The churn, in disc radii, after which the fireball's noise has come round again. */
const CHURN_PERIOD = 100;

/** All that lies behind the world: the sky, its discs, the Milky Way and the ground beyond the scene, seen through cloud and air. */
export function createDome({ film, root, painter, shown }: Stagecraft, noise: Noise, heavens: Heavens): Part {
  const uniforms = { ...noise.uniforms, ...heavens.uniforms, disc: floats(4), secondDisc: floats(4), secondDirection: floats(3), fire: floats(4), churn: { value: 0 } };
  // One for the screen and one for the panorama, since three would otherwise switch programs twice a frame.
  const [material, panoramaMaterial] = ["Sky_dome", "Sky_domePanorama"].map((name) => screenMaterial(name, fragmentShader, { uniforms }));
  const dome = Object.assign(new Mesh(screenTriangle(), material), { name: "Sky_dome", frustumCulled: false, renderOrder: BACKDROP_ORDER.dome, raycast() {} });
  material.allowOverride = false;
  root.add(dome);

  return {
    tick({ state: { t, values } }) {
      const open = shown.clouds ? 1 - deckClosure(values) ** 2 : 1;
      dome.visible = shown.dome;
      copyTriple(uniforms.disc.value, 0, values, DERIVED.disc, open);
      copyTriple(uniforms.secondDisc.value, 0, values, DERIVED.secondDisc, open);
      copyDirection(uniforms.secondDirection.value, 0, values, sky.secondSun);
      copyTriple(uniforms.fire.value, 0, values, sky.disc.edgeColor);
      uniforms.disc.value[3] = values[sky.disc.radius] * RAD_PER_DEG;
      uniforms.secondDisc.value[3] = values[sky.secondSun.radius] * RAD_PER_DEG;
      uniforms.fire.value[3] = values[sky.disc.turbulence];
      uniforms.churn.value = wrap(film.travel.discChurn.at(t), CHURN_PERIOD);
    },
    paintPanorama: (panorama) => painter.paint(panoramaMaterial, panorama),
    dispose() {
      dome.removeFromParent();
      for (const each of [dome.geometry, material, panoramaMaterial]) each.dispose();
    },
  };
}
