// How a cloud layer's `tcMod`s move its texture coordinates, s and t.
//
// Any chain of them makes each a weighted sum of seven things: the dome's s and t, 1, and the sines
// and cosines of turb's two angles. The weights are two rows, of two vec4 each.
import { noise } from "../model/hash.js";
import { RAD_PER_DEG, wrap } from "../model/math.js";
import type { Engine } from "../timeline/skyboxes.js";
import type { SkyStage, TcMod, Wave } from "./script/stage.js";

const TURN_RAD = 2 * Math.PI;

/** Where each row begins, and where each weight lies in a row. */
const ROW_LENGTH = 8;
const S_ROW = 0;
const T_ROW = ROW_LENGTH;
const WEIGHT = {
  s: 0,
  t: 1,
  constant: 2,
  firstSine: 4,
  firstCosine: 5,
  secondSine: 6,
  secondCosine: 7,
};
export const MOTION_LENGTH = 2 * ROW_LENGTH;

const weights = new Float64Array(MOTION_LENGTH);

/** A wave's shape, before its base and amplitude. */
function waveShape(form: Wave["form"], cycles: number): number {
  const x = wrap(cycles, 1);
  switch (form) {
    case "noise":
      return noise(0, cycles);
    case "square":
      return x < 0.5 ? 1 : -1;
    case "triangle":
      return 1 - 4 * Math.abs(wrap(x + 0.25, 1) - 0.5);
    case "sawtooth":
      return x;
    case "inversesawtooth":
      return 1 - x;
    default:
      return Math.sin(TURN_RAD * x);
  }
}

export function waveAt({ form, base, amplitude, phase, frequency }: Wave, seconds: number): number {
  return base + amplitude * waveShape(form, phase + seconds * frequency);
}

/** (s, t) becomes (a s + c t + e, b s + d t + f). */
function transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
  for (let i = 0; i < ROW_LENGTH; i++) {
    const s = weights[S_ROW + i];
    const t = weights[T_ROW + i];
    weights[S_ROW + i] = a * s + c * t;
    weights[T_ROW + i] = b * s + d * t;
  }
  weights[S_ROW + WEIGHT.constant] += e;
  weights[T_ROW + WEIGHT.constant] += f;
}

function transformAboutMiddle(a: number, b: number, c: number, d: number): void {
  transform(a, b, c, d, (1 - a - c) / 2, (1 - b - d) / 2);
}

/** Warfork's scale leaves an earlier scroll as it was. */
function scaleKeepingScroll(s: number, t: number): void {
  const scrollS = weights[S_ROW + WEIGHT.constant];
  const scrollT = weights[T_ROW + WEIGHT.constant];
  transform(s, 0, 0, t, scrollS * (1 - s), scrollT * (1 - t));
}

function applyTurb(
  { base, amplitude, phase, frequency }: Wave,
  seconds: number,
  isWarfork: boolean,
): void {
  const angle = TURN_RAD * wrap(phase + seconds * frequency, 1);
  const sine = amplitude * Math.sin(angle);
  const cosine = amplitude * Math.cos(angle);
  if (isWarfork) {
    scaleKeepingScroll(1 + (base + sine) / 4, 1 + (base + cosine) / 4);
    return;
  }
  // sin(a + b) is sin a cos b + cos a sin b.
  weights[S_ROW + WEIGHT.firstSine] += cosine;
  weights[S_ROW + WEIGHT.firstCosine] += sine;
  weights[T_ROW + WEIGHT.secondSine] += cosine;
  weights[T_ROW + WEIGHT.secondCosine] += sine;
}

function apply(mod: TcMod, seconds: number, isWarfork: boolean): void {
  if ("wave" in mod) {
    if (mod.type === "turb") {
      return applyTurb(mod.wave, seconds, isWarfork);
    }
    const factor = 1 / (waveAt(mod.wave, seconds) || 1);
    return transformAboutMiddle(factor, 0, 0, factor);
  }
  const v = mod.values;
  switch (mod.type) {
    case "scroll":
      return transform(1, 0, 0, 1, wrap(v[0] * seconds, 1), wrap(v[1] * seconds, 1));
    case "rotate": {
      const angle = wrap(-v[0] * seconds, 360) * RAD_PER_DEG;
      return transformAboutMiddle(
        Math.cos(angle),
        Math.sin(angle),
        -Math.sin(angle),
        Math.cos(angle),
      );
    }
    case "scale":
      if (isWarfork) {
        return scaleKeepingScroll(v[0], v[1]);
      }
      return transform(v[0], 0, 0, v[1], 0, 0);
    default:
      // Warfork reads the same six numbers in another order.
      if (isWarfork) {
        return transform(v[0], v[2], v[3], v[1], wrap(v[4], 1), wrap(v[5], 1));
      }
      return transform(v[0], v[1], v[2], v[3], v[4], v[5]);
  }
}

/** Writes a stage's two rows at a film second. */
export function writeMotion(
  { tcMods }: SkyStage,
  seconds: number,
  engine: Engine | undefined,
  out: Float32Array,
): void {
  weights.fill(0);
  weights[S_ROW + WEIGHT.s] = 1;
  weights[T_ROW + WEIGHT.t] = 1;
  for (let i = 0; i < tcMods.length; i++) {
    apply(tcMods[i], seconds, engine === "warfork");
  }
  out.set(weights);
}
