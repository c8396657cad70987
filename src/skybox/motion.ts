import { noise } from "../model/hash.js";
import { RAD_PER_DEG, wrap } from "../model/math.js";
import type { Engine } from "../timeline/skyboxes.js";
import type { SkyStage, TcMod, Wave } from "./script/stage.js";

const TURN = 2 * Math.PI;

export function waveAt({ form, base, amplitude, phase, frequency }: Wave, seconds: number): number {
  const cycles = phase + seconds * frequency;
  const x = wrap(cycles, 1);
  if (form === "noise") {
    return base + amplitude * noise(0, cycles);
  }
  if (form === "square") {
    return base + (x < 0.5 ? amplitude : -amplitude);
  }
  if (form === "triangle") {
    return base + amplitude * (1 - 4 * Math.abs(wrap(x + 0.25, 1) - 0.5));
  }
  return (
    base +
    amplitude * (form === "sawtooth" ? x : form === "inversesawtooth" ? 1 - x : Math.sin(TURN * x))
  );
}

/**
 * Any chain of tcMods makes s, and t, a weighted sum of seven things: the dome's s and t, 1, and
 * the sine and cosine of turb's two angles. A row holds those weights, in that order, with a gap
 * after the third to fill two vec4.
 */
export const ROW = 8;
const CONSTANT = 2;
const rows = new Float64Array(2 * ROW);

/** (s, t) becomes (a s + c t + e, b s + d t + f). */
function transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
  for (let i = 0; i < ROW; i++) {
    const s = rows[i];
    rows[i] = a * s + c * rows[ROW + i];
    rows[ROW + i] = b * s + d * rows[ROW + i];
  }
  rows[CONSTANT] += e;
  rows[ROW + CONSTANT] += f;
}

const aboutMiddle = (a: number, b: number, c: number, d: number): void =>
  transform(a, b, c, d, (1 - a - c) / 2, (1 - b - d) / 2);

/** Warfork's scale leaves an earlier scroll as it was. */
function scaleInPlace(s: number, t: number): void {
  transform(s, 0, 0, t, rows[CONSTANT] * (1 - s), rows[ROW + CONSTANT] * (1 - t));
}

function applyWave(
  type: "stretch" | "turb",
  wave: Wave,
  seconds: number,
  isWarfork: boolean,
): void {
  const { base, amplitude } = wave;
  const angle = TURN * wrap(wave.phase + seconds * wave.frequency, 1);
  if (type === "stretch") {
    const factor = 1 / (waveAt(wave, seconds) || 1);
    aboutMiddle(factor, 0, 0, factor);
  } else if (isWarfork) {
    scaleInPlace(
      1 + (base + amplitude * Math.sin(angle)) / 4,
      1 + (base + amplitude * Math.cos(angle)) / 4,
    );
  } else {
    for (let row = 0; row < 2; row++) {
      rows[ROW * row + 4 + 2 * row] += amplitude * Math.cos(angle);
      rows[ROW * row + 5 + 2 * row] += amplitude * Math.sin(angle);
    }
  }
}

function apply(mod: TcMod, seconds: number, isWarfork: boolean): void {
  if ("wave" in mod) {
    return applyWave(mod.type, mod.wave, seconds, isWarfork);
  }
  const { type, values: v } = mod;
  const turn = wrap(-v[0] * seconds, 360) * RAD_PER_DEG;
  if (type === "scroll") {
    transform(1, 0, 0, 1, wrap(v[0] * seconds, 1), wrap(v[1] * seconds, 1));
  } else if (type === "rotate") {
    aboutMiddle(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn));
  } else if (type === "scale" && isWarfork) {
    scaleInPlace(v[0], v[1]);
  } else if (type === "scale") {
    transform(v[0], 0, 0, v[1], 0, 0);
  } else if (isWarfork) {
    transform(v[0], v[2], v[3], v[1], wrap(v[4], 1), wrap(v[5], 1));
  } else {
    transform(v[0], v[1], v[2], v[3], v[4], v[5]);
  }
}

/** Writes a stage's two rows at a film second into `out`, from `offset`. */
export function writeMotion(
  { tcMods }: SkyStage,
  seconds: number,
  engine: Engine | undefined,
  out: Float32Array,
  offset: number,
): void {
  rows.fill(0);
  rows[0] = rows[ROW + 1] = 1;
  for (let i = 0; i < tcMods.length; i++) {
    apply(tcMods[i], seconds, engine === "warfork");
  }
  out.set(rows, offset);
}
