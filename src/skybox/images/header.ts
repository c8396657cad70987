import { imageMeta } from "image-meta";
import { SKYBOX_LIMITS } from "../limits.js";
import { hasJpegEnding, hasPngEnding } from "./ending.js";
import { KTX_HEADER_BYTES, readKtxHeader } from "./ktx.js";
import { checkTgaLength, isTga, readTgaHeader } from "./tga.js";

export interface ImageHeader {
  /** `"browser"` is any format that a browser decodes. */
  format: "browser" | "tga" | "ktx" | "hdr" | "exr";
  width: number;
  height: number;
}

const PNG_MAGIC = 0x8950;
const JPEG_MAGIC = 0xffd8;

/** How much of a file is searched for a header that is text. */
const SEARCHED_BYTES = 65_536;
const EXR_MAGIC = "v/1\x01";
/** The attribute's name and type. Its length follows, and then its four numbers. */
const EXR_WINDOW = "dataWindow\0box2i\0";

function isCutShort(view: DataView): boolean {
  const magic = view.getUint16(0);
  return magic === PNG_MAGIC ? !hasPngEnding(view) : magic === JPEG_MAGIC && !hasJpegEnding(view);
}

function identify(bytes: Uint8Array, view: DataView): ImageHeader {
  const start = new TextDecoder("latin1").decode(bytes.subarray(0, SEARCHED_BYTES));
  if (start.startsWith("KTX 11", 1) && bytes.length >= KTX_HEADER_BYTES) {
    const { width, height } = readKtxHeader(view);
    return { format: "ktx", width, height };
  }
  const radiance = start.startsWith("#?") && /^-Y (\d+) \+X (\d+)$/m.exec(start);
  if (radiance) {
    return { format: "hdr", width: Number(radiance[2]), height: Number(radiance[1]) };
  }
  if (start.startsWith(EXR_MAGIC) && start.includes(EXR_WINDOW)) {
    const at = start.indexOf(EXR_WINDOW) + EXR_WINDOW.length + 4;
    const [left, top, right, bottom] = [0, 1, 2, 3].map((i) => view.getInt32(at + 4 * i, true));
    return { format: "exr", width: right - left + 1, height: bottom - top + 1 };
  }
  if (isTga(view)) {
    const { width, height } = readTgaHeader(view);
    return { format: "tga", width, height };
  }
  const { type = "", width, height } = imageMeta(bytes);
  if (!["jpg", "png", "webp", "bmp"].includes(type)) {
    throw new RangeError(type);
  }
  return { format: "browser", width, height };
}

/**
 * What an image is, by its bytes and not its name. An error's message completes "cannot be read: ".
 */
export function readHeader(bytes: Uint8Array): ImageHeader {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let header: ImageHeader;
  try {
    header = identify(bytes, view);
  } catch (error) {
    throw new Error("it is cut short, or is not a TGA, JPEG, PNG, KTX 1, HDR or EXR image", {
      cause: error,
    });
  }
  const { format, width, height } = header;
  const most = SKYBOX_LIMITS.imageSide;
  if (!(width >= 1 && height >= 1 && width <= most && height <= most)) {
    throw new Error(`it is ${width} by ${height} pixels, and a side is from 1 to ${most}`);
  }
  if (format === "tga") {
    checkTgaLength(view);
  }
  if (format === "browser" && isCutShort(view)) {
    throw new Error("it is damaged or cut short");
  }
  return header;
}
