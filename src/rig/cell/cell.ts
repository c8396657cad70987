import type { Part, Stagecraft } from "../part.js";

/** The sky cell and the timeline's skyboxes. */
export const createCell = (_craft: Stagecraft): Promise<Part[]> => Promise.resolve([]);
