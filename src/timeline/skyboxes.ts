import * as z from "zod/mini";
import type { Act } from "./acts.js";
import type { Compiler } from "./compiler.js";
import { suggest } from "./errors.js";
import { doc, fields, object } from "./shape.js";
import { number } from "./spec.js";
import type { Track } from "./track.js";

export const ENGINES = ["quake3", "warfork"] as const;
export type Engine = (typeof ENGINES)[number];

const MOST_SKYBOXES = 64;

const CHANNELS = {
  intensity: number("Scales its light.", 1, 0, 10_000),
  rotation: number("Degrees by which it is turned clockwise.", 0),
};

const path = z.string().check(z.minLength(1));

export const skyboxSchema = object({
  source: doc(
    "A face, a panorama, a script, a map, a folder or a PK3, " +
      "relative to the timeline; or a list to mount together.",
    z.union([path, z.array(path).check(z.minLength(1))]),
  ),
  sky: z.optional(
    doc(
      "Which sky: a shader's name, a box's base path or a map's name. Default: the only one there is.",
      z.string(),
    ),
  ),
  engine: z.optional(doc("The engine whose habits to follow.", z.enum(ENGINES))),
  layer: z.optional(
    doc("Confines it to cameras with this layer.", z.int().check(z.gte(0), z.lte(31))),
  ),
  ...fields(CHANNELS),
});

export type SkyboxInput = z.input<typeof skyboxSchema>;

export interface Skybox extends Readonly<
  Pick<SkyboxInput, "sky" | "engine" | "layer"> & Record<keyof typeof CHANNELS, Track>
> {
  readonly name: string;
  readonly sources: readonly string[];
}

export function compileSkyboxes(
  compiler: Compiler,
  acts: readonly Act[],
  written: Record<string, SkyboxInput> = {},
): Skybox[] {
  const names = Object.keys(written);
  if (names.length > MOST_SKYBOXES) {
    compiler.problem(
      ["skyboxes"],
      `There are ${names.length} skyboxes, and the most is ${MOST_SKYBOXES}.`,
    );
    return [];
  }
  for (const name of names) {
    if (name === "none" || name === "auto") {
      compiler.problem(["skyboxes", name], `"${name}" means no skybox. Choose another name.`);
    }
  }
  acts.forEach(({ labels }, i) => {
    const name = labels["sky.skybox.name"]!;
    const isCarriedIn = name === acts[i - 1]?.labels["sky.skybox.name"];
    if (name === "none" || names.includes(name) || isCarriedIn) {
      return;
    }
    const advice =
      names.length > 0
        ? suggest(name, ["none", ...names])
        : `Name it at the top of the timeline: "skyboxes": { "day": { "source": "env/day_rt.jpg" } }.`;
    compiler.problem(["acts", i, "sky", "skybox", "name"], `Unknown skybox "${name}". ${advice}`);
  });
  return Object.entries(written).map(([name, input]) => {
    const track = (field: keyof typeof CHANNELS): Track =>
      compiler.track(CHANNELS[field], input[field], ["skyboxes", name, field])!;
    return {
      name,
      sources: [input.source].flat(),
      sky: input.sky,
      engine: input.engine,
      layer: input.layer,
      intensity: track("intensity"),
      rotation: track("rotation"),
    };
  });
}
