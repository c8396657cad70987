// The objects to which the timeline's `cell` gives a body or a model.
import { RepeatWrapping, SRGBColorSpace, TextureLoader, type Object3D, type Texture } from "three";
import { hashText } from "../../model/hash.js";
import { cellFileError, type CellObject } from "../../timeline/cell.js";
import { resolveLocation } from "../../timeline/files.js";
import { disposeTree } from "../drawables.js";
import type { Part, RigContext } from "../part.js";
import type { CellAnchor } from "./anchor.js";
import { createBand } from "./band.js";
import { PlacedGlobe } from "./placed-globe.js";
import { PlacedMesh } from "./placed-mesh.js";

async function loadPicture(url: string): Promise<Texture> {
  const texture = await new TextureLoader().loadAsync(url).catch(() => {
    throw new Error("it is missing, or is not a picture that a browser can show");
  });
  return Object.assign(texture, {
    colorSpace: SRGBColorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
  });
}

async function loadModel(url: string): Promise<Object3D> {
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const { scene } = await new GLTFLoader().loadAsync(url);
  return scene;
}

/** Gives no part for an entry that waits for a host's mesh. */
async function createObject(
  context: RigContext,
  anchor: CellAnchor,
  object: CellObject,
): Promise<Part[]> {
  const { timeline } = context.evaluator;

  async function loadField<Loaded>(
    field: "model" | "texture",
    load: (url: string) => Promise<Loaded>,
  ): Promise<Loaded | undefined> {
    const written = object[field];
    if (written === undefined) {
      return undefined;
    }
    return load(resolveLocation(written, timeline.location)).catch((error: unknown) => {
      throw cellFileError(timeline, object.name, field, written, error);
    });
  }

  const [model, picture] = await Promise.all([
    loadField("model", loadModel),
    loadField("texture", loadPicture),
  ]);
  // Seed 0 is our own moon's.
  const seed = 1 + (hashText(object.name, timeline.seed) >>> 8);
  const content = object.body === "band" ? createBand(object, seed, picture) : model;
  if (content) {
    return [new PlacedMesh(context, anchor, object, content, () => disposeTree(content))];
  }
  return object.body ? [new PlacedGlobe(context, anchor, object, seed, picture)] : [];
}

export async function createTimelineObjects(
  context: RigContext,
  anchor: CellAnchor,
): Promise<Part[]> {
  const loading = context.evaluator.timeline.cell.map((object) =>
    createObject(context, anchor, object),
  );
  return (await Promise.all(loading)).flat();
}
