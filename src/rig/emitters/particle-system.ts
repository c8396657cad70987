import { Vector2, type Camera, type DataTexture, type IUniform } from "three";
import flameFragment from "../../../shaders/emitters/flame.frag.glsl";
import { EDDY_SPEEDS } from "../../../shaders/emitters/layout.js";
import puffFragment from "../../../shaders/emitters/puff.frag.glsl";
import smallFragment from "../../../shaders/emitters/small.frag.glsl";
import smallVertex from "../../../shaders/emitters/small.vert.glsl";
import softVertex from "../../../shaders/emitters/soft.vert.glsl";
import type { Shaders } from "../../backend/backend.js";
import type { Births } from "../../model/births.js";
import { hash } from "../../model/hash.js";
import { directionOf, RAD_PER_DEG } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import { disposeMesh } from "../drawables.js";
import type { Moment, RigContext } from "../part.js";
import { vec3 } from "../uniforms.js";
import { BirthTable } from "./birth-table.js";
import { createLifeMap } from "./life-map.js";
import { createQuads, setQuadCount, type Quads } from "./quads.js";

const TURN_RAD = 2 * Math.PI;

/** How far the wind has blown since second 0, in metres, and how fast it blows now. */
export interface Wind {
  travelX: number;
  travelZ: number;
  velocityX: number;
  velocityZ: number;
}

const SMALL_SHADERS = { vertexShader: smallVertex, fragmentShader: smallFragment };
const SHADERS: Record<Emitter["particleType"], Shaders> = {
  spark: SMALL_SHADERS,
  streak: SMALL_SHADERS,
  flake: SMALL_SHADERS,
  puff: { vertexShader: softVertex, fragmentShader: puffFragment },
  flame: { vertexShader: softVertex, fragmentShader: flameFragment },
};

/** The `Emitter` of shaders/emitters/emitter.glsl. */
function settingsOf(emitter: Emitter, filmSeed: number): Record<string, number | number[]> {
  const { scale } = emitter;
  return {
    scale,
    shortestLife: emitter.shortestLife,
    longestLife: emitter.life,
    bearing: directionOf(emitter.azimuth, 0),
    siteSeed: hash(filmSeed) >>> 8,
    siteRadius: scale * emitter.siteRadius,
    pointCount: emitter.points.length,
    frontSpeed: scale * emitter.front.speed,
    gravity: scale * emitter.gravity,
    buoyancy: scale * emitter.buoyancy,
    drag: emitter.drag,
    windShare: emitter.wind,
    turbulence: scale * emitter.turbulence,
    eddyRadPerM: TURN_RAD / (scale * emitter.eddySize),
    eddyRadPerS: TURN_RAD * emitter.eddyRate,
    fadeIn: emitter.fadeIn,
    fadeOut: emitter.fadeOut,
    spinRadPerS: emitter.spin * RAD_PER_DEG,
    tumbleRadPerS: emitter.tumble * RAD_PER_DEG,
    airShare: emitter.air,
    sizeSpread: emitter.sizeSpread,
    aspect: emitter.aspect,
    stretch: emitter.stretch,
    twinkle: emitter.twinkle,
    billow: emitter.billow,
    churn: emitter.churn,
  };
}

function definesOf(emitter: Emitter): Shaders["defines"] {
  const shape = emitter.points.length > 0 ? "points" : emitter.shape;
  return {
    [`TYPE_${emitter.particleType.toUpperCase()}`]: true,
    [`SHAPE_${shape.toUpperCase()}`]: true,
    [`GROUND_${emitter.ground.toUpperCase()}`]: true,
    IS_SOFT: emitter.isSoft,
    BEHIND_CLOUDS: emitter.behindClouds,
    NO_GLOW: emitter.glow.values.every((value) => value === 0),
  };
}

