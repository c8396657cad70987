import type { Object3D } from "three";
import type { CellProbe } from "../../model/probe.js";
import type { Rig } from "../rig.js";
import type { CellMeshOptions } from "./host-mesh.js";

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

/** `attachedRig` throws, and names its caller, if the sky is not attached. */
export function cellOf(attachedRig: (caller: string) => Rig): Cell {
  return {
    async add(object, options) {
      const { addHostMesh } = await import("./host-mesh.js");
      return addHostMesh(() => attachedRig("cell.add"), object, options);
    },
    async probe() {
      const { probeRig } = await import("./probe.js");
      return probeRig(attachedRig("cell.probe"));
    },
  };
}
