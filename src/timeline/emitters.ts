import * as z from "zod/mini";
import type { Compiler } from "./compiler.js";
import { doc, fields, object } from "./shape.js";
import { number } from "./spec.js";
import type { Track } from "./track.js";

const RATE = number("Particles a second.", 0, 0);

export const emitterSchema = object({
  preset: z.optional(doc("A built-in emitter to start from.", z.string())),
  life: z.optional(doc("Seconds.", z.number().check(z.positive()))),
  ...fields({ rate: RATE }),
});

export type EmitterInput = z.input<typeof emitterSchema>;

export interface Emitter {
  readonly name: string;
  readonly rate: Track;
  readonly life: number;
}

export function compileEmitters(compiler: Compiler, written: Record<string, EmitterInput> = {}): Emitter[] {
  return Object.entries(written).map(([name, emitter]) => ({ name, life: emitter.life ?? 1, rate: compiler.track(RATE, emitter.rate, ["emitters", name, "rate"])! }));
}
