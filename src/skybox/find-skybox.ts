import { messageOf, TimelineError } from "../timeline/errors.js";
import { resolveLocation } from "../timeline/files.js";
import type { Skybox } from "../timeline/skyboxes.js";
import type { Timeline } from "../timeline/timeline.js";
import { SkyLibrary } from "./library.js";
import type { Plan } from "./plan.js";

/**
 * Finds one of a timeline's skyboxes and runs `use` on it. A failure of either names the line that
 * asked for it.
 */
export async function withSkybox<Result>(
  timeline: Timeline,
  { name, sources, sky, engine }: Skybox,
  use: (plan: Plan, library: SkyLibrary) => Result | Promise<Result>,
): Promise<Result> {
  try {
    const library = await SkyLibrary.open(
      sources.map((source) => resolveLocation(source, timeline.location)),
      engine,
    );
    return await use(await library.findDrawable(sky), library);
  } catch (error) {
    throw new TimelineError([
      { ...timeline.locate(["skyboxes", name]), message: messageOf(error) },
    ]);
  }
}
