import { Uniform, Vector2, Vector3, Vector4, type DataTexture, type IUniform } from "three";
import speckFragment from "../../../shaders/emitters/speck.frag.glsl";
import speckVertex from "../../../shaders/emitters/speck.vert.glsl";
import volumeFragment from "../../../shaders/emitters/volume.frag.glsl";
import volumeVertex from "../../../shaders/emitters/volume.vert.glsl";
import type { Births } from "../../model/births.js";
import type { TimelineEvaluator } from "../../model/timeline-evaluator.js";
import { hash } from "../../model/hash.js";
import { RAD_PER_DEG } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import type { Moment } from "../part.js";
import { BirthTable } from "./birth-table.js";
import { CORNERS, createDrawable, disposeDrawable, type Drawable } from "./drawable.js";
import { createLifeMap } from "./life-map.js";

const TURN = 2 * Math.PI;
/**
 * How fast each of turbulence's waves runs, against `eddyRate`. shaders/emitters/motion.glsl has
 * the same numbers.
 */
const EDDY_PACES = [1, 1.31, 0.77];

function settingsOf(emitter: Emitter, filmSeed: number): Record<string, IUniform> {
  const { scale, azimuth, shortestLife, life } = emitter;
  const values = {
    scale,
    lives: new Vector2(shortestLife, life),
    bearing: new Vector2(Math.sin(azimuth * RAD_PER_DEG), -Math.cos(azimuth * RAD_PER_DEG)),
    siteSeed: hash(filmSeed) >>> 8,
    siteRadius: scale * emitter.siteRadius,
    pointCount: emitter.points.length,
    frontSpeed: scale * emitter.front.speed,
    gravity: scale * emitter.gravity,
    buoyancy: scale * emitter.buoyancy,
    drag: emitter.drag,
    windShare: emitter.wind,
    eddies: new Vector3(
      scale * emitter.turbulence,
      TURN / (scale * emitter.eddySize),
      TURN * emitter.eddyRate,
    ),
    fades: new Vector2(emitter.fadeIn, emitter.fadeOut),
    spin: emitter.spin * RAD_PER_DEG,
    tumble: emitter.tumble * RAD_PER_DEG,
    airShare: emitter.air,
    ...Object.fromEntries(
      (["sizeSpread", "aspect", "stretch", "twinkle", "billow", "churn"] as const).map((name) => [
        name,
        emitter[name],
      ]),
    ),
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

function definesOf({
  particleType: look,
  shape,
  ground,
  behindClouds,
  points,
  glow,
}: Emitter): Record<string, number> {
  const names = [
    `LOOK_${look}`,
    `SHAPE_${points.length > 0 ? "points" : shape}`,
    `GROUND_${ground}`,
    ...(behindClouds ? ["BEHIND_CLOUDS"] : []),
  ];
  if (glow.values.every((value) => value === 0)) {
    names.push("NO_GLOW");
  }
  return Object.fromEntries(names.map((name) => [name.toUpperCase(), 1]));
}

/** One emitter's particles: a single draw, oldest first, so that their order never changes. */
export class Swarm {
  readonly emitter: Emitter;
  readonly mesh: Drawable;
  /** The particles that may be alive. */
  count = 0;
  /** While true, drawing the mesh draws nothing. */
  isHeldBack: (camera: unknown) => boolean = () => false;
  readonly #table: BirthTable;
  readonly #lifeMap: DataTexture;
  readonly #now = {
    clock: new Uniform(new Vector4()),
    wind: new Uniform(new Vector4()),
    eddyAngles: new Uniform(new Vector3()),
  };

  constructor(evaluator: TimelineEvaluator, births: Births, shared: Record<string, IUniform>) {
    const emitter = (this.emitter = births.emitter);
    this.#table = new BirthTable(births, evaluator.travel);
    this.#lifeMap = createLifeMap(emitter);
    this.mesh = createDrawable(`Sky_${emitter.name}`, {
      vertexShader: emitter.isSoft ? volumeVertex : speckVertex,
      fragmentShader: emitter.isSoft ? volumeFragment : speckFragment,
      defines: definesOf(emitter),
      uniforms: {
        ...shared,
        ...settingsOf(emitter, evaluator.timeline.seed),
        ...this.#now,
        birthMap: this.#table.map,
        lifeMap: { value: this.#lifeMap },
      },
    });
    // A material's name is part of its shader's text, and emitters of one kind should share a
    // program.
    this.mesh.material.name = `Sky ${emitter.particleType}`;
    // An idle emitter stays in the scene with an empty draw, so that its shader is compiled with
    // the first frame.
    this.mesh.onBeforeRender = (_renderer, _scene, camera, geometry) =>
      geometry.setDrawRange(0, this.isHeldBack(camera) ? 0 : CORNERS * this.count);
  }

  /** `wind` is how far it has blown in X and Z, and then its velocity. */
  tick({ state: { t }, emptiedAt }: Moment, wind: Float64Array, isShown: boolean): void {
    const { life, emission, eddyRate } = this.emitter;
    const table = this.#table;
    this.count = 0;
    if (isShown && t >= emission.start && t - life <= emission.end) {
      table.cover(t);
      const first = table.bornBy(Math.max(t - life, emptiedAt));
      this.count = table.bornBy(t) - first;
      this.#now.clock.value.set(t - table.originT, first, table.slices, 0);
      this.#now.wind.value.set(
        wind[0] - table.originWindX,
        wind[1] - table.originWindZ,
        wind[2],
        wind[3],
      );
      for (let i = 0; i < 3; i++) {
        this.#now.eddyAngles.value.setComponent(i, TURN * ((t * eddyRate * EDDY_PACES[i]) % 1));
      }
    }
    this.mesh.geometry.setDrawRange(0, CORNERS * this.count);
  }

  dispose(): void {
    disposeDrawable(this.mesh);
    this.#table.dispose();
    this.#lifeMap.dispose();
  }
}
