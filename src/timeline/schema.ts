import * as z from "zod/mini";
import { actSchema } from "./acts.js";
import { cellObjectSchema } from "./cell.js";
import { emitterSchema } from "./emitter-schema.js";
import { GATE_NAMES } from "./gates.js";
import { LIMITS } from "./limits.js";
import { doc, fields, object, time } from "./shape.js";
import { shotSchema } from "./shots.js";
import { skyboxSchema } from "./skyboxes.js";
import { number, type ChannelSpec } from "./spec.js";

export const VERSION = 1;

export const DATE_CHANNEL: ChannelSpec<"date"> = {
  kind: "date",
  doc:
    `The almanac's moment, with its UTC offset: "2026-01-03T12:00:00+01:00". ` +
    "A constant stands still.",
};
export const TRACK_CHANNEL = number("A number that a scene module reads with `Sky.channel`.", 0);

const waiverSchema = object({
  gate: doc("The name of the gate.", z.enum(GATE_NAMES)),
  start: time("The first second that is excused."),
  end: time("The second at which the gate applies again."),
  reason: doc("Why the frame is so on purpose.", z.string().check(z.minLength(1))),
});

export const timelineSchema = object({
  $schema: z.optional(doc("The JSON Schema, for editors.", z.string())),
  version: doc("The format's version.", z.literal(VERSION)),
  fps: doc(
    `Frames a second: a number, or a ratio such as "30000/1001". ` +
      "23.976, 29.97 and 59.94 mean their ratios.",
    z.union([z.number(), z.string()]),
  ),
  duration: time("The film's length."),
  seed: z.optional(doc("Decides the clouds' shapes and every particle. Default: 0.", z.int())),
  cues: z.optional(doc("Named times.", z.record(z.string(), time("A time.")))),
  acts: doc(
    "The acts, in order. The first starts at 0.",
    z.array(actSchema).check(z.minLength(1), z.maxLength(LIMITS.acts)),
  ),
  emitters: z.optional(doc("Particle emitters, by name.", z.record(z.string(), emitterSchema))),
  cell: z.optional(
    doc("The objects of the sky cell, by name.", z.record(z.string(), cellObjectSchema)),
  ),
  skyboxes: z.optional(
    doc("Skyboxes that an act can show, by name.", z.record(z.string(), skyboxSchema)),
  ),
  shots: z.optional(doc("The camera, in order.", z.array(shotSchema))),
  tracks: z.optional(
    doc(
      "Channels of your own, by name.",
      z.record(z.string(), fields({ track: TRACK_CHANNEL }).track),
    ),
  ),
  scene: z.optional(
    doc("A JS or TS module that builds the set, relative to the timeline.", z.string()),
  ),
  audio: z.optional(
    doc("A sound file that starts at second 0, relative to the timeline.", z.string()),
  ),
  place: z.optional(
    object({
      latitude: doc("Degrees north.", z.number().check(z.gte(-90), z.lte(90))),
      longitude: doc("Degrees east.", z.number().check(z.gte(-180), z.lte(360))),
    }),
  ),
  ...fields({ date: DATE_CHANNEL }),
  waivers: z.optional(doc("Gates of `check` that a span is excused from.", z.array(waiverSchema))),
});

/** A timeline as it is written. */
export type TimelineInput = z.input<typeof timelineSchema>;

/** Gives a timeline written in TypeScript its type. Pass the result to `parseTimeline`. */
export const defineTimeline = (timeline: TimelineInput): TimelineInput => timeline;
