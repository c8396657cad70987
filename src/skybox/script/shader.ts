import { RAD_PER_DEG, wrap } from "../../model/math.js";
import type { Vec3 } from "../../timeline/color.js";
import type { Engine } from "../../timeline/skyboxes.js";
import { QUAKE_FACES, threeFromQuake } from "../faces.js";
import { SKYBOX_LIMITS } from "../limits.js";
import { expand } from "./expand.js";
import { readStage, type SkyStage } from "./stage.js";
import {
  numberOf,
  numbersOf,
  splitShaders,
  type ShaderText,
  type Statement,
} from "./statements.js";

/** A script's `q3map_sun`. */
export interface SkySun {
  /** Scaled to unit length. */
  color: Vec3;
  /** As written, where 100 is a fairly bright day. */
  intensity: number;
  /** Towards the sun, in three.js's axes. */
  direction: Vec3;
  /** The same light as an act's `key` group. */
  key: { azimuth: number; elevation: number; color: Vec3; intensity: number };
}

export interface SkyShader {
  name: string;
  line: number;
  /** The faces' base path as written, or for `skyparmssides` its first image. `null` for none. */
  box: string | null;
  /** What stands between `box` and a face's suffix. */
  separator: "_" | "";
  /** The images of `skyparmssides`, in the order rt, bk, lf, ft, up, dn. */
  sides: string[] | null;
  height: number;
  stages: SkyStage[];
  sun: SkySun | null;
  /** What was skipped, each with its line. */
  warnings: string[];
}

export interface ParseOptions {
  engine?: Engine;
}

const SKY_PARMS = /^skyparms(2|sides)?$/i;
/** What is for the map compiler, the editor, or surfaces that are not sky. */
const IGNORED_PREFIXES = /^(q3map|qer)/i;
const IGNORED_KEYWORDS =
  /^(surfaceparm|cull|sort|no(picmip|mipmaps|compress|filtering)|polygonoffset|tesssize|light1?)$/i;
/** Many real scripts write "full" for a box, and no game has ever had one of that name. */
const NO_BOX = /^(-|full|half|)$/i;
const MOST_WARNINGS = 50;
/** three.js's intensity for a `q3map_sun` of 100. */
const KEY_AT_100 = 3;

export const defaultHeight = (engine?: Engine): number => (engine ? 512 : 2048);

/** A name as it is compared: case and the kind of slash do not count. */
export const nameKey = (name: string): string => name.toLowerCase().replaceAll("\\", "/");

/** Quake's azimuth runs anticlockwise from its +X, which is east. */
function bearingOf(azimuthDeg: number, elevationDeg: number) {
  const elevationRad = elevationDeg * RAD_PER_DEG;
  // An elevation past 90 leans over to the opposite bearing.
  const leansOver = Math.cos(elevationRad) < -1e-9;
  const foldedDeg = Math.asin(Math.sin(elevationRad)) / RAD_PER_DEG;
  return {
    azimuth: wrap(90 - azimuthDeg + (leansOver ? 180 : 0), 360),
    elevation: Math.abs(elevationDeg) <= 90 ? elevationDeg : foldedDeg,
  };
}

function sunOf(words: readonly string[]): SkySun {
  const [red, green, blue, intensity] = numbersOf(words, 4).map((value) => Math.max(0, value));
  const azimuthDeg = numberOf(words[4]);
  const elevationDeg = numberOf(words[5]);
  const length = Math.hypot(red, green, blue) || 1;
  const color: Vec3 = [red / length, green / length, blue / length];
  const azimuth = azimuthDeg * RAD_PER_DEG;
  const elevation = elevationDeg * RAD_PER_DEG;
  const direction = threeFromQuake([
    Math.cos(azimuth) * Math.cos(elevation),
    Math.sin(azimuth) * Math.cos(elevation),
    Math.sin(elevation),
  ]);
  const brightest = Math.max(...color);
  const key = {
    ...bearingOf(azimuthDeg, elevationDeg),
    color: color.map((part) => part / (brightest || 1)) as Vec3,
    intensity: (KEY_AT_100 * brightest * intensity) / 100,
  };
  return { color, intensity, direction, key };
}

