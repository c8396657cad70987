import { imageMeta } from "image-meta";
import { SKYBOX_LIMITS } from "../limits.js";
import { KTX_HEADER_BYTES, ktxWord } from "./ktx.js";

export interface ImageHeader {
  /** `"browser"` is any format that a browser decodes. */
  format: "browser" | "tga" | "ktx" | "hdr" | "exr";
  width: number;
  height: number;
}

const TGA_HEADER_BYTES = 18;
const TGA_TYPES = [1, 2, 3, 9, 10, 11];

/** three's decoder fills out a short TGA with black, so its length is checked here. */
function checkTgaLength(view: DataView, pixels: number): void {
  const pixelBytes = view.getUint8(16) >> 3;
  let at =
    TGA_HEADER_BYTES +
    view.getUint8(0) +
    view.getUint8(1) * view.getUint16(5, true) * (view.getUint8(7) >> 3);
  if (view.getUint8(2) < 8) {
    [at, pixels] = [at + pixels * pixelBytes, 0];
  }
  while (pixels > 0 && at < view.byteLength) {
    const packet = view.getUint8(at);
    pixels -= (packet & 127) + 1;
    at += 1 + pixelBytes * (packet & 128 ? 1 : (packet & 127) + 1);
  }
  if (pixels > 0 || at > view.byteLength) {
    throw new Error("it is cut short");
  }
}

function identify(bytes: Uint8Array, view: DataView): ImageHeader {
  const start = new TextDecoder("latin1").decode(bytes.subarray(0, 65_536));
  if (start.startsWith("KTX 11", 1) && bytes.length >= KTX_HEADER_BYTES) {
    return { format: "ktx", width: ktxWord(view, 6), height: ktxWord(view, 7) };
  }
  const radiance = start.startsWith("#?") && /^-Y (\d+) \+X (\d+)$/m.exec(start);
  if (radiance) {
    return { format: "hdr", width: Number(radiance[2]), height: Number(radiance[1]) };
  }
  const window = start.startsWith("v/1\x01") ? start.indexOf("dataWindow\0box2i\0") : -1;
  if (window > 0) {
    const [left, top, right, bottom] = [0, 1, 2, 3].map((i) =>
      view.getInt32(window + 21 + 4 * i, true),
    );
    return { format: "exr", width: right - left + 1, height: bottom - top + 1 };
  }
  // A TGA has no magic number, but no other format begins with a byte of 0 or 1 in second place.
  if (
    bytes.length >= TGA_HEADER_BYTES &&
    bytes[1] <= 1 &&
    TGA_TYPES.includes(bytes[2]) &&
    [8, 16, 24, 32].includes(bytes[16])
  ) {
    return { format: "tga", width: view.getUint16(12, true), height: view.getUint16(14, true) };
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
    checkTgaLength(view, width * height);
  }
  return header;
}
