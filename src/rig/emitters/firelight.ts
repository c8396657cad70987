import { PointLight, type Group } from "three";
import { FIRE_LIGHTS } from "../../../shaders/emitters/layout.js";
import { noise } from "../../model/hash.js";
import { RAD_PER_DEG } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import type { Moment } from "../part.js";
import { copyVec3, vec3 } from "../uniforms.js";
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

/** The light that glowing emitters throw on the host's surfaces and on other particles. */
export class Firelight {
  /** The `FireLight`s of shaders/emitters/lighting.glsl. */
  readonly #onParticles = Array.from({ length: FIRE_LIGHTS }, () => ({
    position: vec3(),
    radiusM: 0,
    intensity: vec3(),
  }));
  readonly uniforms = { fires: { value: this.#onParticles } };
  readonly #onSurfaces = this.#onParticles.map((_, i) =>
    Object.assign(new PointLight(0xffffff, 0), { name: `Sky_firelight${i}` }),
  );
  readonly #root: Group;
  readonly #fires: Fire[];

  constructor(root: Group, emitters: readonly Emitter[]) {
    this.#root = root;
    this.#fires = findFires(emitters);
    // Each light in the scene costs every lit pixel, so those that no fire will use stay out of it.
    const used = this.#fires
      .filter(({ emitter }) => emitter.lightsSurfaces)
      .flatMap(({ lights }) => lights.map(({ index }) => index));
    for (const index of new Set(used)) {
      root.add(this.#onSurfaces[index]);
    }
  }

  tick({ state: { t }, emptiedAt }: Moment, isShown: boolean): void {
    for (let i = 0; i < FIRE_LIGHTS; i++) {
      this.#onParticles[i].intensity.fill(0);
      this.#onSurfaces[i].intensity = 0;
    }
    if (!isShown) {
      return;
    }
    for (let i = 0; i < this.#fires.length; i++) {
      const fire = this.#fires[i];
      const { emission, life, shortestLife } = fire.emitter;
      const alive = emission.due(Math.max(emptiedAt, t - (life + shortestLife) / 2), t, false);
      if (alive <= 0) {
        continue;
      }
      for (let nth = 0; nth < fire.lights.length; nth++) {
        this.#setLight(fire, nth, t, alive);
      }
    }
  }

  dispose(): void {
    for (const light of this.#onSurfaces) {
      light.removeFromParent().dispose();
    }
  }

  /** Sets a fire's `nth` light over its share of the shape's width. */
  #setLight(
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

    const onSurfaces = this.#onSurfaces[index];
    onSurfaces.position.fromArray(position);
    onSurfaces.color.fromArray(meanGlow);
    // three measures a light's distance in scene units.
    onSurfaces.intensity = emitter.lightsSurfaces ? intensity * this.#root.scale.x ** 2 : 0;

    const onParticles = this.#onParticles[index];
    position[1] -= liftM / 2;
    copyVec3(onParticles.position, position);
    copyVec3(onParticles.intensity, meanGlow, 0, intensity);
    onParticles.radiusM = liftM + SPREAD_PER_WIDTH * widthM;
  }
}
