import * as z from "zod/mini";
import { doc, fields, object, time } from "./shape.js";
import { fraction, number, share, vector } from "./spec.js";

export const PRESET_NAMES = [
  "ejecta",
  "ignition",
  "embers",
  "smoke",
  "dust",
  "ash",
  "steam",
  "rain",
  "snow",
  "mist",
  "meteors",
] as const;
const PARTICLE_TYPES = ["spark", "streak", "flake", "puff", "flame"] as const;
const SPAWN_SHAPES = ["point", "line", "box", "disc", "dome", "front", "band"] as const;

const MOST_BURSTS = 100_000;
/** The most of any length, speed or acceleration. */
const LARGEST = 1e6;
/** The most values in a list of `overLife`. */
const MOST_STOPS = 32;

export const RATE_CHANNEL = number("Particles a second.", 0, 0, 1e7);

/** What can be keyed, besides the rate. A particle reads each at its birth, and keeps it. */
export const BIRTH_CHANNELS = {
  position: vector("Metres. The middle of the shape's base.", [0, 1, 0]),
  size: number("Metres across.", 0.05, 0, LARGEST),
  velocity: vector("Metres a second.", [0, 0, 0]),
  opacity: fraction("How much a particle hides of what is behind it.", 1),
  color: share("The share of light that it gives back.", [0.8, 0.8, 0.8]),
  glow: number("Its own light, where 1 is near display white.", 0, 0, 10_000),
  extent: {
    ...vector("The shape's width, height and depth, in metres.", [1, 1, 1]),
    min: 0,
    max: LARGEST,
  },
  sites: number(
    "Gathers the births at this many places in the shape, or at the first so many `points`. " +
      "0 is everywhere.",
    0,
    0,
    10_000,
  ),
  spread: number("Metres a second added in a random direction.", 0, 0, LARGEST),
  outward: number("Metres a second away from the middle of the shape.", 0, -LARGEST, LARGEST),
};

function setting(description: string, fallback: number, min: number, max: number) {
  return { description, fallback, min, max };
}

/** The numbers that hold for the whole film. */
export const SETTINGS = {
  scale: setting(
    "Multiplies every length, speed and acceleration, but not `position`, `points` or the wind.",
    1,
    1e-4,
    1e4,
  ),
  azimuth: setting(
    "Turns the shape clockwise, in degrees. A front comes from this bearing.",
    0,
    -360,
    720,
  ),
  siteRadius: setting("Metres round each site within which particles are born.", 0, 0, LARGEST),
  gravity: setting("Metres a second squared, downwards.", 0, -LARGEST, LARGEST),
  buoyancy: setting(
    "Metres a second squared, upwards. It differs from one particle to the next.",
    0,
    -LARGEST,
    LARGEST,
  ),
  drag: setting("Per second: how fast a particle takes up the speed of the air.", 1, 0, 100),
  wind: setting("The share of `air.wind` that it feels.", 1, 0, 100),
  turbulence: setting("Metres by which eddies move it.", 0, 0, LARGEST),
  eddySize: setting("Metres across an eddy.", 4, 1e-3, LARGEST),
  eddyRate: setting("Turns of an eddy a second.", 0.2, 0, 100),
  sizeSpread: setting(
    "How much smaller than `size` a particle may be, as a share of it.",
    0.4,
    0,
    1,
  ),
  aspect: setting("A puff's or a flame's width over its height.", 1, 0.05, 20),
  spin: setting("The most degrees a second by which it turns in the picture.", 0, 0, 1e5),
  tumble: setting("The most degrees a second by which a flake turns over.", 0, 0, 1e5),
  stretch: setting("Seconds of its own path that a spark or a streak covers.", 0, 0, 100),
  twinkle: setting("How much its glow wavers, and differs from the next particle's.", 0, 0, 1),
  billow: setting("A puff's texture: 0 is wisps and 1 is cauliflower.", 0.7, 0, 1),
  churn: setting(
    "How fast the detail in a puff or a flame moves, in its own widths a second.",
    0.1,
    0,
    100,
  ),
  fadeIn: setting("The share of its life over which it appears.", 0.05, 0, 1),
  fadeOut: setting("The share of its life over which it goes.", 0.25, 0, 1),
  air: setting("The share of the distance to it over which the air acts.", 1, 0, 1),
  light: setting(
    "How strongly its glow lights what is near: 1 is in proportion to what is seen.",
    0,
    0,
    1000,
  ),
  order: setting(
    "Higher is drawn later. Puffs and flames cover other looks only where those are below 0.",
    0,
    -100,
    100,
  ),
};

