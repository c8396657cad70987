import { MAX_SHARE, MAX_TINT, parseColor, type Vec3 } from "./color.js";
import type { Compiler } from "./compiler.js";
import { Emission } from "./emission.js";
import {
  BIRTH_CHANNELS,
  RATE_CHANNEL,
  SETTINGS,
  type EmitterInput,
  type SettingName,
} from "./emitter-schema.js";
import type { Path } from "./errors.js";
import { checkParticleLimit, MOST_EMITTERS } from "./particle-limit.js";
import { PRESETS } from "./presets.js";
import type { Track } from "./track.js";

export type BirthChannel = keyof typeof BIRTH_CHANNELS;

/** An emitter with its preset and every default filled in. */
export interface Emitter
  extends Readonly<Record<BirthChannel, Track>>, Readonly<Record<SettingName, number>> {
  readonly name: string;
  /** What a timeline writes as the emitter's `look`. In the code, a look is an act's. */
  readonly particleType: NonNullable<EmitterInput["look"]>;
  /** Whether it is drawn as a soft body: a puff or a flame. */
  readonly isSoft: boolean;
  readonly shape: NonNullable<EmitterInput["shape"]>;
  readonly ground: NonNullable<EmitterInput["ground"]>;
  readonly behindClouds: boolean;
  readonly lightsSurfaces: boolean;
  readonly rate: Track;
  readonly emission: Emission;
  /** The longest life, in seconds. */
  readonly life: number;
  readonly shortestLife: number;
  readonly points: readonly (readonly number[])[];
  readonly front: { readonly speed: number; readonly crosses: number };
  readonly overLife: Readonly<
    Record<"size" | "opacity" | "glow", readonly number[]> &
      Record<"color" | "glowColor", readonly Vec3[]>
  >;
}

const WHITE: Vec3 = [1, 1, 1];

function compileOverLife(
  compiler: Compiler,
  written: NonNullable<EmitterInput["overLife"]>,
  path: Path,
): Emitter["overLife"] {
  const colors = (name: "color" | "glowColor", max: number): Vec3[] => {
    const list = written[name] ?? [WHITE];
    return list.map(
      (color, i) => compiler.attempt([...path, name, i], () => parseColor(color, max)) ?? WHITE,
    );
  };
  return {
    size: written.size ?? [1],
    opacity: written.opacity ?? [1],
    glow: written.glow ?? [1],
    color: colors("color", MAX_SHARE),
    glowColor: colors("glowColor", MAX_TINT),
  };
}

/** What an emitter writes, laid over its preset. */
function withPreset(own: EmitterInput, preset: EmitterInput): EmitterInput {
  const base = { ...preset };
  // Bursts that are written with no rate are all that is wanted.
  if (own.bursts) {
    base.rate = 0;
  }
  // Points take the place of the preset's shape and sites.
  if (own.points) {
    base.sites = 0;
    base.shape = "point";
  }
  const given = Object.entries(own).filter(([, value]) => value !== undefined && value !== "auto");
  return { ...base, ...Object.fromEntries(given) };
}

function compileEmitter(compiler: Compiler, name: string, own: EmitterInput): Emitter {
  const path = ["emitters", name];
  const preset: EmitterInput = own.preset ? PRESETS[own.preset] : {};
  const written = withPreset(own, preset);

  const [shortestLife, life = shortestLife] = [written.life ?? 2].flat();
  if (shortestLife > life) {
    compiler.problem(
      [...path, "life"],
      `The shortest life comes first. Write [${life}, ${shortestLife}].`,
    );
  }
  const {
    look: particleType = "spark",
    shape = "point",
    ground = "fade",
    behindClouds = false,
    lightsSurfaces = true,
    points = [],
  } = written;
  if (own.front && shape !== "front") {
    compiler.problem(
      [...path, "front"],
      `This emitter's shape is "${shape}", so it has no front. Write "shape": "front".`,
    );
  }
  if (own.points && shape !== "point") {
    compiler.problem([...path, "points"], `An emitter has "points" or a "shape". Write only one.`);
  }

  const rate = compiler.track(RATE_CHANNEL, written.rate, [...path, "rate"])!;
  const bursts = (written.bursts ?? []).map(({ t, count }, i) => ({
    t: compiler.time(t, [...path, "bursts", i, "t"]),
    count,
  }));
  const emission = new Emission(
    rate,
    bursts.filter(({ t, count }) => Number.isFinite(t) && count > 0),
    written.preroll ? -life : 0,
  );
  const { speed = 40, crosses } = { ...preset.front, ...own.front };
  const settings = Object.entries(SETTINGS).map(([setting, { fallback }]) => [
    setting,
    written[setting as SettingName] ?? fallback,
  ]);
  const birthTracks = Object.entries(BIRTH_CHANNELS).map(([channel, spec]) => [
    channel,
    compiler.track(spec, written[channel as BirthChannel], [...path, channel]),
  ]);
  const overLife = { ...preset.overLife, ...own.overLife };
  return {
    ...(Object.fromEntries(settings) as Record<SettingName, number>),
    ...(Object.fromEntries(birthTracks) as Record<BirthChannel, Track>),
    name,
    particleType,
    isSoft: particleType === "puff" || particleType === "flame",
    shape,
    ground,
    behindClouds,
    lightsSurfaces,
    rate,
    emission,
    life,
    shortestLife,
    points,
    front: {
      speed,
      crosses:
        crosses === undefined
          ? compiler.duration
          : compiler.time(crosses, [...path, "front", "crosses"]),
    },
    overLife: compileOverLife(compiler, overLife, [...path, "overLife"]),
  };
}

export function compileEmitters(
  compiler: Compiler,
  written: Record<string, EmitterInput> = {},
): Emitter[] {
  const entries = Object.entries(written);
  if (entries.length > MOST_EMITTERS) {
    compiler.problem(
      ["emitters"],
      `There are ${entries.length} emitters, and the limit is ${MOST_EMITTERS}.`,
    );
    return [];
  }
  const emitters = entries.map(([name, emitter]) => compileEmitter(compiler, name, emitter));
  checkParticleLimit(compiler, emitters);
  return emitters;
}
