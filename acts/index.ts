import { createSky, parseTimeline, type Sky as SkyType, type Timeline } from "sky-director";
import written from "../timeline.json" with { type: "json" };
import lid from "./lid.json" with { type: "json" };
import oven from "./oven.json" with { type: "json" };
import secondsun from "./secondsun.json" with { type: "json" };
import shore from "./shore.json" with { type: "json" };

export { default as buildSet } from "./set/index.js";

const ACTS: Record<string, object> = { shore, secondsun, oven, lid };

const withoutSchema = (act: object): object =>
  Object.fromEntries(Object.entries(act).filter(([name]) => name !== "$schema"));

/** THE SECOND SUN, with its acts inline, so that nothing is fetched. */
export const timeline: Timeline = parseTimeline({
  ...written,
  acts: written.acts.map(({ name, start }) => ({ name, start, ...withoutSchema(ACTS[name]) })),
});

export const Sky: SkyType = createSky(timeline);
