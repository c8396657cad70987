import type { Camera, Scene } from "three";
import type { Backend, Renderer } from "../backend/backend.js";
import { QUALITIES, type Quality } from "./quality.js";

export interface AttachOptions {
  renderer: Renderer;
  scene: Scene;
  camera: Camera;
  /** Default: `"standard"`. */
  quality?: Quality;
  /**
   * What a jump in time does to the particles: show those of the new second (the default), or start
   * from none.
   */
  onSeek?: "fill" | "empty";
  /** Where the timeline's north lies in the scene, in degrees clockwise from -Z. Default: 0. */
  north?: number;
  /** The scene's Y at the ground. Default: 0. */
  groundLevel?: number;
  /** Default: 1. */
  metresPerUnit?: number;
}

export interface RigOptions extends Required<Omit<AttachOptions, "renderer">> {
  backend: Backend;
}

/** Checks the options and fills in their defaults. `backend` is the renderer's, if it is one. */
export function resolveOptions(options: AttachOptions, backend: Backend | undefined): RigOptions {
  const { scene, camera, quality = "standard", onSeek = "fill" } = options;
  const { north = 0, groundLevel = 0, metresPerUnit = 1 } = options;
  if (!backend || !scene?.isScene || !camera?.isCamera) {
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
  return { backend, scene, camera, quality, onSeek, north, groundLevel, metresPerUnit };
}
