import { RAD_PER_DEG, wrap } from "../../model/math.js";
import type { Vec3 } from "../../timeline/color.js";
import type { Engine } from "../../timeline/skyboxes.js";
import { QUAKE_FACES, threeFromQuake } from "../faces.js";
import { SKYBOX_LIMITS } from "../limits.js";
import { expand } from "./expand.js";
import { readStage, type SkyStage } from "./stage.js";
import { numberOf, splitShaders, type ShaderText, type Statement } from "./statements.js";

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
const IDLE =
  /^(q3map|qer|surfaceparm$|cull$|sort$|nopicmip$|nomipmaps$|nocompress$|nofiltering$|polygonoffset$|tesssize$|light1?$)/i;
const MOST_WARNINGS = 50;
/** three.js's intensity for a `q3map_sun` of 100. */
const KEY_AT_100 = 3;

export const defaultHeight = (engine?: Engine): number => (engine ? 512 : 2048);

/** Names ignore case and the lean of their slashes. */
export const keyOf = (name: string): string => name.toLowerCase().replaceAll("\\", "/");

function sunOf(words: readonly string[]): SkySun {
  const [red, green, blue, intensity, azimuth, elevation] = Array.from({ length: 6 }, (_, i) =>
    i < 4 ? Math.max(0, numberOf(words[i])) : numberOf(words[i]),
  );
  const color = [red, green, blue].map(
    (part) => part / (Math.hypot(red, green, blue) || 1),
  ) as Vec3;
  const [round, up] = [azimuth * RAD_PER_DEG, elevation * RAD_PER_DEG];
  const brightest = Math.max(...color);
  // An elevation past 90 leans over to the opposite bearing.
  const bearing = {
    azimuth: wrap(90 - azimuth + (Math.cos(up) < -1e-9 ? 180 : 0), 360),
    elevation: Math.abs(elevation) <= 90 ? elevation : Math.asin(Math.sin(up)) / RAD_PER_DEG,
  };
  const key = {
    ...bearing,
    color: color.map((part) => part / (brightest || 1)) as Vec3,
    intensity: (KEY_AT_100 * brightest * intensity) / 100,
  };
  return {
    color,
    intensity,
    direction: threeFromQuake([
      Math.cos(round) * Math.cos(up),
      Math.sin(round) * Math.cos(up),
      Math.sin(up),
    ]),
    key,
  };
}

/** Follows each "same as that side" to an image. */
function sidesOf(words: readonly string[]): string[] | null {
  const sides = QUAKE_FACES.map((_, side) => {
    for (let hops = 0; hops < 6; hops++) {
      const other = QUAKE_FACES.findIndex((face) => face === words[side]?.toLowerCase());
      if (other < 0) {
        return words[side];
      }
      side = other;
    }
    return undefined;
  });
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
    const height = numberOf(words[hasSides ? 6 : 1]);
    isSky = true;
    sky.sides = hasSides ? sidesOf(words) : null;
    // Many real scripts write "full", which no game has ever had a box for.
    sky.box = hasSides
      ? (sky.sides?.[0] ?? null)
      : /^(-|full|half|)$/i.test(words[0] ?? "")
        ? null
        : words[0];
    sky.separator = keyword.endsWith("2") ? "" : "_";
    sky.height = height > 0 ? height : defaultHeight(engine);
    if (hasSides && !sky.sides) {
      warn(line, "A side of skyparmssides leads to no image, so there is no box.");
    }
  }

  for (const statement of expand(text, find, warn)) {
    const { words, line } = statement;
    if (words[0] === "{") {
      if (++depth === 1) {
        stage = [];
      }
      if (depth === 2) {
        warn(line, "Braces inside a stage are skipped.");
      }
    } else if (words[0] === "}") {
      const read = depth === 1 ? readStage(stage, line, warn) : undefined;
      if (read && sky.stages.length === SKYBOX_LIMITS.stages) {
        warn(line, `Only the first ${SKYBOX_LIMITS.stages} stages are drawn.`);
      } else if (read) {
        sky.stages.push(read);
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
    } else if (!IDLE.test(words[0])) {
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
  const byName = new Map(shaders.map((shader) => [keyOf(shader.name), shader]));
  return shaders.filter(maySetSky).flatMap((shader) => {
    const { sky, isSky } = readShader(shader, (name) => byName.get(keyOf(name)), engine);
    return isSky ? [sky] : [];
  });
}
