import type { Vec3 } from "../../timeline/color.js";
import { SKYBOX_LIMITS } from "../limits.js";
import { numberOf, numbersOf, type Statement } from "./statements.js";

const WAVE_FORMS = ["sin", "square", "triangle", "sawtooth", "inversesawtooth", "noise"] as const;
export const BLENDS = ["replace", "add", "filter", "blend"] as const;
export const ALPHA_TESTS = ["none", "gt0", "lt128", "ge128"] as const;

export interface Wave {
  form: (typeof WAVE_FORMS)[number];
  base: number;
  amplitude: number;
  phase: number;
  frequency: number;
}

export type TcMod =
  | { type: "scale" | "scroll" | "rotate" | "transform"; values: number[] }
  | { type: "stretch" | "turb"; wave: Wave };

/** One cloud layer, as a script writes it. */
export interface SkyStage {
  /** One image, or an animation's frames. `$whiteimage` is white. */
  images: string[];
  /** The animation's frames a second. */
  fps: number;
  clamp: boolean;
  blend: (typeof BLENDS)[number];
  rgbGen: Vec3 | Wave;
  alphaGen: number | Wave;
  alphaFunc: (typeof ALPHA_TESTS)[number];
  tcMods: TcMod[];
}

const BLEND_SPELLINGS = new Map<string, SkyStage["blend"]>([
  ["add", "add"],
  ["one one", "add"],
  ["one zero", "replace"],
  ["filter", "filter"],
  ["dst_color zero", "filter"],
  ["zero src_color", "filter"],
  ["blend", "blend"],
  ["src_alpha one_minus_src_alpha", "blend"],
]);
const TC_MOD_LENGTHS = new Map(Object.entries({ scale: 2, scroll: 2, rotate: 1, transform: 6 }));
/** What changes nothing on a sky. */
const IGNORED = [
  /^(depthwrite|depthfunc|detail)( |$)/,
  /^(rgb|alpha)gen (identity|identitylighting|vertex|exactvertex)( |$)/,
  /^tcgen (base|texture)( |$)/,
];

const isIgnored = (statement: string): boolean => IGNORED.some((form) => form.test(statement));

function waveOf([form = "", ...words]: readonly string[]): Wave {
  const [base, amplitude, phase, frequency] = numbersOf(words, 4);
  return {
    form: WAVE_FORMS.find((each) => each === form) ?? "sin",
    base,
    amplitude,
    phase,
    frequency,
  };
}

function tcModOf([type = "", ...words]: readonly string[]): TcMod | undefined {
  if (type === "stretch") {
    return { type, wave: waveOf(words) };
  }
  if (type === "turb") {
    return { type, wave: waveOf(words[0] === "sin" ? words : ["sin", ...words]) };
  }
  const length = TC_MOD_LENGTHS.get(type);
  return length === undefined
    ? undefined
    : { type: type as "scale", values: numbersOf(words, length) };
}

/** Lays one statement on a stage. Gives a warning if it is not taken as written. */
function applyStatement(stage: SkyStage, written: readonly string[]): string | undefined {
  const text = written.join(" ");
  const [keyword, ...words] = text.toLowerCase().replace(/[()]/g, " ").trim().split(/\s+/);
  const isConstant = words[0] === "const" || words[0] === "constant";
  const tcMod = keyword === "tcmod" ? tcModOf(words) : undefined;
  const alphaTest =
    keyword === "alphafunc" ? ALPHA_TESTS.find((each) => each === words[0]) : undefined;
  if (keyword === "map" || keyword === "clampmap") {
    stage.images = written.slice(1, 2);
    stage.clamp = keyword === "clampmap";
  } else if (keyword === "animmap") {
    const frames = written.slice(2);
    stage.fps = numberOf(words[0]);
    stage.images = frames.slice(0, SKYBOX_LIMITS.frames);
    if (frames.length > SKYBOX_LIMITS.frames) {
      return `Only the first ${SKYBOX_LIMITS.frames} frames of an animation are shown.`;
    }
  } else if (keyword === "blendfunc") {
    const blend = BLEND_SPELLINGS.get(words.slice(0, 2).join(" ").replaceAll("gl_", ""));
    stage.blend = blend ?? "add";
    if (!blend) {
      return `"${text}" is drawn as "add".`;
    }
  } else if (keyword === "rgbgen" && isConstant) {
    stage.rgbGen = numbersOf(words.slice(1), 3) as Vec3;
  } else if (keyword === "alphagen" && isConstant) {
    stage.alphaGen = numberOf(words[1]);
  } else if (keyword === "rgbgen" && words[0] === "wave") {
    stage.rgbGen = waveOf(words.slice(1));
  } else if (keyword === "alphagen" && words[0] === "wave") {
    stage.alphaGen = waveOf(words.slice(1));
  } else if (alphaTest) {
    stage.alphaFunc = alphaTest;
  } else if (tcMod && stage.tcMods.length < SKYBOX_LIMITS.tcMods) {
    stage.tcMods.push(tcMod);
  } else if (!isIgnored([keyword, ...words].join(" "))) {
    return `"${text}" is skipped.`;
  }
  return undefined;
}

/**
 * A stage from what stands between its braces. One with no image that a sky can show is skipped.
 */
export function readStage(
  statements: readonly Statement[],
  line: number,
  warn: (line: number, message: string) => void,
): SkyStage | undefined {
  const stage: SkyStage = {
    images: [],
    fps: 0,
    clamp: false,
    blend: "replace",
    rgbGen: [1, 1, 1],
    alphaGen: 1,
    alphaFunc: "none",
    tcMods: [],
  };
  for (const statement of statements) {
    const warning = applyStatement(stage, statement.words);
    if (warning) {
      warn(statement.line, warning);
    }
  }
  if (stage.images.length > 0) {
    return stage;
  }
  warn(line, "A stage with no image is skipped.");
  return undefined;
}
