// What `Sky.cell.add` does.
import type { Object3D } from "three";
import {
  cellObjectSchema,
  compileCellObject,
  type CellObject,
  type CellObjectInput,
} from "../../timeline/cell.js";
import { Compiler } from "../../timeline/compiler.js";
import { formatPath, TimelineError } from "../../timeline/errors.js";
import { checkShape } from "../../timeline/shape.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Rig } from "../rig.js";
import { PlacedMesh } from "./placed-mesh.js";

export type CellMeshOptions = Omit<CellObjectInput, "body" | "model"> & { name?: string };

/** A compiler that knows a timeline's cues and acts by name. */
function compilerFor({ fps, seed, duration, cues, acts }: Timeline): Compiler {
  const times = [...Object.entries(cues), ...acts.map((act) => [act.name, act.start] as const)];
  return new Compiler(
    fps,
    seed,
    duration,
    times.map(([name, written]) => [name, { written, path: [] }]),
  );
}

/** A host's options, checked as a timeline's entry is. */
function compileOptions(timeline: Timeline, name: string, options: CellObjectInput): CellObject {
  const findings = checkShape(cellObjectSchema, options);
  for (const field of ["body", "model"]) {
    if (field in options) {
      findings.push({
        path: [field],
        message: `The mesh is what is drawn, so it takes no "${field}".`,
      });
    }
  }
  if (findings.length === 0) {
    const compiler = compilerFor(timeline);
    const object = compileCellObject(compiler, name, options, []);
    if (compiler.findings.length === 0) {
      return object;
    }
    findings.push(...compiler.findings);
  }
  throw new TimelineError(
    findings.map(({ path, message }) => ({ field: formatPath(["cell", name, ...path]), message })),
  );
}

/** Returns the function that gives `content` back. */
export function addHostMesh(
  attachedRig: () => Rig,
  content: Object3D,
  given: CellMeshOptions = {},
): () => void {
  if (!content?.isObject3D) {
    throw new TypeError("Sky.cell.add needs a three.js object. For a glTF, pass its `scene`.");
  }
  const { name = content.name || "mesh", ...options } = given;
  const rig = attachedRig();
  const fromOptions = compileOptions(rig.context.evaluator.timeline, name, options);
  const followsTimeline = Object.keys(options).length === 0;
  const isItsEntry = (entry: CellObject): boolean =>
    entry.name === name && !entry.body && !entry.model;

  const remove = rig.hostParts.add((context, anchor) => {
    const entry = followsTimeline ? context.evaluator.timeline.cell.find(isItsEntry) : undefined;
    return new PlacedMesh(context, anchor, entry ?? fromOptions, content);
  });
  rig.tick(rig.t);
  return remove;
}
