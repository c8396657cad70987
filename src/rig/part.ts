import type { Camera, Group, Scene } from "three";
import type { Backend, Target } from "../backend/backend.js";
import type { FrameUniforms } from "../backend/frame-uniforms.js";
import type { SkyState } from "../model/state.js";
import type { TimelineEvaluator } from "../model/timeline-evaluator.js";
import type { QualitySettings } from "./quality.js";

/** What can be switched off, to see what it gives. */
export const PART_NAMES = [
  "dome",
  "stars",
  "cell",
  "skybox",
  "clouds",
  "air",
  "key",
  "shadows",
  "ambient",
  "environment",
  "particles",
] as const;
export type PartName = (typeof PART_NAMES)[number];

export function allShown(): Record<PartName, boolean> {
  return Object.fromEntries(PART_NAMES.map((name) => [name, true])) as Record<PartName, boolean>;
}

/** What every part of the rig is given. */
export interface RigContext {
  readonly backend: Backend;
  readonly scene: Scene;
  /** The host's main camera. Another may be drawing. */
  readonly camera: Camera;
  readonly evaluator: TimelineEvaluator;
  readonly quality: QualitySettings;
  /** `Sky`: a child of the scene, whose own space is sky space. */
  readonly root: Group;
  readonly frame: FrameUniforms;
  readonly shown: Readonly<Record<PartName, boolean>>;
}

/** The second that the rig is set to. It is one object, which each tick overwrites. */
export interface Moment {
  state: SkyState;
  /**
   * Particles born before this second are not shown. It is the last jump under `onSeek: "empty"`,
   * and otherwise -Infinity.
   */
  emptiedAt: number;
}

/** One job of the rig. Parts run in the order of `createParts`. */
export interface Part {
  /**
   * Takes over what it needs of the host's scene. Until then a part touches only `root`, since the
   * sky that it replaces is still showing.
   */
  mount?(): void;
  /**
   * Copies the moment onto objects, uniforms and `frame`. It draws nothing and makes no garbage.
   */
  tick?(moment: Moment): void;
  /** Draws what no camera changes, once after each tick, with `frame` set for the main camera. */
  bake?(): void;
  /**
   * Runs before each camera draws the scene, with `frame` set for that camera. `nesting` is 0
   * unless the render interrupts another, as a Reflector's does.
   */
  beforeDraw?(camera: Camera, nesting: number): void;
  afterDraw?(nesting: number): void;
  /** Draws itself on an equirectangular target, by a shader that uses lib/backdrop.glsl. */
  drawPanorama?(panorama: Target): void;
  /** The GPU has lost all that was drawn. What `bake` draws is drawn again without this. */
  contextRestored?(): void;
  /** Frees what the part made, and takes its objects out of `root`. */
  dispose?(): void;
}
