import type { Timeline } from "../timeline/timeline.js";
import { Evaluator } from "./evaluate.js";
import { createPopulation, type Population } from "./population.js";
import { createCamera, type CameraPose } from "./shot.js";
import { createTravel, type Travel } from "./travel.js";

/** A timeline with its evaluators: what the public functions and the rig both read. None of it allocates in steady play. */
export interface Film {
  readonly timeline: Timeline;
  readonly states: Evaluator;
  readonly travel: Travel;
  readonly population: Population;
  readonly poseAt: (t: number, pose: CameraPose) => CameraPose;
}

export function createFilm(timeline: Timeline): Film {
  if (typeof (timeline as Partial<Timeline> | undefined)?.locate !== "function") {
    throw new TypeError("This needs a checked timeline. Pass the result of parseTimeline(object) or await loadTimeline(path).");
  }
  return { timeline, states: new Evaluator(timeline), travel: createTravel(timeline), population: createPopulation(timeline), poseAt: createCamera(timeline) };
}
