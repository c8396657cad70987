import { PointLight, Uniform, type Group } from "three";
import { hashText, noise } from "../../model/hash.js";
import { RAD_PER_DEG } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import type { Moment } from "../part.js";
import { advanceFront } from "./bucket.js";
import { alongLife } from "./life-map.js";

/** shaders/emitters/lighting.glsl has the same number. */
const POOL = 4;
/** The share of a particle's square that glows and is not hidden by its neighbours. */
const GLOWING_SHARE = 0.12;
const FLICKER = 0.22;

interface Fire {
  emitter: Emitter;
  /** Which lights of the pool it has, for as long as it burns. */
  lamps: number[];
  /** The mean over a life of the glow's colour times the size squared. */
  glow: number[];
  seed: number;
}

function meanGlow({ overLife, sizeSpread, aspect }: Emitter): number[] {
  const shares = Array.from({ length: 16 }, (_, i) => (i + 0.5) / 16);
  const weightAt = (share: number): number =>
    alongLife(overLife.glow, share) *
    aspect *
    (alongLife(overLife.size, share) * (1 - sizeSpread / 2)) ** 2;
  return [0, 1, 2].map((c) => {
    const channel = overLife.glowColor.map((color) => color[c]);
    return (
      shares.reduce((sum, share) => sum + weightAt(share) * alongLife(channel, share), 0) /
      shares.length
    );
  });
}

const overlap = (a: Emitter, b: Emitter): boolean =>
  a.emission.start < b.emission.end + b.life && b.emission.start < a.emission.end + a.life;

/**
 * Deals the pool out once for the whole film, so that no light jumps from one fire to another while
 * both burn.
 */
function deal(emitters: readonly Emitter[]): Fire[] {
  const fires = emitters.map((emitter): Fire => ({
    emitter,
    lamps: [],
    glow: meanGlow(emitter),
    seed: hashText(emitter.name),
  }));
  for (let round = 0; round < POOL; round++) {
    for (const fire of fires) {
      const taken = fires
        .filter((other) => other === fire || overlap(fire.emitter, other.emitter))
        .flatMap((other) => other.lamps);
      const free = Array.from({ length: POOL }, (_, lamp) => lamp).find(
        (lamp) => !taken.includes(lamp),
      );
      if (
        free !== undefined &&
        (round === 0 || fire.emitter.shape !== "point" || fire.emitter.points.length > 1)
      ) {
        fire.lamps.push(free);
      }
    }
  }
  return fires;
}

/** The mean of the `part`th of `parts` runs of an emitter's points, taken in order along X. */
function middleOfPoints({ points }: Emitter, part: number, parts: number): number[] {
  const run = points
    .toSorted((a, b) => a[0] - b[0])
    .slice(
      Math.floor((part * points.length) / parts),
      Math.ceil(((part + 1) * points.length) / parts),
    );
  return [0, 1, 2].map((axis) => run.reduce((sum, point) => sum + point[axis] / run.length, 0));
}

/** The light that glowing emitters throw on the host's surfaces and on other particles. */
export class Firelight {
  /** For each light: its place in sky space and its radius, and then its intensity. */
  readonly uniforms = {
    firePlaces: new Uniform(new Float32Array(4 * POOL)),
    fireLights: new Uniform(new Float32Array(3 * POOL)),
  };
  readonly #root: Group;
  readonly #fires: Fire[];
  readonly #offsets: number[][][];
  readonly #lights: PointLight[];
  readonly #place = new Float64Array(6);

  constructor(root: Group, emitters: readonly Emitter[]) {
    this.#root = root;
    this.#fires = deal(emitters.filter(({ light }) => light > 0));
    this.#offsets = this.#fires.map(({ emitter, lamps }) =>
      lamps.map((_, i) => middleOfPoints(emitter, i, lamps.length)),
    );
    this.#lights = Array.from({ length: POOL }, (_, i) =>
      Object.assign(new PointLight(0xffffff, 0), { name: `Sky_firelight${i}` }),
    );
    // Each light in the scene costs every lit pixel, so those that no fire will use stay out of it.
    for (const lamp of new Set(
      this.#fires.flatMap(({ emitter, lamps }) => (emitter.lightsSurfaces ? lamps : [])),
    )) {
      root.add(this.#lights[lamp]);
    }
  }

  tick({ state: { t }, emptiedAt }: Moment, isShown: boolean): void {
    this.uniforms.fireLights.value.fill(0);
    for (let i = 0; i < this.#lights.length; i++) {
      this.#lights[i].intensity = 0;
    }
    for (let i = 0; isShown && i < this.#fires.length; i++) {
      const { emitter, lamps } = this.#fires[i];
      const alive = emitter.emission.due(
        Math.max(emptiedAt, t - (emitter.life + emitter.shortestLife) / 2),
        t,
        false,
      );
      for (let nth = 0; alive > 0 && nth < lamps.length; nth++) {
        this.#kindle(i, nth, t, alive);
      }
    }
  }

  dispose(): void {
    for (const light of this.#lights) {
      light.removeFromParent().dispose();
    }
  }

  /** Sets a fire's `nth` light over its share of the shape's width. */
  #kindle(index: number, nth: number, t: number, alive: number): void {
    const { emitter, lamps, glow, seed } = this.#fires[index];
    const place = this.#place;
    const offset = this.#offsets[index][nth];
    emitter.position.into(t, place, 0);
    emitter.extent.into(t, place, 3);
    if (emitter.shape === "front") {
      advanceFront(emitter, t, place, 0);
    }
    const size = emitter.scale * emitter.size.at(t);
    const span = emitter.shape === "point" ? 0 : (emitter.scale * place[3]) / lamps.length;
    const across = span * (nth + 0.5 - lamps.length / 2);
    // A light that stands for a stretch of fire is lifted, or it would burn a spot on the ground.
    const radius = 0.7 * size + 0.2 * span;
    const light = this.#lights[lamps[nth]];
    const turn = emitter.azimuth * RAD_PER_DEG;
    light.position.set(
      place[0] + offset[0] + across * Math.cos(turn),
      place[1] + offset[1] + radius,
      place[2] + offset[2] + across * Math.sin(turn),
    );
    light.color.fromArray(glow);
    const flicker =
      1 + FLICKER * (noise(seed + nth, 2.3 * t) + 0.6 * noise(seed - nth - 1, 7.1 * t));
    const intensity =
      (emitter.light * GLOWING_SHARE * emitter.glow.at(t) * size * size * alive * flicker) /
      lamps.length;
    // three measures a light's distance in scene units.
    light.intensity = Number(emitter.lightsSurfaces) * intensity * this.#root.scale.x ** 2;

    const { firePlaces, fireLights } = this.uniforms;
    light.position.toArray(firePlaces.value, 4 * lamps[nth]);
    firePlaces.value[4 * lamps[nth] + 1] -= 0.5 * radius;
    firePlaces.value[4 * lamps[nth] + 3] = radius + 0.3 * span;
    for (let c = 0; c < 3; c++) {
      fireLights.value[3 * lamps[nth] + c] = intensity * glow[c];
    }
  }
}
