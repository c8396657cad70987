import type { Camera, Group, Scene, WebGLRenderer, WebGLRenderTarget } from "three";
import type { TimelineEvaluator } from "../model/timeline-evaluator.js";
import type { SkyState } from "../model/state.js";
import type { Guests } from "./cell/guests.js";
import type { Frame } from "./frame.js";
import type { Painter } from "./painter.js";

export const QUALITIES = ["draft", "standard", "final"] as const;
export type Quality = (typeof QUALITIES)[number];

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

export const allShown = (): Record<PartName, boolean> =>
  Object.fromEntries(PART_NAMES.map((name) => [name, true])) as Record<PartName, boolean>;

/**
 * Backdrops are drawn before the host's opaque objects, in this order. They are not `transparent`,
 * and blend by CustomBlending.
 */
export const BACKDROP_ORDER = {
  dome: -1_000_000,
  stars: -999_000,
  skybox: -998_000,
  cell: -997_000,
} as const;

/** What every part of the rig is given. */
export interface Stagecraft {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  /** The host's main camera. Another may be drawing. */
  readonly camera: Camera;
  readonly evaluator: TimelineEvaluator;
  readonly quality: Quality;
  /**
   * `Sky`: a child of the scene whose own space is sky space, in metres from the ground with north
   * at -Z.
   */
  readonly root: Group;
  readonly frame: Frame;
  readonly painter: Painter;
  readonly guests: Guests;
  readonly shown: Readonly<Record<PartName, boolean>>;
}

/** The second that the rig is set to. One object, which each tick overwrites. */
export interface Moment {
  state: SkyState;
  /**
   * Particles born before this second are not shown: the last jump under `onSeek: "empty"`, and
   * otherwise -Infinity.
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
  /**
   * Draws what the moment needs off screen, once after each tick, with `frame` set for the main
   * camera.
   */
  bake?(moment: Moment): void;
  /**
   * Runs before each camera draws the scene, with `frame` set for that camera. `depth` is 0 unless
   * the render is nested, as a Reflector's is.
   */
  beforeDraw?(camera: Camera, depth: number): void;
  afterDraw?(depth: number): void;
  /**
   * Adds itself to the environment's panorama, by `painter.paint(material, panorama)` with a
   * material that reads backdrop.glsl.
   */
  paintPanorama?(panorama: WebGLRenderTarget): void;
  /** Frees what the part made, and takes its objects out of `root`. */
  dispose(): void;
}
