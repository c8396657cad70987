import type { Settings } from "./settings.js";

/**
 * zlib's fastest. Higher levels take two to six times as long, and would set the pace of a render
 * on a GPU.
 */
const PNG_COMPRESSION_LEVEL = 1;
const JPEG_QUALITY = 95;

const EXR_PASS_PARTS = {
  depth: { name: "depth", channelNames: ["Z"], precision: "f32" as const },
  mask: { name: "mask", channelNames: ["sky"], precision: "f16" as const },
};

async function encodeExr(
  pixels: Buffer,
  { width, height, alpha, passes }: Settings,
): Promise<Uint8Array> {
  const exrs = await import("exrs");
  await exrs.init();
  const parts = [
    { name: "rgba", channelNames: alpha ? exrs.RGBA : exrs.RGB, precision: "f16" as const },
    ...passes.map((pass) => EXR_PASS_PARTS[pass]),
  ];
  const floatCount = pixels.length / Float32Array.BYTES_PER_ELEMENT;
  const floats = new Float32Array(pixels.buffer, pixels.byteOffset, floatCount);
  // The page sends the parts one after another.
  let end = 0;
  const layers = parts.map((part) => {
    const start = end;
    end += width * height * part.channelNames.length;
    return {
      ...part,
      name: parts.length > 1 ? part.name : undefined,
      compression: "zip16" as const,
      interleavedPixels: floats.subarray(start, end),
    };
  });
  return exrs.encodeExr({ width, height, layers });
}

/** A picture file's bytes, from the pixels that the render page uploads. */
export async function encodePicture(pixels: Buffer, settings: Settings): Promise<Uint8Array> {
  const { format, width, height, bits, alpha } = settings;
  if (format === "exr") {
    return encodeExr(pixels, settings);
  }
  const { default: sharp } = await import("sharp");
  const values =
    bits === 16 ? new Uint16Array(pixels.buffer, pixels.byteOffset, pixels.length / 2) : pixels;
  const image = sharp(values, { raw: { width, height, channels: alpha ? 4 : 3 } });
  if (format === "jpg") {
    return image.jpeg({ quality: JPEG_QUALITY, chromaSubsampling: "4:4:4" }).toBuffer();
  }
  // sharp writes 8 bits unless it is told the colour space.
  return image
    .toColourspace(bits === 16 ? "rgb16" : "srgb")
    .png({ compressionLevel: PNG_COMPRESSION_LEVEL })
    .toBuffer();
}
