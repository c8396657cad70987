import type { DataTexture, Group } from "three";
import { createTimelineEvaluator, type TimelineEvaluator } from "../model/timeline-evaluator.js";
import { modelOf, type SkyModel } from "../model/sky-model.js";
import type { Timeline } from "../timeline/timeline.js";
import { cellOf, type Cell } from "./cell/cell.js";
import { Guests, type Residents } from "./cell/guests.js";
import { bakeEquirect, type EquirectOptions } from "./environment/equirect.js";
import { settingsOf, type AttachOptions, type Settings } from "./options.js";
import { allShown, type PartName, type Quality } from "./part.js";
import { Patcher } from "./patch/patcher.js";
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

export function assembleSky(timeline: Timeline, residents: Residents): Sky {
  let evaluator = createTimelineEvaluator(timeline);
  let settings: Settings | undefined;
  let rig: Rig | undefined;
  /** Counts the calls that replace the rig, so that a slow one yields to a later one. */
  let turn = 0;
  // It outlives a rig, so that a new timeline recompiles none of the host's materials.
  const patcher = new Patcher();
  const guests = new Guests(residents);
  const shown = allShown();

  async function build(next: TimelineEvaluator, on: Settings): Promise<void> {
    const mine = ++turn;
    const built = await Rig.create(next, on, shown, patcher, guests);
    if (mine !== turn) {
      return built.dispose();
    }
    const t = rig?.t ?? 0;
    rig?.dispose();
    [evaluator, rig] = [next, built];
    rig.mount();
    rig.tick(t);
  }

  function attached(caller: string): Rig {
    if (!rig) {
      throw new Error(
        `Sky.${caller} needs a scene. Call await Sky.attach({ renderer, scene, camera }) first.`,
      );
    }
    return rig;
  }

  const own: Omit<Sky, keyof SkyModel> = {
    shown,
    cell: cellOf(attached),
    get rig() {
      return rig;
    },
    get root() {
      return rig?.craft.root;
    },
    get quality() {
      return rig?.craft.quality;
    },
    attach: async (options) => build(evaluator, (settings = settingsOf(options))),
    tick: (t) => attached("tick").tick(t),
    markJump: () => rig?.markJump(),
    bakeEquirect: (options) => bakeEquirect(attached("bakeEquirect"), options),
    async setTimeline(next) {
      if (settings) {
        await build(createTimelineEvaluator(next), settings);
      } else {
        evaluator = createTimelineEvaluator(next);
      }
    },
    dispose() {
      turn++;
      rig?.dispose();
      patcher.release();
      rig = settings = undefined;
    },
  };
  return Object.defineProperties(
    modelOf(() => evaluator),
    Object.getOwnPropertyDescriptors(own),
  ) as Sky;
}
