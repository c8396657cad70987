import * as z from "zod/mini";
import type { Compiler } from "./compiler.js";
import { messageOf, TimelineError, type Path } from "./errors.js";
import { doc, fields, object } from "./shape.js";
import type { TimelineSource } from "./source.js";
import { fraction, number, tint } from "./spec.js";
import type { Track } from "./track.js";

export const MOST_CELL_OBJECTS = 256;

const BODIES = ["disc", "sphere", "band"] as const;

const CHANNELS = {
  opacity: fraction("0 hides it.", 1),
  luminosity: number(
    "How much it shines by itself. Under 1, a band or a mesh takes the rest from the key and the sky.",
    1,
    0,
    10_000,
  ),
  maxBrightness: number("The brightest that any part of it gets.", 10_000, 0, 10_000),
  color: tint("Tints it.", [1, 1, 1]),
  radius: number("A disc's or a sphere's angular radius, in degrees.", 1, 0.01, 60),
  phase: number("A sphere's phase: 0 is new and 0.5 full. Follows its angle from the sun proxy."),
};

const between = (
  text: string,
  least: number,
  most: number,
): z.ZodMiniOptional<z.ZodMiniNumber<number>> =>
  z.optional(doc(text, z.number().check(z.gte(least), z.lte(most))));
const flag = (text: string): z.ZodMiniOptional<z.ZodMiniBoolean<boolean>> =>
  z.optional(doc(text, z.boolean()));

export const cellObjectSchema = object({
  body: z.optional(
    doc(
      "A built-in body. With neither this nor `model`, the scene gives the mesh.",
      z.enum(BODIES),
    ),
  ),
  model: z.optional(
    doc(
      "A glTF or GLB file, relative to the timeline. It keeps its authored place and size.",
      z.string(),
    ),
  ),
  up: z.optional(doc(`The mesh's own up axis. Default: "y".`, z.enum(["y", "z"]))),
  texture: z.optional(
    doc(
      "A body's picture, relative to the timeline. " +
        "Without one a sphere has craters, and a band thin cloud.",
      z.string(),
    ),
  ),
  scroll: z.optional(
    doc("The texture's velocity, in repeats a second.", z.tuple([z.number(), z.number()])),
  ),
  azimuth: between(
    `Where a body stands at angle 0. Default: 90 for the axis "north", otherwise 0.`,
    -360,
    360,
  ),
  elevation: between("The same; for a band, its middle. Default: 0, or 15 for a band.", -90, 90),
  distance: between(
    "Metres to a body. Nearer things hide farther ones. Default: 9000, or 8000 for a band.",
    1,
    1e9,
  ),
  height: between("Degrees from a band's foot to its top. Default: 20.", 0.1, 180),
  repeat: between("How many times a band's picture goes round. Default: 3.", 1, 1000),
  begin: between("The day fraction at which its window opens. Default: 0.", 0, 1),
  end: between(
    "The day fraction at which it closes. Equal to `begin`, it never does. Default: 0.",
    0,
    1,
  ),
  beginAngle: between("Degrees that it has turned at `begin`. Default: 0.", -1e6, 1e6),
  endAngle: between("Degrees that it has turned at `end`. Default: `beginAngle`.", -1e6, 1e6),
  axis: z.optional(
    doc(
      `About "up" the angle is a clockwise heading. About "north" the east rises. Default: "up".`,
      z.enum(["up", "north"]),
    ),
  ),
  peak: between(
    `Degrees by which it arches in mid-window, about the axis "up". Default: 0.`,
    -90,
    90,
  ),
  fog: flag("Whether the air dims it. Default: false."),
  horizon: flag("Whether the horizon cuts it. Default: true for a disc or a sphere."),
  reflected: flag(
    "Whether the environment holds it. Default: true but for a disc, whose highlight the key gives.",
  ),
  ...fields(CHANNELS),
});

export type CellObjectInput = z.input<typeof cellObjectSchema>;
type Settings = Omit<CellObjectInput, keyof typeof CHANNELS>;

export interface CellObject extends Readonly<
  Required<Omit<Settings, "body" | "model" | "texture">> & Settings
> {
  readonly name: string;
  readonly tracks: Readonly<Record<Exclude<keyof typeof CHANNELS, "phase">, Track>> & {
    readonly phase?: Track;
  };
}

/** The fields that mean something only to some bodies. */
const BODIES_BY_FIELD: Partial<Record<keyof CellObjectInput, readonly string[]>> = {
  texture: BODIES,
  azimuth: BODIES,
  elevation: BODIES,
  distance: BODIES,
  radius: ["disc", "sphere"],
  phase: ["sphere"],
  height: ["band"],
  repeat: ["band"],
  up: ["mesh"],
  model: ["mesh"],
};

export function compileCellObject(
  compiler: Compiler,
  name: string,
  written: CellObjectInput,
  path: Path,
): CellObject {
  const { body, model, texture, axis = "up", beginAngle = 0 } = written;
  const kind = body ?? "mesh";
  for (const [field, kinds] of Object.entries(BODIES_BY_FIELD)) {
    if (written[field as keyof CellObjectInput] !== undefined && !kinds.includes(kind)) {
      compiler.problem(
        [...path, field],
        `"${field}" is for a ${kinds.join(" or a ")}, and this is a ${kind}.`,
      );
    }
  }
  if (written.peak && axis !== "up") {
    compiler.problem([...path, "peak"], `An arch needs the axis "up".`);
  }
  const tracks = Object.entries(CHANNELS).map(([field, spec]) => {
    const channel = written[field as keyof typeof CHANNELS];
    return [field, compiler.track(spec, channel, [...path, field], { canKeyByDay: true })];
  });
  // The schema above gives these defaults in words.
  return {
    name,
    body,
    model,
    texture,
    scroll: written.scroll ?? [0, 0],
    repeat: written.repeat ?? 3,
    up: written.up ?? "y",
    azimuth: written.azimuth ?? (axis === "north" ? 90 : 0),
    elevation: written.elevation ?? (body === "band" ? 15 : 0),
    distance: written.distance ?? (body === "band" ? 8000 : 9000),
    height: written.height ?? 20,
    begin: written.begin ?? 0,
    end: written.end ?? 0,
    beginAngle,
    endAngle: written.endAngle ?? beginAngle,
    axis,
    peak: written.peak ?? 0,
    fog: written.fog ?? false,
    horizon: written.horizon ?? (body === "disc" || body === "sphere"),
    reflected: written.reflected ?? body !== "disc",
    tracks: Object.fromEntries(tracks) as CellObject["tracks"],
  };
}

export function compileCell(
  compiler: Compiler,
  written: Record<string, CellObjectInput> = {},
): CellObject[] {
  const entries = Object.entries(written);
  if (entries.length > MOST_CELL_OBJECTS) {
    compiler.problem(
      ["cell"],
      `The cell has ${entries.length} objects, and the most is ${MOST_CELL_OBJECTS}.`,
    );
    return [];
  }
  if ("moon" in written) {
    compiler.problem(
      ["cell", "moon"],
      `"moon" names the sky's own moon, which an act places with "sky.moon". Choose another name.`,
    );
  }
  return entries.map(([name, input]) => compileCellObject(compiler, name, input, ["cell", name]));
}

/** The error for an object's file, at the line that names it. */
export const cellFileError = (
  timeline: TimelineSource,
  name: string,
  field: "model" | "texture",
  written: string,
  cause: unknown,
): TimelineError =>
  new TimelineError([
    {
      ...timeline.locate(["cell", name, field]),
      message: `The ${field} "${written}" cannot be read: ${messageOf(cause)}.`,
    },
  ]);
