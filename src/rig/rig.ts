import { Group, Vector2, type Camera } from "three";
import { FrameUniforms } from "../backend/frame-uniforms.js";
import { RAD_PER_DEG } from "../model/math.js";
import type { TimelineEvaluator } from "../model/timeline-evaluator.js";
import { writeCamera } from "./camera.js";
import type { HostParts } from "./host-parts.js";
import type { RigOptions } from "./options.js";
import type { Moment, Part, RigContext } from "./part.js";
import { createParts, type SharedByRigs } from "./parts.js";
import { settingsFor } from "./quality.js";

/** Under `onSeek: "empty"`, a longer step forward is a jump. */
const LONGEST_STEP_S = 0.5;

const viewportSize = new Vector2();

function createRoot({ groundLevel, north, metresPerUnit }: RigOptions): Group {
  const root = new Group();
  root.name = "Sky";
  root.position.y = groundLevel;
  root.rotation.y = -north * RAD_PER_DEG;
  root.scale.setScalar(1 / metresPerUnit);
  return root;
}

/** One timeline's parts on one scene. It does nothing to the scene until `mount`. */
export class Rig {
  readonly context: RigContext;
  readonly options: RigOptions;
  readonly parts: readonly Part[];
  readonly hostParts: HostParts;
  readonly #moment: Moment;
  #undoMount: (() => void)[] = [];
  /** How many renders have begun and not ended. */
  #nesting = 0;
  #t = NaN;
  #nextTickIsJump = false;
  #isBaked = false;

  private constructor(
    context: RigContext,
    options: RigOptions,
    parts: Part[],
    hostParts: HostParts,
  ) {
    this.context = context;
    this.options = options;
    this.parts = parts;
    this.hostParts = hostParts;
    this.#moment = { state: context.evaluator.states.at(0), emptiedAt: -Infinity };
  }

  static async create(
    evaluator: TimelineEvaluator,
    options: RigOptions,
    shown: RigContext["shown"],
    shared: SharedByRigs,
  ): Promise<Rig> {
    const context: RigContext = {
      evaluator,
      shown,
      backend: options.backend,
      scene: options.scene,
      camera: options.camera,
      quality: settingsFor(options.quality),
      root: createRoot(options),
      frame: new FrameUniforms(),
    };
    return new Rig(context, options, await createParts(context, shared), shared.hostParts);
  }

  /** The second of the last tick. */
  get t(): number {
    return this.#t;
  }

  mount(): void {
    const { backend, scene, root } = this.context;
    const stopWatching = backend.watchScene(scene, {
      beforeRender: (camera) => this.#beginRender(camera),
      afterRender: () => this.#endRender(),
      contextRestored: () => {
        this.#isBaked = false;
        for (const part of this.parts) {
          part.contextRestored?.();
        }
      },
    });
    this.#undoMount = [stopWatching, backend.enableShadowMaps()];
    scene.add(root);
    for (const part of this.parts) {
      part.mount?.();
    }
  }

  /** The next tick is a jump, however near it lands. */
  markJump(): void {
    this.#nextTickIsJump = true;
  }

  tick(time: number): void {
    this.#endFailedRenders();
    const moment = this.#moment;
    moment.state = this.context.evaluator.states.at(time);
    const { t } = moment.state;
    const isJump = this.#nextTickIsJump || t < this.#t || t > this.#t + LONGEST_STEP_S;
    if (isJump && this.options.onSeek === "empty") {
      moment.emptiedAt = t;
    }
    this.#t = t;
    this.#nextTickIsJump = false;
    this.#isBaked = false;
    for (let i = 0; i < this.parts.length; i++) {
      this.parts[i].tick?.(moment);
    }
  }

  /** Runs `work` with the frame baked, and set for the main camera. */
  withFrame<Result>(work: () => Result): Result {
    const { root, camera } = this.context;
    root.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    try {
      this.#beginRender(camera);
      return work();
    } finally {
      this.#endRender();
    }
  }

  /**
   * Hands all the sky's and the scene's shaders to the driver at once. Left to the first frame,
   * each would wait for the one before.
   */
  precompile(): void {
    const { backend, scene, camera } = this.context;
    try {
      backend.precompile(() => this.withFrame(() => backend.precompileScene(scene, camera)));
    } finally {
      this.#isBaked = false;
    }
  }

  dispose(): void {
    this.#endFailedRenders();
    for (const undo of this.#undoMount.splice(0)) {
      undo();
    }
    for (const part of this.parts.toReversed()) {
      part.dispose?.();
    }
    this.context.root.removeFromParent();
    this.context.frame.dispose();
  }

  #beginRender(camera: Camera): void {
    const { backend, frame } = this.context;
    const nesting = this.#nesting++;
    frame.push();
    if (!this.#isBaked) {
      this.#bake();
    }
    writeCamera(this.context, camera, backend.getViewportSize(viewportSize));
    for (const part of this.parts) {
      part.beforeDraw?.(camera, nesting);
    }
    // The GPU can start on the sky while three sorts the scene.
    backend.flush();
  }

  #bake(): void {
    const { backend, camera } = this.context;
    this.#isBaked = true;
    camera.updateWorldMatrix(true, false);
    writeCamera(this.context, camera, backend.getViewportSize(viewportSize));
    for (const part of this.parts) {
      part.bake?.();
    }
  }

  #endRender(): void {
    if (this.#nesting === 0) {
      return;
    }
    this.#nesting--;
    for (const part of this.parts) {
      part.afterDraw?.(this.#nesting);
    }
    this.context.frame.pop();
  }

  /** A render that threw never reached the scene's `onAfterRender`. */
  #endFailedRenders(): void {
    while (this.#nesting > 0) {
      this.#endRender();
    }
  }
}
