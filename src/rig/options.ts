import type { Camera, Scene, WebGLRenderer } from "three";
import { QUALITIES, type Quality } from "./part.js";

export interface AttachOptions {
  renderer: WebGLRenderer;
  scene: Scene;
  camera: Camera;
  /** Default: `"standard"`. */
  quality?: Quality;
  /**
   * What a jump in time does to the particles: show those of the new second (the default), or start
   * from clear air.
   */
  onSeek?: "fill" | "empty";
  /** Where the timeline's north lies in the scene, in degrees clockwise from -Z. Default: 0. */
  north?: number;
  /** The scene's Y at the ground. Default: 0. */
  groundLevel?: number;
  /** Default: 1. */
  metresPerUnit?: number;
}

export type Settings = Required<AttachOptions>;

const has = (value: unknown, flag: string): boolean =>
  (value as Record<string, unknown> | undefined)?.[flag] === true;

/** Checks the options and fills in their defaults. */
export function settingsOf(options: AttachOptions): Settings {
  const {
    renderer,
    scene,
    camera,
    quality = "standard",
    onSeek = "fill",
    north = 0,
    groundLevel = 0,
    metresPerUnit = 1,
  } = options;
  if (has(renderer, "isWebGPURenderer")) {
    throw new TypeError(
      "sky-director draws with three's WebGLRenderer. WebGPURenderer is not supported, even on its WebGL back end.",
    );
  }
  if (!has(renderer, "isWebGLRenderer") || !has(scene, "isScene") || !has(camera, "isCamera")) {
    throw new TypeError(
      "attach needs { renderer, scene, camera }: a WebGLRenderer, a Scene and a Camera.",
    );
  }
  if (!QUALITIES.includes(quality)) {
    throw new RangeError(
      `quality is "draft", "standard" or "final", not ${JSON.stringify(quality)}.`,
    );
  }
  if (onSeek !== "fill" && onSeek !== "empty") {
    throw new RangeError(`onSeek is "fill" or "empty", not ${JSON.stringify(onSeek)}.`);
  }
  if (!Number.isFinite(north) || !Number.isFinite(groundLevel)) {
    throw new RangeError(
      `north and groundLevel must be finite numbers, not ${north} and ${groundLevel}.`,
    );
  }
  if (!(Number.isFinite(metresPerUnit) && metresPerUnit > 0)) {
    throw new RangeError(`metresPerUnit must be a number above 0, not ${metresPerUnit}.`);
  }
  return { renderer, scene, camera, quality, onSeek, north, groundLevel, metresPerUnit };
}
