import { DoubleSide, Mesh, PlaneGeometry, type BufferGeometry } from "three";
import fragmentShader from "../../shaders/dome.frag.glsl";
import vertexShader from "../../shaders/dome.vert.glsl";
import { deckClosure } from "../model/deck.js";
import { RAD_PER_DEG, wrap } from "../model/math.js";
import { DERIVED } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { usesChannel } from "../timeline/usage.js";
import type { Noise } from "./clouds/noise.js";
import type { Heavens } from "./night/heavens.js";
import { screenMaterial } from "./painter.js";
import { BACKDROP_ORDER, type Part, type Stagecraft } from "./part.js";
import { copyDirection, copyTriple, floats } from "./uniforms.js";
import { VIEW_MAP_COLUMNS } from "./view-map.js";

const { sky } = CH;
/** The churn, in disc radii, after which the fireball's noise has come round again. */
const CHURN_PERIOD = 250;

/** Rows from the horizon up and down. */
const ROWS = { draft: [32, 8], standard: [63, 16], final: [126, 42] } as const;

/**
 * A grid whose x runs round the dome and whose y runs up it, as shaders/dome.vert.glsl takes them.
 */
function gridOf(round: number, [up, down]: readonly number[]): BufferGeometry {
  const geometry = new PlaneGeometry(1, 1, round, up + down)
    .deleteAttribute("normal")
    .deleteAttribute("uv");
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const row = up - Math.floor(i / (round + 1));
    // The air changes fastest just below the horizon.
    position.setXY(i, (i % (round + 1)) / round, row >= 0 ? row / up : -((row / down) ** 2));
  }
  return geometry;
}

/**
 * All that lies behind the world: the sky, its discs, the Milky Way and the ground beyond the
 * scene, seen through cloud and air.
 */
export function createDome(
  { evaluator, root, painter, shown, quality }: Stagecraft,
  noise: Noise,
  heavens: Heavens,
): Part {
  const uniforms = {
    ...noise.uniforms,
    ...heavens.uniforms,
    disc: floats(4),
    secondDisc: floats(4),
    secondDirection: floats(3),
    fire: floats(4),
    churn: { value: 0 },
  };
  // A software renderer pays for both sides of every branch, so what the film never shows is left
  // out.
  const defines = {
    HAS_CLOUDS: Number(noise.uniforms.skyWeather.value !== null),
    HAS_SECOND_SUN: Number(usesChannel(evaluator.timeline, "sky.secondSun.brightness")),
    HAS_FIREBALL: Number(usesChannel(evaluator.timeline, "sky.disc.turbulence")),
  };
  const material = screenMaterial("Sky_dome", fragmentShader, {
    uniforms,
    defines,
    vertexShader,
    side: DoubleSide,
  });
  const panoramaMaterial = screenMaterial("Sky_domePanorama", fragmentShader, {
    uniforms,
    defines: { ...defines, PANORAMA: "" },
  });
  const dome = Object.assign(new Mesh(gridOf(VIEW_MAP_COLUMNS[quality], ROWS[quality]), material), {
    name: "Sky_dome",
    frustumCulled: false,
    renderOrder: BACKDROP_ORDER.dome,
    raycast() {},
  });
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
      uniforms.churn.value = wrap(evaluator.travel.discChurn.at(t), CHURN_PERIOD);
    },
    paintPanorama: (panorama) => painter.paint(panoramaMaterial, panorama),
    dispose() {
      dome.removeFromParent();
      for (const each of [dome.geometry, material, panoramaMaterial]) {
        each.dispose();
      }
    },
  };
}
