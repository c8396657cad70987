import type { PerspectiveCamera, Scene } from "three";
import type { Renderer } from "../backend/backend.js";
import type { Sky } from "../rig/sky.js";

/** One step of a frame. It sets things from `t` alone. */
export interface Stage {
  name: string;
  tick(t: number, dt: number, frame: number): void;
  /** Loads whatever second `t` needs. A render awaits it. */
  prepare?(t: number): void | Promise<void>;
  dispose?(): void;
}

/** What a scene module's default export is given. The sky is already attached. */
export interface SceneContext {
  scene: Scene;
  camera: PerspectiveCamera;
  renderer: Renderer;
  Sky: Sky;
}

type Stages = Stage | readonly Stage[] | undefined | void;

/** The default export of the module that a timeline's `scene` names. */
export type SceneModule = (context: SceneContext) => Stages | Promise<Stages>;
