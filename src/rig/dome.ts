import { DoubleSide, Mesh, PlaneGeometry, type BufferGeometry } from "three";
import fragmentShader from "../../shaders/sky/dome.frag.glsl";
import vertexShader from "../../shaders/sky/dome.vert.glsl";
import { FullscreenPass } from "../backend/fullscreen-pass.js";
import { deckClosure } from "../model/deck.js";
import { RAD_PER_DEG, wrap } from "../model/math.js";
import { DERIVED } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { usesChannel } from "../timeline/usage.js";
import type { Noise } from "./clouds/noise.js";
import { BACKDROP_ORDER, disposeMesh, placedByShader } from "./drawables.js";
import type { NightSky } from "./night/night-sky.js";
import type { Part, RigContext } from "./part.js";
import type { QualitySettings } from "./quality.js";
import { copyDirection, copyVec3, vec3 } from "./uniforms.js";

const { sky } = CH;
/** The churn, in disc radii, after which the fireball's noise has come round again. */
const CHURN_PERIOD = 250;

/** A grid whose x runs round the dome from 0 to 1, and whose y runs up it from -1 to 1. */
function createGrid({
  skyViewLutColumns: columns,
  domeRowsAbove,
  domeRowsBelow,
}: QualitySettings): BufferGeometry {
  const grid = new PlaneGeometry(1, 1, columns, domeRowsAbove + domeRowsBelow);
  grid.deleteAttribute("normal").deleteAttribute("uv");
  const { position } = grid.attributes;
  for (let i = 0; i < position.count; i++) {
    const column = i % (columns + 1);
    const row = domeRowsAbove - Math.floor(i / (columns + 1));
    // The fog changes fastest just below the horizon.
    const y = row >= 0 ? row / domeRowsAbove : -((row / domeRowsBelow) ** 2);
    position.setXY(i, column / columns, y);
  }
  return grid;
}

const createDisc = () => ({ direction: vec3(), radiance: vec3(), radiusRad: 0 });

/**
 * All that lies behind the world: the sky, its discs, the Milky Way and the ground beyond the
 * scene, seen through cloud and fog.
 */
export function createDome(
  { backend, evaluator, root, shown, quality }: RigContext,
  noise: Noise,
  night: NightSky,
): Part {
  const { timeline, travel } = evaluator;
  const sun = createDisc();
  const secondSun = createDisc();
  const fireball = { edgeColor: vec3(), turbulence: 0, churn: 0 };
  const uniforms = {
    ...noise.uniforms,
    ...night.uniforms,
    sun: { value: sun },
    secondSun: { value: secondSun },
    fireball: { value: fireball },
  };
  // A software renderer pays for both sides of every branch, so what the film never shows is left
  // out.
  const defines = {
    HAS_CLOUDS: noise.hasClouds,
    HAS_SECOND_SUN: usesChannel(timeline, "sky.secondSun.brightness"),
    HAS_FIREBALL: usesChannel(timeline, "sky.disc.turbulence"),
  };

  const material = backend.createMaterial({
    name: "Sky_dome",
    vertexShader,
    fragmentShader,
    uniforms,
    defines,
    side: DoubleSide,
    depthTest: false,
    depthWrite: false,
    allowOverride: false,
  });
  const dome = placedByShader(
    new Mesh(createGrid(quality), material),
    "Sky_dome",
    BACKDROP_ORDER.dome,
  );
  const panoramaPass = new FullscreenPass(backend, {
    name: "Sky_domePanorama",
    fragmentShader,
    uniforms,
    defines: { ...defines, PANORAMA: true },
  });
  root.add(dome);

  return {
    tick({ state: { t, values } }) {
      const throughDeck = shown.clouds ? 1 - deckClosure(values) ** 2 : 1;
      dome.visible = shown.dome;
      copyDirection(sun.direction, values, sky.sunProxy);
      copyVec3(sun.radiance, values, DERIVED.disc, throughDeck);
      sun.radiusRad = values[sky.disc.radius] * RAD_PER_DEG;
      copyDirection(secondSun.direction, values, sky.secondSun);
      copyVec3(secondSun.radiance, values, DERIVED.secondDisc, throughDeck);
      secondSun.radiusRad = values[sky.secondSun.radius] * RAD_PER_DEG;
      copyVec3(fireball.edgeColor, values, sky.disc.edgeColor);
      fireball.turbulence = values[sky.disc.turbulence];
      fireball.churn = wrap(travel.discChurn.at(t), CHURN_PERIOD);
    },
    drawPanorama: (panorama) => panoramaPass.draw(panorama),
    dispose() {
      disposeMesh(dome);
      panoramaPass.dispose();
    },
  };
}
