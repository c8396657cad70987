import type { DataTexture, Group } from "three";
import type { Backend, MaterialPatcher } from "../backend/backend.js";
import { modelOf, type SkyModel } from "../model/sky-model.js";
import { createTimelineEvaluator } from "../model/timeline-evaluator.js";
import type { Timeline } from "../timeline/timeline.js";
import { cellOf, type Cell } from "./cell/cell.js";
import { bakeEquirect, type EquirectOptions } from "./environment/equirect.js";
import { HostParts } from "./host-parts.js";
import { resolveOptions, type AttachOptions, type RigOptions } from "./options.js";
import { allShown, type PartName } from "./part.js";
import type { SkyboxFactory } from "./parts.js";
import type { Quality } from "./quality.js";
import { Rig } from "./rig.js";

/** The pure functions, and the rig that puts them on a scene. */
export interface Sky extends SkyModel {
  /** Puts the sky on a scene, set to second 0. */
  attach(this: void, options: AttachOptions): Promise<void>;
  /** Sets the scene to second `t`. `dt` and `frame` change no pixel. */
  tick(this: void, t: number, dt?: number, frame?: number): void;
  /** Gives back all that `attach` replaced. The sky can be attached again. */
  dispose(this: void): void;
  /** Swaps the timeline and keeps the second. If the new one fails to load, the old one stays. */
  setTimeline(this: void, timeline: Timeline): Promise<void>;
  /** Says that the next tick is a jump, for `onSeek: "empty"`. A director's seek calls it. */
  markJump(this: void): void;
  /**
   * The sky of the last tick as a new texture, whose row 0 is straight down. The caller disposes
   * it.
   */
  bakeEquirect(this: void, options?: EquirectOptions): DataTexture;
  /** The sky cell: things that are infinitely far away. */
  readonly cell: Cell;
  /** Set one to false to switch that part off from the next tick. */
  readonly shown: Record<PartName, boolean>;
  /**
   * While attached: the group whose own space is the timeline's, in metres from the ground with
   * north at -Z.
   */
  readonly root: Group | undefined;
  /** While attached. */
  readonly quality: Quality | undefined;
  /**
   * While attached: the parts behind this sky, for the skybox loader and the tools. Not part of the
   * stable API.
   */
  readonly rig: Rig | undefined;
}

/** What the rig needs and does not import, so that a page carries only what it uses. */
export interface SkyPlugins {
  /** The back end for what a user has passed as a renderer. Undefined if it is none. */
  findBackend(this: void, renderer: unknown): Backend | undefined;
  createSkyboxes: SkyboxFactory;
}

export function assembleSky(timeline: Timeline, { findBackend, createSkyboxes }: SkyPlugins): Sky {
  const hostParts = new HostParts();
  const shown = allShown();
  let evaluator = createTimelineEvaluator(timeline);
  let options: RigOptions | undefined;
  let patcher: MaterialPatcher | undefined;
  let rig: Rig | undefined;
  /** That of the last `setTimeline`, which may still be loading. */
  let wanted = evaluator;
  /** The calls that replace the rig are numbered, so that a slow one yields to a later one. */
  let lastCall = 0;
  let lastFinishedCall = 0;

  async function replaceRig(nextOptions: RigOptions): Promise<void> {
    const call = ++lastCall;
    patcher ??= nextOptions.backend.createMaterialPatcher();
    const built = await Rig.create(wanted, nextOptions, shown, {
      patcher,
      hostParts,
      createSkyboxes,
    });
    if (call < lastFinishedCall) {
      return built.dispose();
    }
    lastFinishedCall = call;
    const t = rig?.t ?? 0;
    rig?.dispose();
    rig = built;
    evaluator = rig.context.evaluator;
    rig.mount();
    rig.tick(t);
  }

  function attachedRig(caller: string): Rig {
    if (rig) {
      return rig;
    }
    throw new Error(
      `Sky.${caller} needs a scene. Call await Sky.attach({ renderer, scene, camera }) first.`,
    );
  }

  const onScene: Omit<Sky, keyof SkyModel> = {
    shown,
    cell: cellOf(attachedRig),
    get rig() {
      return rig;
    },
    get root() {
      return rig?.context.root;
    },
    get quality() {
      return rig?.options.quality;
    },
    async attach(given) {
      options = resolveOptions(given, findBackend(given.renderer));
      await replaceRig(options);
    },
    tick: (t) => attachedRig("tick").tick(t),
    markJump: () => rig?.markJump(),
    bakeEquirect: (given) => bakeEquirect(attachedRig("bakeEquirect"), given),
    async setTimeline(next) {
      const nextEvaluator = createTimelineEvaluator(next);
      wanted = nextEvaluator;
      if (!options) {
        evaluator = nextEvaluator;
        return;
      }
      try {
        await replaceRig(options);
      } catch (error) {
        if (wanted === nextEvaluator) {
          wanted = evaluator;
        }
        throw error;
      }
    },
    dispose() {
      lastFinishedCall = ++lastCall;
      evaluator = wanted;
      rig?.dispose();
      patcher?.release();
      rig = undefined;
      options = undefined;
      patcher = undefined;
    },
  };
  // A spread would freeze the getters at their present values.
  const model = modelOf(() => evaluator);
  return Object.defineProperties(model, Object.getOwnPropertyDescriptors(onScene)) as Sky;
}
