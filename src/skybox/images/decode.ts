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

/** The part of three's loaders that is used here. */
interface Parser {
  parse(buffer: ArrayBuffer): { data: Uint8Array | Uint16Array };
}

/** Each is fetched only when a sky needs it. */
async function parserFor(format: "tga" | "hdr" | "exr"): Promise<Parser> {
  if (format === "tga") {
    const { TGALoader } = await import("three/addons/loaders/TGALoader.js");
    return new TGALoader() as unknown as Parser;
  }
  if (format === "hdr") {
    const { HDRLoader } = await import("three/addons/loaders/HDRLoader.js");
    return new HDRLoader() as unknown as Parser;
  }
  const { EXRLoader } = await import("three/addons/loaders/EXRLoader.js");
  return new EXRLoader() as unknown as Parser;
}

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
  const parser = await parserFor(format);
  const { data } = parser.parse(bytes.buffer);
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

export const withMipmaps = <Image extends Texture>(texture: Image): Image =>
  Object.assign(texture, {
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });

function unreadable(entry: Entry, error: unknown): Error {
  const reason = messageOf(error).replace(/^THREE\.\w+: |\.$/g, "");
  return new Error(`${entry.label} cannot be read: ${reason}.`, { cause: error });
}

/**
 * One sky's images, by label. Every header is checked before any pixel is decoded. `mostSide` is
 * the GPU's limit.
 */
export async function loadImages(
  entries: readonly Entry[],
  mostSide: number,
): Promise<Map<string, Texture>> {
  const files: { entry: Entry; bytes: Uint8Array<ArrayBuffer>; header: ImageHeader }[] = [];
  let pixels = 0;
  const byLabel = new Map(entries.map((entry) => [entry.label, entry]));
  for (const entry of byLabel.values()) {
    const bytes = await readEntry(entry, SKYBOX_LIMITS.imageBytes);
    try {
      const header = readHeader(bytes);
      if (Math.max(header.width, header.height) > mostSide) {
        throw new Error(
          `it is ${header.width} by ${header.height} pixels, and this GPU takes ${mostSide} a side`,
        );
      }
      pixels += header.width * header.height;
      if (pixels > SKYBOX_LIMITS.pixels) {
        throw new Error(`with it the sky passes the limit of ${SKYBOX_LIMITS.pixels} pixels`);
      }
      files.push({ entry, bytes, header });
    } catch (error) {
      throw unreadable(entry, error);
    }
  }
  const images = new Map<string, Texture>();
  for (const { entry, bytes, header } of files) {
    try {
      images.set(entry.label, withMipmaps(await decode(bytes, header)));
    } catch (error) {
      images.forEach(freeImage);
      throw unreadable(entry, error);
    }
  }
  return images;
}
