import type { Timeline } from "../timeline/timeline.js";
import { StateEvaluator } from "./state-evaluator.js";
import { createPopulation, type Population } from "./population.js";
import { createCamera, type CameraPose } from "./shot.js";
import { createTravel, type Travel } from "./travel.js";

/**
 * A timeline with its evaluators: what the public functions and the rig both read. None of it
 * allocates in steady play.
 */
export interface TimelineEvaluator {
  readonly timeline: Timeline;
  readonly states: StateEvaluator;
  readonly travel: Travel;
  readonly population: Population;
  readonly poseAt: (t: number, pose: CameraPose) => CameraPose;
}

export function createTimelineEvaluator(timeline: Timeline): TimelineEvaluator {
  if (typeof (timeline as Partial<Timeline> | undefined)?.locate !== "function") {
    throw new TypeError(
      "This needs a checked timeline. " +
        "Pass the result of parseTimeline(object) or await loadTimeline(path).",
    );
  }
  return {
    timeline,
    states: new StateEvaluator(timeline),
    travel: createTravel(timeline),
    population: createPopulation(timeline),
    poseAt: createCamera(timeline),
  };
}
