import type { Part, Stagecraft } from "../part.js";
import { Anchor } from "./anchor.js";
import { createMoon } from "./moon.js";

/** The sky cell and the timeline's skyboxes. */
export function createCell(craft: Stagecraft): Promise<Part[]> {
  const anchor = new Anchor(craft);
  return Promise.resolve([createMoon(craft, anchor), anchor]);
}
