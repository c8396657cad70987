import {
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  TextureLoader,
  type Mesh,
  type Object3D,
} from "three";
import { hashText } from "../../model/hash.js";
import {
  cellObjectSchema,
  compileCellObject,
  unreadable,
  type CellObject,
  type CellObjectInput,
} from "../../timeline/cell.js";
import { Compiler } from "../../timeline/compiler.js";
import { formatPath, TimelineError } from "../../timeline/errors.js";
import { resolveLocation } from "../../timeline/files.js";
import { checkShape } from "../../timeline/shape.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { Part, Stagecraft } from "../part.js";
import type { Rig } from "../rig.js";
import type { Anchor } from "./anchor.js";
import { createBand } from "./band.js";
import type { CellMeshOptions } from "./cell.js";
import { PlacedGlobe, PlacedMesh } from "./placed.js";

function free(content: Object3D): void {
  content.traverse((node) => {
    const { geometry, material = [] } = node as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) {
      for (const owned of [
        each,
        ...Object.values(each).filter((value) => value instanceof Texture),
      ]) {
        owned.dispose();
      }
    }
  });
}

async function loadPicture(url: string): Promise<Texture> {
  const texture = await new TextureLoader()
    .loadAsync(url)
    .catch(() =>
      Promise.reject(new Error("it is missing, or is not a picture that a browser can show")),
    );
  return Object.assign(texture, {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  });
}

async function loadModel(url: string): Promise<Object3D> {
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  return (await new GLTFLoader().loadAsync(url)).scene;
}

function reportIfEmpty(placed: PlacedMesh): PlacedMesh {
  if (!placed.bounds) {
    console.warn(
      `sky-director: "${placed.object.name}" in the sky cell has nothing to draw, and is skipped.`,
    );
  }
  return placed;
}

async function createObject(
  craft: Stagecraft,
  anchor: Anchor,
  object: CellObject,
): Promise<Part[]> {
  const { timeline } = craft.evaluator;
  async function load<Loaded>(
    field: "model" | "texture",
    read: (url: string) => Promise<Loaded>,
  ): Promise<Loaded | undefined> {
    const written = object[field];
    if (written === undefined) {
      return undefined;
    }
    return read(resolveLocation(written, timeline.location)).catch((error: unknown) => {
      throw unreadable(timeline, object.name, field, written, error);
    });
  }
  const [model, picture] = await Promise.all([
    load("model", loadModel),
    load("texture", loadPicture),
  ]);
  const seed = 1 + (hashText(object.name, timeline.seed) >>> 8);
  if (model) {
    return [reportIfEmpty(new PlacedMesh(craft, anchor, object, model, () => free(model)))];
  }
  if (!object.body) {
    return [];
  }
  if (object.body !== "band") {
    return [new PlacedGlobe(craft, anchor, object, seed, picture)];
  }
  const band = createBand(object, seed, picture);
  return [new PlacedMesh(craft, anchor, object, band, () => free(band))];
}

/** The objects that the timeline's `cell` gives a body or a model. */
export const createObjects = async (craft: Stagecraft, anchor: Anchor): Promise<Part[]> =>
  (
    await Promise.all(
      craft.evaluator.timeline.cell.map((object) => createObject(craft, anchor, object)),
    )
  ).flat();

/** A host's options, checked as a timeline's entry is. */
function compileOptions(
  { fps, seed, duration, cues, acts }: Timeline,
  name: string,
  options: CellObjectInput,
): CellObject {
  const times = [...Object.entries(cues), ...acts.map((act) => [act.name, act.start] as const)];
  const compiler = new Compiler(
    fps,
    seed,
    duration,
    times.map(([cue, written]) => [cue, { written, path: [] }]),
  );
  const findings = checkShape(cellObjectSchema, options);
  for (const field of ["body", "model"]) {
    if (field in options) {
      findings.push({
        path: [field],
        message: `The mesh is what is drawn, so it takes no "${field}".`,
      });
    }
  }
  const object = findings.length === 0 ? compileCellObject(compiler, name, options, []) : undefined;
  findings.push(...compiler.findings);
  if (object && findings.length === 0) {
    return object;
  }
  throw new TimelineError(
    findings.map(({ path, message }) => ({ field: formatPath(["cell", name, ...path]), message })),
  );
}

export function addMesh(
  attached: () => Rig,
  content: Object3D,
  { name = content?.name || "mesh", ...options }: CellMeshOptions = {},
): () => void {
  if (!content?.isObject3D) {
    throw new TypeError("Sky.cell.add needs a three.js object. For a glTF, pass its `scene`.");
  }
  const rig = attached();
  const own = compileOptions(rig.craft.evaluator.timeline, name, options);
  const remove = rig.craft.guests.invite((craft, anchor) => {
    const entry =
      Object.keys(options).length === 0 &&
      craft.evaluator.timeline.cell.find((each) => each.name === name && !each.body && !each.model);
    return reportIfEmpty(new PlacedMesh(craft, anchor, entry || own, content));
  });
  rig.tick(rig.t);
  return remove;
}
