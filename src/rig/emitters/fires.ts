// Which emitter lights the scene with which of the few lights that there are.
import { FIRE_LIGHTS } from "../../../shaders/emitters/layout.js";
import { hashText } from "../../model/hash.js";
import { lerp } from "../../model/math.js";
import type { Emitter } from "../../timeline/emitters.js";
import type { Timeline } from "../../timeline/timeline.js";
import { sampleColors, sampleList } from "./life-map.js";

/** An emitter that gives light. */
export interface Fire {
  emitter: Emitter;
  /** The lights that it has or shares, and where each is among its `points`. */
  lights: { index: number; offset: number[] }[];
  /** The mean over a life of the glow's colour, times the size squared. */
  meanGlow: number[];
  seed: number;
}

function meanGlowOf({ overLife, sizeSpread, aspect }: Emitter): number[] {
  const SAMPLES = 16;
  const mean = [0, 0, 0];
  for (let i = 0; i < SAMPLES; i++) {
    const share = (i + 0.5) / SAMPLES;
    const meanSize = sampleList(overLife.size, share) * (1 - sizeSpread / 2);
    const weight = (sampleList(overLife.glow, share) * aspect * meanSize ** 2) / SAMPLES;
    for (const [c, channel] of sampleColors(overLife.glowColor, share).entries()) {
      mean[c] += weight * channel;
    }
  }
  return mean;
}

function burnTogether(a: Emitter, b: Emitter): boolean {
  return a.emission.start < b.emission.end + b.life && b.emission.start < a.emission.end + a.life;
}

/** How badly two fires would share a light: they are far apart, and burn at the same moments. */
function costOfSharing(a: Emitter, b: Emitter, duration: number): number {
  const SAMPLES = 32;
  const start = Math.max(0, a.emission.start, b.emission.start);
  const end = Math.min(duration, a.emission.end + a.life, b.emission.end + b.life);
  const burns = ({ emission, life }: Emitter, t: number): boolean =>
    emission.due(t - life, t, false) > 0;
  const positions = new Float64Array(6);
  let cost = 0;
  for (let i = 0; i < SAMPLES && start < end; i++) {
    const t = lerp(start, end, (i + 0.5) / SAMPLES);
    if (burns(a, t) && burns(b, t)) {
      a.position.writeAt(t, positions, 0);
      b.position.writeAt(t, positions, 3);
      const [ax, ay, az, bx, by, bz] = positions;
      cost += (end - start) * Math.hypot(ax - bx, ay - by, az - bz);
    }
  }
  return cost;
}

/** Gives each fire that found no free light the one whose owners suit it best. */
function shareLights(
  emitters: readonly Emitter[],
  owned: number[][],
  duration: number,
): number[][] {
  return owned.map((indices, i) => {
    if (indices.length > 0) {
      return indices;
    }
    const costs = new Float64Array(FIRE_LIGHTS);
    for (const [owner, ownerIndices] of owned.entries()) {
      for (const index of ownerIndices) {
        costs[index] += costOfSharing(emitters[i], emitters[owner], duration);
      }
    }
    return [costs.indexOf(Math.min(...costs))];
  });
}

/**
 * The indices of each emitter's lights. They are shared out once for the whole film, so that none
 * jumps from one fire to another while both burn. Each round gives each fire one more.
 */
function assignLights(emitters: readonly Emitter[]): number[][] {
  const assigned = emitters.map((): number[] => []);
  const indices = Array.from({ length: FIRE_LIGHTS }, (_, index) => index);
  for (let round = 0; round < FIRE_LIGHTS; round++) {
    for (const [i, emitter] of emitters.entries()) {
      const isOnePoint = emitter.shape === "point" && emitter.points.length <= 1;
      if (isOnePoint && round > 0) {
        continue;
      }
      const taken = assigned
        .filter((_, other) => other === i || burnTogether(emitter, emitters[other]))
        .flat();
      const free = indices.find((index) => !taken.includes(index));
      if (free !== undefined) {
        assigned[i].push(free);
      }
    }
  }
  return assigned;
}

/** The mean of one of `runs` runs of an emitter's points, taken in order along X. */
function middleOfRun({ points }: Emitter, run: number, runs: number): number[] {
  const first = Math.floor((run * points.length) / runs);
  const end = Math.ceil(((run + 1) * points.length) / runs);
  const inRun = points.toSorted((a, b) => a[0] - b[0]).slice(first, end);
  return [0, 1, 2].map((axis) => inRun.reduce((sum, point) => sum + point[axis] / inRun.length, 0));
}

export function findFires({ emitters, duration }: Timeline): Fire[] {
  const glowing = emitters.filter(({ light }) => light > 0);
  return shareLights(glowing, assignLights(glowing), duration).map((indices, i) => {
    const emitter = glowing[i];
    const lights = indices.map((index, run) => ({
      index,
      offset: middleOfRun(emitter, run, indices.length),
    }));
    return { emitter, lights, meanGlow: meanGlowOf(emitter), seed: hashText(emitter.name) };
  });
}
