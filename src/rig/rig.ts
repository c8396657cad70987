import { Group, type Camera, type Scene, type WebGLRenderer } from "three";
import type { TimelineEvaluator } from "../model/timeline-evaluator.js";
import { RAD_PER_DEG } from "../model/math.js";
import type { Guests } from "./cell/guests.js";
import { Frame, NO_SKY, showFrame } from "./frame.js";
import { borrowShadows } from "./lights/shadow-switch.js";
import type { Settings } from "./options.js";
import { Painter } from "./painter.js";
import type { Moment, Part, PartName, Stagecraft } from "./part.js";
import { createParts } from "./parts.js";
import type { Patcher } from "./patch/patcher.js";
import { keepView, VIEW_LENGTH, writeView } from "./view.js";

/** Under `onSeek: "empty"`, a longer step forward is a jump. */
const LONGEST_STEP_S = 0.5;

/** The frames of the scenes being drawn, outermost first. */
const drawing: Frame[] = [];

/** One timeline's parts on one scene. It does nothing to the scene until `mount`. */
export class Rig {
  readonly craft: Stagecraft;
  readonly #settings: Settings;
  readonly #moment: Moment;
  /** The views of the cameras that a nested render has interrupted. */
  readonly #views: Float32Array[] = [];
  #parts: Part[] = [];
  #unmount: (() => void) | undefined;
  #depth = 0;
  #t = NaN;
  #jumped = false;
  #isBaked = false;

  private constructor(
    evaluator: TimelineEvaluator,
    settings: Settings,
    shown: Record<PartName, boolean>,
    guests: Guests,
  ) {
    const { renderer, scene, camera, quality } = settings;
    const root = new Group();
    root.name = "Sky";
    root.position.y = settings.groundLevel;
    root.rotation.y = -settings.north * RAD_PER_DEG;
    root.scale.setScalar(1 / settings.metresPerUnit);
    this.craft = {
      renderer,
      scene,
      camera,
      quality,
      evaluator,
      root,
      shown,
      guests,
      frame: new Frame(),
      painter: new Painter(renderer),
    };
    this.#settings = settings;
    this.#moment = { state: evaluator.states.at(0), emptiedAt: -Infinity };
  }

  static async create(
    evaluator: TimelineEvaluator,
    settings: Settings,
    shown: Record<PartName, boolean>,
    patcher: Patcher,
    guests: Guests,
  ): Promise<Rig> {
    const rig = new Rig(evaluator, settings, shown, guests);
    rig.#parts = await createParts(rig.craft, patcher);
    return rig;
  }

  get parts(): readonly Part[] {
    return this.#parts;
  }

  /** The second of the last tick. */
  get t(): number {
    return this.#t;
  }

  mount(): void {
    const { scene, renderer, root } = this.craft;
    /* oxlint-disable typescript/unbound-method -- each is called on the scene */
    const { onBeforeRender, onAfterRender } = scene;
    /* oxlint-enable typescript/unbound-method */
    const giveShadowsBack = borrowShadows(renderer);
    let mounted = true;
    // three gives a scene's hook the renderer, the scene and the camera.
    const before: Scene["onBeforeRender"] = (by, drawn, camera, geometry, material, group) => {
      onBeforeRender.call(scene, by, drawn, camera, geometry, material, group);
      if (mounted && by === renderer) {
        this.#enter(camera);
      }
    };
    const after: Scene["onAfterRender"] = (by, drawn, camera, geometry, material, group) => {
      if (mounted && by === renderer) {
        this.#leave();
      }
      onAfterRender.call(scene, by, drawn, camera, geometry, material, group);
    };
    const restored = (): void => void (this.#isBaked = false);
    scene.onBeforeRender = before;
    scene.onAfterRender = after;
    scene.add(root);
    renderer.domElement.addEventListener("webglcontextrestored", restored);
    for (const part of this.#parts) {
      part.mount?.();
    }
    this.#unmount = () => {
      // A hook that the host has since wrapped must stay in its chain, and do nothing.
      mounted = false;
      if (scene.onBeforeRender === before) {
        scene.onBeforeRender = onBeforeRender;
      }
      if (scene.onAfterRender === after) {
        scene.onAfterRender = onAfterRender;
      }
      giveShadowsBack();
      renderer.domElement.removeEventListener("webglcontextrestored", restored);
    };
  }

  /** The next tick is a jump, however near it lands. */
  markJump(): void {
    this.#jumped = true;
  }

  tick(time: number): void {
    this.#unwind();
    const moment = this.#moment;
    const { t } = (moment.state = this.craft.evaluator.states.at(time));
    if (
      this.#settings.onSeek === "empty" &&
      (this.#jumped || t < this.#t || t > this.#t + LONGEST_STEP_S)
    ) {
      moment.emptiedAt = t;
    }
    this.#t = t;
    this.#jumped = this.#isBaked = false;
    for (let i = 0; i < this.#parts.length; i++) {
      this.#parts[i].tick?.(moment);
    }
  }

  /** Runs `draw` with the frame baked, and set for the main camera. */
  withFrame<Result>(draw: () => Result): Result {
    this.craft.root.updateWorldMatrix(true, false);
    this.craft.camera.updateWorldMatrix(true, false);
    try {
      this.#enter(this.craft.camera);
      return draw();
    } finally {
      this.#leave();
    }
  }

  /**
   * The same, but the bakes only start their shaders compiling, which a driver can do side by side.
   */
  rehearse(compile: () => void): void {
    this.craft.painter.isRehearsing = true;
    try {
      this.withFrame(compile);
    } finally {
      this.craft.painter.isRehearsing = this.#isBaked = false;
    }
  }

  dispose(): void {
    this.#unwind();
    this.#unmount?.();
    for (const part of this.#parts.toReversed()) {
      part.dispose();
    }
    this.craft.root.removeFromParent();
    this.craft.painter.dispose();
    this.craft.frame.dispose();
  }

  #enter(camera: Camera): void {
    const { frame, root, renderer, evaluator } = this.craft;
    const depth = this.#depth++;
    const view = (this.#views[depth] ??= new Float32Array(VIEW_LENGTH));
    keepView(frame, view);
    drawing.push(frame);
    showFrame(frame);
    // The film keeps one state, which a report for another second will have overwritten.
    this.#moment.state = evaluator.states.at(this.#t);
    if (!this.#isBaked) {
      this.#bake(renderer);
    }
    writeView(frame, root, camera, renderer);
    for (let i = 0; i < this.#parts.length; i++) {
      this.#parts[i].beforeDraw?.(camera, depth);
    }
    showFrame(frame);
    // The GPU can start on the sky while three sorts the scene.
    renderer.getContext().flush();
  }

  #bake(renderer: WebGLRenderer): void {
    const { frame, root, camera } = this.craft;
    this.#isBaked = true;
    camera.updateWorldMatrix(true, false);
    writeView(frame, root, camera, renderer);
    for (let i = 0; i < this.#parts.length; i++) {
      this.#parts[i].bake?.(this.#moment);
    }
  }

  /** A render that threw never reached the scene's `onAfterRender`. */
  #unwind(): void {
    while (this.#depth > 0) {
      this.#leave();
    }
  }

  #leave(): void {
    if (this.#depth === 0) {
      return;
    }
    const depth = --this.#depth;
    this.craft.frame.data.set(this.#views[depth]);
    for (let i = 0; i < this.#parts.length; i++) {
      this.#parts[i].afterDraw?.(depth);
    }
    drawing.pop();
    showFrame(drawing.at(-1) ?? NO_SKY);
  }
}
