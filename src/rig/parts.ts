import { createCell } from "./cell/cell.js";
import { createEmitters, createLightning } from "./emitters/index.js";
import type { Part, Stagecraft } from "./part.js";

/** Every part of the rig, in the order in which they run. */
export async function createParts(craft: Stagecraft): Promise<Part[]> {
  return [createLightning(craft), ...(await createCell(craft)), createEmitters(craft)];
}
