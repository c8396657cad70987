import type { Rate } from "../time/rate.js";
import type { Act } from "./acts.js";
import type { CellObject } from "./cell.js";
import type { Emitter } from "./emitters.js";
import type { Shot } from "./shots.js";
import type { Skybox } from "./skyboxes.js";
import type { TimelineSource } from "./source.js";
import type { TimeInput } from "./spec.js";
import type { Track } from "./track.js";

export interface Waiver {
  readonly gate: string;
  readonly start: number;
  readonly end: number;
  readonly reason: string;
}

/** A checked timeline, with every time in seconds. */
export interface Timeline extends TimelineSource {
  readonly version: number;
  readonly fps: Rate;
  readonly duration: number;
  readonly frameCount: number;
  readonly seed: number;
  readonly cues: Readonly<Record<string, number>>;
  readonly acts: readonly Act[];
  /** Never empty: a timeline that writes no shots has the default one. */
  readonly shots: readonly Shot[];
  /** Whether the timeline wrote its shots. */
  readonly hasShots: boolean;
  readonly emitters: readonly Emitter[];
  readonly cell: readonly CellObject[];
  readonly skyboxes: readonly Skybox[];
  readonly tracks: ReadonlyMap<string, Track>;
  readonly waivers: readonly Waiver[];
  readonly scene?: string;
  readonly audio?: string;
  readonly place?: { readonly latitude: number; readonly longitude: number };
  /** Milliseconds since 1970. */
  readonly date?: Track;
  /** Seconds from any way of writing a time. Throws a RangeError. */
  time(this: void, written: TimeInput): number;
}