/** One emitter's particles: a single draw, oldest first, so that their order never changes. */
export class ParticleSystem {
  readonly emitter: Emitter;
  readonly mesh: Quads;
  /** The mesh's child, which draws what lies behind the host's glass. */
  readonly behindGlass: Quads;
  /** The particles that may be alive. */
  count = 0;
  /** A camera for which the mesh draws nothing. */
  hiddenFrom: Camera | undefined;
  readonly #table: BirthTable;
  readonly #lifeMap: DataTexture;
  readonly #clock = {
    now: 0,
    firstOrdinal: 0,
    sliceCount: 0,
    windTravel: new Vector2(),
    windVelocity: new Vector2(),
    eddyPhases: vec3(),
  };

  constructor(
    { backend, evaluator }: RigContext,
    births: Births,
    sharedUniforms: Record<string, IUniform>,
  ) {
    const { emitter } = births;
    this.emitter = emitter;
    this.#table = new BirthTable(births, evaluator.travel);
    this.#lifeMap = createLifeMap(emitter);
    const options = {
      // A material's name is part of its shader's text, and emitters of one kind should share a
      // program.
      name: `Sky ${emitter.particleType}`,
      ...SHADERS[emitter.particleType],
      defines: { ...definesOf(emitter), HAS_GLASS: false },
      uniforms: {
        ...sharedUniforms,
        emitter: { value: settingsOf(emitter, evaluator.timeline.seed) },
        billow: { value: emitter.billow },
        clock: { value: this.#clock },
        birthTable: this.#table.uniform,
        lifeMap: { value: this.#lifeMap },
        drawsBehindGlass: { value: false },
      },
    };
    this.mesh = createQuads(backend, `Sky_${emitter.name}`, options);
    this.behindGlass = createQuads(backend, `Sky_${emitter.name} behind glass`, {
      ...options,
      transparent: false,
      defines: { ...options.defines, HAS_GLASS: true },
      uniforms: { ...options.uniforms, drawsBehindGlass: { value: true } },
    });
    this.behindGlass.layers = this.mesh.layers;
    // An idle emitter stays in the scene with an empty draw, so that the first frame compiles it.
    this.mesh.onBeforeRender = (_renderer, _scene, camera) => {
      setQuadCount(this.mesh, camera === this.hiddenFrom ? 0 : this.count);
    };
  }

  /** A scene with no glass pays nothing for it. */
  setHasGlass(hasGlass: boolean): void {
    const { mesh, behindGlass } = this;
    if (hasGlass === (behindGlass.parent === mesh)) {
      return;
    }
    if (hasGlass) {
      mesh.add(behindGlass);
    } else {
      mesh.remove(behindGlass);
    }
    mesh.material.defines = { ...mesh.material.defines, HAS_GLASS: hasGlass };
    mesh.material.needsUpdate = true;
  }

  tick({ state: { t }, emptiedAt }: Moment, wind: Wind, isShown: boolean): void {
    const { life, emission } = this.emitter;
    const isActive = isShown && t >= emission.start && t - life <= emission.end;
    this.count = 0;
    if (isActive) {
      this.#table.cover(t);
      this.#setClock(t, wind);
      this.#clock.firstOrdinal = this.#table.bornBy(Math.max(t - life, emptiedAt));
      this.count = this.#table.bornBy(t) - this.#clock.firstOrdinal;
    }
    setQuadCount(this.mesh, this.count);
    setQuadCount(this.behindGlass, this.count);
  }

  dispose(): void {
    disposeMesh(this.mesh);
    disposeMesh(this.behindGlass);
    this.#table.dispose();
    this.#lifeMap.dispose();
  }

  #setClock(t: number, wind: Wind): void {
    const clock = this.#clock;
    const table = this.#table;
    clock.now = t - table.originT;
    clock.sliceCount = table.sliceCount;
    clock.windTravel.set(wind.travelX - table.originWindX, wind.travelZ - table.originWindZ);
    clock.windVelocity.set(wind.velocityX, wind.velocityZ);
    for (let i = 0; i < EDDY_SPEEDS.length; i++) {
      clock.eddyPhases[i] = TURN_RAD * ((t * this.emitter.eddyRate * EDDY_SPEEDS[i]) % 1);
    }
  }
}
