import { PointLight, type Group } from "three";
import { FIRE_LIGHTS } from "../../../shaders/emitters/layout.js";
import { noise } from "../../model/hash.js";
import { lerp, RAD_PER_DEG } from "../../model/math.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Moment } from "../part.js";
import { vec3 } from "../uniforms.js";
import { advanceFront } from "./bucket.js";
import { findFires, type Fire } from "./fires.js";

/** The share of a particle's square that glows and is not hidden by its neighbours. */
const GLOWING_SHARE = 0.12;
/** A light that stands for a stretch of fire is lifted, or it would burn a spot on the ground. */
const LIFT_PER_SIZE = 0.7;
const LIFT_PER_WIDTH = 0.2;
/** Other particles see it half as high, and spread over a radius that is wider by this. */
const SPREAD_PER_WIDTH = 0.3;

const position = new Float64Array(3);
const extent = new Float64Array(3);

/** About 1. */
function flicker(seed: number, light: number, t: number): number {
  const DEPTH = 0.22;
  const SLOW_PER_S = 2.3;
  const FAST_PER_S = 7.1;
  const FAST_WEIGHT = 0.6;
  const slow = noise(seed + light, SLOW_PER_S * t);
  const fast = noise(seed - light - 1, FAST_PER_S * t);
  return 1 + DEPTH * (slow + FAST_WEIGHT * fast);
}

/** The fires that share one light. It stands among them, nearest the brightest. */
class MergedLight {
  readonly position = vec3();
  readonly intensity = vec3();
  radiusM = 0;
  #weight = 0;

  clear(): void {
    this.position.fill(0);
    this.intensity.fill(0);
    this.radiusM = 0;
    this.#weight = 0;
  }

  add(at: Float64Array, color: number[], intensity: number, radiusM: number): void {
    const weight = intensity * (color[0] + color[1] + color[2]);
    if (weight <= 0) {
      return;
    }
    this.#weight += weight;
    const share = weight / this.#weight;
    this.radiusM = lerp(this.radiusM, radiusM, share);
    for (let i = 0; i < 3; i++) {
      this.position[i] = lerp(this.position[i], at[i], share);
      this.intensity[i] += intensity * color[i];
    }
  }
}

const createLights = (): MergedLight[] =>
  Array.from({ length: FIRE_LIGHTS }, () => new MergedLight());

/** The light that glowing emitters throw on the host's surfaces and on other particles. */
export class Firelight {
  /** The `FireLight`s of shaders/emitters/lighting.glsl. */
  readonly #onParticles = createLights();
  readonly uniforms = { fires: { value: this.#onParticles } };
  readonly #onSurfaces = createLights();
  readonly #pointLights = this.#onSurfaces.map((_, i) =>
    Object.assign(new PointLight(0xffffff, 0), { name: `Sky_firelight${i}` }),
  );
  readonly #root: Group;
  readonly #fires: Fire[];

  constructor(root: Group, timeline: Timeline) {
    this.#root = root;
    this.#fires = findFires(timeline);
    // Each light in the scene costs every lit pixel, so those that no fire will use stay out of it.
    const used = this.#fires
      .filter(({ emitter }) => emitter.lightsSurfaces)
      .flatMap(({ lights }) => lights.map(({ index }) => index));
    for (const index of new Set(used)) {
      root.add(this.#pointLights[index]);
    }
  }

  tick({ state: { t }, emptiedAt }: Moment, isShown: boolean): void {
    for (let i = 0; i < FIRE_LIGHTS; i++) {
      this.#onParticles[i].clear();
      this.#onSurfaces[i].clear();
    }
    if (isShown) {
      this.#addFires(t, emptiedAt);
    }
    for (let i = 0; i < FIRE_LIGHTS; i++) {
      const { position: at, intensity } = this.#onSurfaces[i];
      const light = this.#pointLights[i];
      const brightest = Math.max(intensity[0], intensity[1], intensity[2]);
      light.position.fromArray(at);
      light.color.fromArray(intensity).multiplyScalar(brightest > 0 ? 1 / brightest : 0);
      // three measures a light's distance in scene units.
      light.intensity = brightest * this.#root.scale.x ** 2;
    }
  }

  dispose(): void {
    for (const light of this.#pointLights) {
      light.removeFromParent().dispose();
    }
  }

  #addFires(t: number, emptiedAt: number): void {
    for (let i = 0; i < this.#fires.length; i++) {
      const fire = this.#fires[i];
      const { emission, life, shortestLife } = fire.emitter;
      const alive = emission.due(Math.max(emptiedAt, t - (life + shortestLife) / 2), t, false);
      if (alive <= 0) {
        continue;
      }
      for (let nth = 0; nth < fire.lights.length; nth++) {
        this.#addLight(fire, nth, t, alive);
      }
    }
  }

  /** Adds a fire's `nth` light over its share of the shape's width. */
  #addLight(
    { emitter, lights, meanGlow, seed }: Fire,
    nth: number,
    t: number,
    alive: number,
  ): void {
    const { index, offset } = lights[nth];
    emitter.position.writeAt(t, position, 0);
    emitter.extent.writeAt(t, extent, 0);
    if (emitter.shape === "front") {
      advanceFront(emitter, t, position, 0);
    }
    const sizeM = emitter.scale * emitter.size.at(t);
    const widthM = emitter.shape === "point" ? 0 : (emitter.scale * extent[0]) / lights.length;
    const acrossM = widthM * (nth + 0.5 - lights.length / 2);
    const liftM = LIFT_PER_SIZE * sizeM + LIFT_PER_WIDTH * widthM;
    position[0] += offset[0] + acrossM * Math.cos(emitter.azimuth * RAD_PER_DEG);
    position[1] += offset[1] + liftM;
    position[2] += offset[2] + acrossM * Math.sin(emitter.azimuth * RAD_PER_DEG);
    const glowingArea = (GLOWING_SHARE * sizeM * sizeM * alive) / lights.length;
    const intensity = emitter.light * emitter.glow.at(t) * glowingArea * flicker(seed, nth, t);

    if (emitter.lightsSurfaces) {
      this.#onSurfaces[index].add(position, meanGlow, intensity, 0);
    }
    position[1] -= liftM / 2;
    this.#onParticles[index].add(position, meanGlow, intensity, liftM + SPREAD_PER_WIDTH * widthM);
  }
}
