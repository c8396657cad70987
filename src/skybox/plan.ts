import type { Engine } from "../timeline/skyboxes.js";
import { CUBE_FACES, QUAKE_FACES, type FaceName } from "./faces.js";
import type { Mount } from "./files/mount.js";
import { IMAGE_NAME, type Entry } from "./files/volume.js";
import { defaultHeight, type SkyShader, type SkySun } from "./script/shader.js";
import type { SkyStage } from "./script/stage.js";

/** What one sky is made of, and what it lacks. */
export interface SkyboxInfo {
  name: string;
  /** The script that defines it. */
  script: string | null;
  /** The map that it was found in. */
  map: string | null;
  /** The file of each face that was found. Empty when there is no box. */
  faces: Partial<Record<FaceName, string>>;
  panorama: string | null;
  /** The cloud layers that are drawn, lowest first. */
  layers: { name: string; images: string[]; blend: SkyStage["blend"] }[];
  /** Metres at which it stands in the fog. */
  height: number;
  sun: SkySun | null;
  missingFaces: FaceName[];
  /** Every image that was not found, faces included. */
  missing: string[];
  warnings: string[];
}

/** A sky whose files have been found and not yet read. */
export interface Plan {
  info: SkyboxInfo;
  engine?: Engine;
  /** Six, or none. One with no entry shows a placeholder. */
  faces: { face: FaceName; entry?: Entry }[];
  /** Whether the faces are a cube map for three's `CubeTextureLoader`. */
  isThreeCubeMap?: boolean;
  panorama?: Entry;
  /** An image with no entry is white. */
  layers: { stage: SkyStage; entries: (Entry | undefined)[] }[];
}

export function emptyPlan(name: string, engine?: Engine): Plan {
  const info = {
    name,
    script: null,
    map: null,
    faces: {},
    panorama: null,
    layers: [],
    height: defaultHeight(engine),
    sun: null,
    missingFaces: [],
    missing: [],
    warnings: [],
  };
  return { info, engine, faces: [], layers: [] };
}

export const isEmpty = ({ faces, panorama, layers }: Plan): boolean =>
  faces.length === 0 && layers.length === 0 && !panorama;

const IMAGE_EXTENSIONS = [".tga", ".jpg", ".jpeg", ".png", ".ktx", ".webp", ".bmp"];
const WHITE_IMAGE = /^[$*]white(image)?$/i;

/** A written extension is only a hint. */
export async function findImage(
  mounted: Mount,
  written: string,
  engine?: Engine,
): Promise<Entry | undefined> {
  const stem = written.replace(IMAGE_NAME, "");
  const candidates = new Set<string>();
  if (engine === "warfork") {
    candidates.add(`${stem}.ktx`);
  }
  if (written !== stem) {
    candidates.add(written);
  }
  for (const extension of IMAGE_EXTENSIONS) {
    candidates.add(stem + extension);
  }
  for (const path of candidates) {
    const entry = await mounted.find(path);
    if (entry) {
      return entry;
    }
  }
  return undefined;
}

/**
 * Gives the plan a box from the first of `sets` that is whole, or else from the fullest. Each set
 * names its six images.
 */
async function addBox(plan: Plan, mounted: Mount, sets: [FaceName, string][][]): Promise<void> {
  const { info, engine } = plan;
  let best: { face: FaceName; written: string; entry?: Entry }[] = [];
  const count = (faces: typeof best): number => faces.filter(({ entry }) => entry).length;
  for (const set of sets) {
    const faces = await Promise.all(
      set.map(async ([face, written]) => ({
        face,
        written,
        entry: await findImage(mounted, written, engine),
      })),
    );
    if (best.length === 0 || count(faces) > count(best)) {
      best = faces;
    }
    if (count(best) === best.length) {
      break;
    }
  }
  const lacking = best.filter(({ entry }) => !entry);
  info.missingFaces = lacking.map(({ face }) => face);
  info.missing.push(...new Set(lacking.map(({ written }) => written)));
  if (lacking.length === best.length) {
    return;
  }
  // Warfork needs every face, and Quake 3 the first.
  const isRefused =
    (engine === "warfork" && lacking.length > 0) || (engine === "quake3" && !best[0].entry);
  if (isRefused) {
    const names = info.missingFaces.join(", ");
    info.warnings.push(`The box lacks ${names}, so ${engine} draws none of it.`);
    return;
  }
  plan.faces = best;
  for (const { face, entry } of best) {
    if (entry) {
      info.faces[face] = entry.label;
    }
  }
}

/** `stem` is what stands before each face's suffix. `extension` is tried first. */
export const addBoxAt = (plan: Plan, mounted: Mount, stem: string, extension = ""): Promise<void> =>
  addBox(
    plan,
    mounted,
    [QUAKE_FACES, CUBE_FACES].map((set) => set.map((face) => [face, stem + face + extension])),
  );

export async function planShader(
  mounted: Mount,
  shader: SkyShader,
  script: string,
  engine?: Engine,
): Promise<Plan> {
  const plan = emptyPlan(shader.name, engine);
  const { info } = plan;
  const { box, sides, separator } = shader;
  Object.assign(info, {
    script,
    height: shader.height,
    sun: shader.sun,
    warnings: shader.warnings.map((warning) => `${script}, ${warning}`),
  });
  if (sides) {
    await addBox(plan, mounted, [QUAKE_FACES.map((face, i) => [face, sides[i]])]);
  } else if (box) {
    await addBoxAt(plan, mounted, box + separator);
  }
  for (const stage of shader.stages) {
    const isWhite = stage.images.map((image) => WHITE_IMAGE.test(image));
    const entries = await Promise.all(
      stage.images.map(async (image, i) =>
        isWhite[i] ? undefined : findImage(mounted, image, engine),
      ),
    );
    const missing = stage.images.filter((_, i) => !entries[i] && !isWhite[i]);
    info.missing = [...new Set([...info.missing, ...missing])];
    if (missing.length > 0) {
      continue;
    }
    info.layers.push({
      name: `skybox_cloud_${plan.layers.length}`,
      images: entries.map((entry, i) => entry?.label ?? stage.images[i]),
      blend: stage.blend,
    });
    plan.layers.push({ stage, entries });
  }
  return plan;
}
