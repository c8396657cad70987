import {
  DataTexture,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  RGBAFormat,
  Texture,
} from "three";
import { messageOf } from "../../timeline/errors.js";
import { readEntry, type Entry } from "../files/volume.js";
import { SKYBOX_LIMITS } from "../limits.js";
import { readHeader, type ImageHeader } from "./header.js";
import { decodeKtx } from "./ktx.js";

/** What a loader's `parse` gives. */
type Parsed = { data: Uint8Array | Uint16Array; width: number; height: number };

/** Each texture holds the file's stored values, with the top row at v = 0. */
async function decode(
  bytes: Uint8Array<ArrayBuffer>,
  { format, width, height }: ImageHeader,
): Promise<Texture> {
  if (format === "ktx") {
    return new DataTexture(decodeKtx(bytes, width, height), width, height);
  }
  if (format === "browser") {
    const bitmap = await createImageBitmap(new Blob([bytes]), {
      premultiplyAlpha: "none",
      colorSpaceConversion: "none",
    }).catch(() => Promise.reject(new Error("it is damaged or cut short")));
    return Object.assign(new Texture(bitmap), { flipY: false });
  }
  const Loader =
    format === "tga"
      ? (await import("three/addons/loaders/TGALoader.js")).TGALoader
      : format === "hdr"
        ? (await import("three/addons/loaders/HDRLoader.js")).HDRLoader
        : (await import("three/addons/loaders/EXRLoader.js")).EXRLoader;
  const { data } = (new Loader() as unknown as { parse(buffer: ArrayBuffer): Parsed }).parse(
    bytes.buffer,
  );
  if (data.length !== 4 * width * height) {
    throw new Error("it has no red, green and blue channels");
  }
  if (format === "tga") {
    return new DataTexture(data, width, height);
  }
  // three gives an EXR with its bottom row first.
  return Object.assign(new DataTexture(data, width, height, RGBAFormat, HalfFloatType), {
    flipY: format === "exr",
  });
}

export function freeImage(texture: Texture): void {
  texture.dispose();
  if (texture.image instanceof ImageBitmap) {
    texture.image.close();
  }
}

export const filtered = <Image extends Texture>(texture: Image): Image =>
  Object.assign(texture, {
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });

/**
 * One sky's images, by label. Every header is checked before any pixel is decoded. `mostSide` is
 * the GPU's limit.
 */
export async function loadImages(
  entries: readonly Entry[],
  mostSide: number,
): Promise<Map<string, Texture>> {
  const blame = (entry: Entry, error: unknown): Error =>
    new Error(
      `${entry.label} cannot be read: ${messageOf(error).replace(/^THREE\.\w+: |\.$/g, "")}.`,
      { cause: error },
    );
  const files: { entry: Entry; bytes: Uint8Array<ArrayBuffer>; header: ImageHeader }[] = [];
  let pixels = 0;
  for (const entry of new Map(entries.map((each) => [each.label, each])).values()) {
    const bytes = await readEntry(entry, SKYBOX_LIMITS.imageBytes);
    try {
      const header = readHeader(bytes);
      if (Math.max(header.width, header.height) > mostSide) {
        throw new Error(
          `it is ${header.width} by ${header.height} pixels, and this GPU takes ${mostSide} a side`,
        );
      }
      if ((pixels += header.width * header.height) > SKYBOX_LIMITS.pixels) {
        throw new Error(`with it the sky passes the limit of ${SKYBOX_LIMITS.pixels} pixels`);
      }
      files.push({ entry, bytes, header });
    } catch (error) {
      throw blame(entry, error);
    }
  }
  const images = new Map<string, Texture>();
  for (const { entry, bytes, header } of files) {
    try {
      images.set(entry.label, filtered(await decode(bytes, header)));
    } catch (error) {
      images.forEach(freeImage);
      throw blame(entry, error);
    }
  }
  return images;
}