/** A side may name another in place of an image. Sides that name each other have none. */
function imageOfSide(words: readonly string[], first: number): string | undefined {
  let side = first;
  for (let hops = 0; hops < QUAKE_FACES.length; hops++) {
    const other = QUAKE_FACES.findIndex((face) => face === words[side]?.toLowerCase());
    if (other < 0) {
      return words[side];
    }
    side = other;
  }
  return undefined;
}

function sidesOf(words: readonly string[]): string[] | null {
  const sides = QUAKE_FACES.map((_, side) => imageOfSide(words, side));
  return sides.every((side) => side && side !== "-") ? (sides as string[]) : null;
}

/** A shader read as a sky. `isSky` says whether it claims to be one, with `skyparms` or its kin. */
export function readShader(
  text: ShaderText,
  find: (name: string) => ShaderText | undefined,
  engine?: Engine,
): { sky: SkyShader; isSky: boolean } {
  const sky: SkyShader = {
    name: text.name,
    line: text.line,
    box: null,
    separator: "_",
    sides: null,
    height: defaultHeight(engine),
    stages: [],
    sun: null,
    warnings: [],
  };
  let isSky = false;
  let depth = 0;
  let stage: Statement[] = [];

  function warn(line: number, message: string): void {
    if (sky.warnings.length < MOST_WARNINGS) {
      sky.warnings.push(`line ${line}: ${message}`);
    }
  }

  function readParms({ words: [keyword, ...words], line }: Statement): void {
    const hasSides = /sides$/i.test(keyword);
    const height = numberOf(words[hasSides ? QUAKE_FACES.length : 1]);
    isSky = true;
    if (hasSides) {
      sky.sides = sidesOf(words);
      sky.box = sky.sides?.[0] ?? null;
    } else {
      sky.sides = null;
      sky.box = NO_BOX.test(words[0] ?? "") ? null : words[0];
    }
    sky.separator = keyword.endsWith("2") ? "" : "_";
    sky.height = height > 0 ? height : defaultHeight(engine);
    if (hasSides && !sky.sides) {
      warn(line, "A side of skyparmssides leads to no image, so there is no box.");
    }
  }

  function endStage(line: number): void {
    const read = readStage(stage, line, warn);
    if (read && sky.stages.length === SKYBOX_LIMITS.stages) {
      warn(line, `Only the first ${SKYBOX_LIMITS.stages} stages are drawn.`);
    } else if (read) {
      sky.stages.push(read);
    }
  }

  for (const statement of expand(text, find, warn)) {
    const { words, line } = statement;
    if (words[0] === "{") {
      depth++;
      if (depth === 1) {
        stage = [];
      }
      if (depth === 2) {
        warn(line, "Braces inside a stage are skipped.");
      }
    } else if (words[0] === "}") {
      if (depth === 1) {
        endStage(line);
      }
      depth = Math.max(0, depth - 1);
    } else if (depth === 1) {
      stage.push(statement);
    } else if (depth > 1) {
      continue;
    } else if (SKY_PARMS.test(words[0])) {
      readParms(statement);
    } else if (/^q3map_sun(ext)?$/i.test(words[0])) {
      sky.sun = sunOf(words.slice(1));
    } else if (!IGNORED_PREFIXES.test(words[0]) && !IGNORED_KEYWORDS.test(words[0])) {
      warn(line, `"${words.join(" ")}" is skipped.`);
    }
  }
  if (!text.isClosed) {
    warn(text.line, "A closing brace is missing, so this shader runs to the end of its file.");
  }
  return { sky, isSky };
}

/**
 * Whether a shader could turn out to be a sky, which is far quicker to learn than whether it is.
 */
export const maySetSky = ({ body }: ShaderText): boolean =>
  body.some(({ words }) => SKY_PARMS.test(words[0]) || /^template$/i.test(words[0]));

/**
 * Every sky of a Quake 3 or Warfork shader script, in file order. It never throws: what it cannot
 * take is in each sky's `warnings`.
 */
export function parseSkyShaders(text: string, { engine }: ParseOptions = {}): SkyShader[] {
  const shaders = splitShaders(text);
  const byName = new Map(shaders.map((shader) => [nameKey(shader.name), shader]));
  return shaders.filter(maySetSky).flatMap((shader) => {
    const { sky, isSky } = readShader(shader, (name) => byName.get(nameKey(name)), engine);
    return isSky ? [sky] : [];
  });
}
