import type { Object3D } from "three";
import type { CellProbe } from "../../model/probe.js";
import type { CellObjectInput } from "../../timeline/cell.js";
import type { Part, Stagecraft } from "../part.js";
import type { Rig } from "../rig.js";
import { Anchor } from "./anchor.js";
import { createMoon } from "./moon.js";
import { createReflection } from "./reflection.js";

export type CellMeshOptions = Omit<CellObjectInput, "body" | "model"> & { name?: string };

/** What a host can do with the sky cell of an attached sky. Its code is fetched on first use. */
export interface Cell {
  /**
   * Moves an object into the cell, as it was authored. With no options but a name, it follows the
   * timeline's `cell` entry of that name. Resolves to the function that gives it back.
   */
  add(this: void, object: Object3D, options?: CellMeshOptions): Promise<() => void>;
  /**
   * Where the moon and each object stood at the last tick, for the attached camera, and what hides
   * it.
   */
  probe(this: void): Promise<CellProbe[]>;
}

export const cellOf = (attached: (caller: string) => Rig): Cell => ({
  add: async (object, options) =>
    (await import("./objects.js")).addMesh(() => attached("cell.add"), object, options),
  probe: async () => (await import("./probe.js")).probeRig(attached("cell.probe")),
});

/**
 * The sky cell and the timeline's skyboxes. A timeline that has no objects fetches no code for
 * them.
 */
export async function createCell(craft: Stagecraft): Promise<Part[]> {
  const { cell } = craft.evaluator.timeline;
  const anchor = new Anchor(craft);
  // Nothing here reaches the GPU before the rig is mounted, so a failure leaves nothing to free.
  const [objects, boxes] = await Promise.all([
    cell.length > 0
      ? import("./objects.js").then(({ createObjects }) => createObjects(craft, anchor))
      : [],
    craft.guests.residents(craft, anchor),
  ]);
  return [
    createMoon(craft, anchor),
    ...objects,
    anchor,
    ...boxes,
    craft.guests.partOn(craft, anchor),
    createReflection(craft, anchor),
  ];
}
