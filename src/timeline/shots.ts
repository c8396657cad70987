import * as z from "zod/mini";
import type { Compiler } from "./compiler.js";
import { doc, fields, object, time } from "./shape.js";
import { number, vector } from "./spec.js";
import type { Track } from "./track.js";

const SHOT_CHANNELS = {
  position: vector("Metres.", [0, 1.7, 8]),
  azimuth: number("The bearing of the view, in degrees clockwise from north.", 0),
  elevation: number("Degrees above the horizon.", 8, -90, 90),
  lookAt: vector("A point to look at, in place of a bearing."),
  roll: number("Degrees; the camera leans to its right.", 0),
  fov: number("The vertical field of view, in degrees.", 45, 0.1, 170),
  focalLength: number("Millimetres on a gate 24 mm high, in place of `fov`.", undefined, 1, 10_000),
  shake: number("Degrees by which the camera trembles.", 0, 0, 45),
};

export const shotSchema = object({
  name: z.optional(doc(`Default: "shot 1", "shot 2" and so on.`, z.string())),
  start: time("When the shot begins. It runs until the next."),
  ...fields(SHOT_CHANNELS),
});

export type ShotInput = z.input<typeof shotSchema>;

export interface Shot extends Readonly<
  Record<Exclude<keyof typeof SHOT_CHANNELS, "lookAt" | "focalLength">, Track>
> {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly lookAt?: Track;
  readonly focalLength?: Track;
}

/** A shot may write only one of each pair. */
const EXCLUSIVE_PAIRS = [
  ["lookAt", "azimuth"],
  ["lookAt", "elevation"],
  ["focalLength", "fov"],
] as const;

/** The film's shots. One that writes none has a single default shot. */
export function compileShots(compiler: Compiler, shots: readonly ShotInput[] = []): Shot[] {
  const written: readonly ShotInput[] = shots.length > 0 ? shots : [{ name: "default", start: 0 }];
  const starts = written.map((shot, i) => compiler.time(shot.start, ["shots", i, "start"]));
  return written.map((shot, i) => {
    const startPath = ["shots", i, "start"];
    if (i === 0 && Math.abs(starts[0]) > 0) {
      compiler.problem(
        startPath,
        `The first shot starts at ${starts[0]}, which leaves the film's opening with no camera. ` +
          "Start it at 0.",
      );
    }
    if (starts[i] <= starts[i - 1]) {
      compiler.problem(
        startPath,
        `Shots are out of order: this one starts at ${starts[i]}, ` +
          `but the one before starts at ${starts[i - 1]}.`,
      );
    }
    if (starts[i] >= compiler.duration && compiler.duration > 0) {
      compiler.problem(
        startPath,
        `The shot starts at ${starts[i]}, but the film ends at ${compiler.duration}.`,
      );
    }
    for (const [one, other] of EXCLUSIVE_PAIRS) {
      if (shot[one] !== undefined && shot[other] !== undefined) {
        compiler.problem(["shots", i, other], `A shot has "${one}" or "${other}". Write only one.`);
      }
    }
    const tracks = Object.entries(SHOT_CHANNELS).map(([name, spec]) => [
      name,
      compiler.track(spec, shot[name as keyof ShotInput], ["shots", i, name]),
    ]);
    return {
      name: shot.name ?? `shot ${i + 1}`,
      start: starts[i],
      end: starts[i + 1] ?? compiler.duration,
      ...Object.fromEntries(tracks),
    } as Shot;
  });
}