export type SettingName = keyof typeof SETTINGS;

const between = (min: number, max: number): z.ZodMiniNumber<number> =>
  z.number().check(z.gte(min), z.lte(max));
const list = <Item extends z.ZodMiniType>(item: Item, most: number): z.ZodMiniArray<Item> =>
  z.array(item).check(z.minLength(1), z.maxLength(most));
const triple = (): z.ZodMiniArray<z.ZodMiniNumber<number>> =>
  z.array(between(-LARGEST, LARGEST)).check(z.minLength(3), z.maxLength(3));
const seconds = (): z.ZodMiniNumber<number> => between(0.01, 1000);
const oneColor = (): z.ZodMiniType<string | number[], string | number[]> =>
  z.union([z.string(), z.array(z.number())]);
const factors = (text: string) => z.optional(doc(text, list(between(0, 10_000), MOST_STOPS)));

const settings = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, { description, fallback, min, max }]) => [
    name,
    z.optional(doc(`${description} Default: ${fallback}.`, between(min, max))),
  ]),
);

export const emitterSchema = object({
  preset: z.optional(
    doc(
      "A built-in emitter to start from. Whatever else is written overrides it.",
      z.enum(PRESET_NAMES),
    ),
  ),
  look: z.optional(doc(`How a particle is drawn. Default: "spark".`, z.enum(PARTICLE_TYPES))),
  shape: z.optional(doc(`Where particles are born. Default: "point".`, z.enum(SPAWN_SHAPES))),
  life: z.optional(
    doc(
      "Seconds, or [shortest, longest]. Default: 2.",
      z.union([seconds(), z.array(seconds()).check(z.minLength(2), z.maxLength(2))]),
    ),
  ),
  ...fields({ rate: RATE_CHANNEL }),
  bursts: z.optional(
    doc(
      "Particles born all at once.",
      z
        .array(
          object({ t: time("When."), count: doc("How many.", z.int().check(z.nonnegative())) }),
        )
        .check(z.maxLength(MOST_BURSTS)),
    ),
  ),
  preroll: z.optional(
    doc("Whether it was already running before second 0. Default: false.", z.boolean()),
  ),
  ...fields(BIRTH_CHANNELS),
  points: z.optional(
    doc(
      "Places to be born at, in metres from `position`, in place of a shape.",
      list(triple(), 1024),
    ),
  ),
  front: z.optional(
    object({
      speed: z.optional(
        doc("Metres a second at which a front advances. Default: 40.", between(0, LARGEST)),
      ),
      crosses: z.optional(
        time("When its leading edge passes `position`. Default: the film's end."),
      ),
    }),
  ),
  ground: z.optional(
    doc(
      `What a particle does at the ground plane. Default: "fade".`,
      z.enum(["fade", "settle", "pass"]),
    ),
  ),
  lightsSurfaces: z.optional(
    doc(
      "Whether its `light` falls on the host's surfaces as well as on particles. Default: true.",
      z.boolean(),
    ),
  ),
  behindClouds: z.optional(doc("Whether clouds hide it. Default: false.", z.boolean())),
  ...(settings as Record<SettingName, z.ZodMiniOptional<z.ZodMiniNumber<number>>>),
  overLife: z.optional(
    doc(
      "Lists of values, evenly spaced from birth to death.",
      object({
        size: factors("Multiplies `size`."),
        opacity: factors("Multiplies `opacity`."),
        glow: factors("Multiplies `glow`."),
        color: z.optional(doc("Multiplies `color`.", list(oneColor(), MOST_STOPS))),
        glowColor: z.optional(
          doc("The colour of the glow. Default: white.", list(oneColor(), MOST_STOPS)),
        ),
      }),
    ),
  ),
});

export type EmitterInput = z.input<typeof emitterSchema>;
