import type { Quality } from "../rig/quality.js";
import type { Size } from "./size.js";

export const VIEWS = ["camera", "equirect"] as const;
export const PASSES = ["depth", "mask"] as const;
export type Pass = (typeof PASSES)[number];

/**
 * Which frames. Give one of `frames`, `at`, `act`, `shot`, or `from` and `to`. Default: the whole
 * film.
 */
export interface RangeOptions {
  /** Inclusive, from 0: `"0-47,100-200:10"`, one number, or a list. */
  frames?: string | number | readonly number[];
  /** One frame, at seconds, a timecode, or a cue or act name with an offset. */
  at?: string | number;
  from?: string | number;
  /** The frame at this time is left out. */
  to?: string | number;
  act?: string | readonly string[];
  shot?: string | readonly string[];
}

/** What decides the pixels and the bytes. */
export interface PictureOptions {
  /** Default: `"1920x1080"`, or `"4096x2048"` for a panorama. */
  size?: string | Size;
  /** Default: the timeline's. */
  fps?: string | number;
  /** Default: `"standard"`. */
  quality?: Quality;
  /** `"equirect"` is the sky alone, all round. Default: `"camera"`. */
  view?: (typeof VIEWS)[number];
  /** Sub-frames summed into each frame. Default: 1, or 16 when `shutter` is given. */
  samples?: number;
  /** Degrees for which the shutter is open, 360 being the whole frame. Default: 180. */
  shutter?: number;
  /** Bits a channel in a PNG: 8 (the default) or 16. */
  bits?: number;
  /** Transparency in place of the sky, for PNG, EXR and ProRes. */
  alpha?: boolean;
  /** More parts for an EXR. */
  passes?: readonly Pass[];
  /** Megabits a second, for MP4 and WebM. Default: enough for the size and rate. */
  bitrate?: number;
}

export interface RenderOptions extends RangeOptions, PictureOptions {
  /** The timeline's path. Default: `./timeline.json`, or else the shipped film. */
  timeline?: string;
  /** `film.mp4`, `still.png` or `frames/####.exr`. */
  output: string;
  /**
   * Replace files that are not this project's own, at this size, and for a video of these frames.
   */
  force?: boolean;
  /** Browsers on this machine. Default: by the back end and the cores. */
  workers?: number;
  /** `"2/5"`: draw the second of five shares. */
  shard?: string;
  /** Frames in one step of work. Default: 24. */
  chunk?: number;
  /** Seconds after which one sample of a frame counts as hung. Default: 300. */
  timeout?: number;
  /** The browser's path. Default: `CHROME_PATH`, or else it is found. */
  browser?: string;
  /** A Redis URL. The steps then go to the workers that listen there. */
  redis?: string;
  /** Stops the render, which rejects with the signal's reason. What is done is kept. */
  signal?: AbortSignal;
  onEvent?: (event: RenderEvent) => void;
}

export interface RenderResult {
  /** The file's absolute path, or the pattern of several. */
  output: string;
  /** The absolute paths of the files that hold the first frame and the last. */
  firstFile: string;
  lastFile: string;
  /** This render's share of the frames. */
  frames: number;
  /** How many of those were drawn now, and not found done. */
  drawn: number;
  /** False when a shard has ended and others have not. */
  complete: boolean;
  seconds: number;
  /** `"GPU"`, `"llvmpipe"`, `"SwiftShader"` or `"software"`. */
  backend: string;
}

export type RenderEvent =
  | {
      type: "start";
      output: string;
      frames: number;
      done: number;
      size: string;
      fps: string;
      backend: string;
      renderer: string;
      workers: number;
    }
  | {
      type: "progress";
      frame: number;
      done: number;
      frames: number;
      framesPerSecond: number;
      secondsLeft: number;
    }
  | { type: "note"; message: string }
  | ({ type: "done" } & RenderResult);
