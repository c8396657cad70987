import {
  Color,
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  FloatType,
  HalfFloatType,
  LinearFilter,
  LinearSRGBColorSpace,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
} from "three";
import { createMap } from "../painter.js";
import type { Rig } from "../rig.js";
import { paintPanorama } from "./panorama.js";

export interface EquirectOptions {
  /** Twice the height. Default: 512; at least 256. */
  width?: number;
  /** `"float"` and `"half"` are linear, and `"byte"` is sRGB. Default: `"float"`. */
  type?: "float" | "half" | "byte";
  /**
   * Whether to draw the discs and the stars, for a picture and not for lighting. Default: false.
   */
  discs?: boolean;
}

const floatsOf = (halves: Uint16Array): Float32Array =>
  new Float32Array(halves).map((half) => DataUtils.fromHalfFloat(half));

function srgbBytes(floats: Float32Array): Uint8Array {
  const bytes = new Uint8ClampedArray(floats.length).fill(255);
  const color = new Color();
  for (let i = 0; i < floats.length; i += 4) {
    color.fromArray(floats, i).convertLinearToSRGB().multiplyScalar(255).toArray(bytes, i);
  }
  return new Uint8Array(bytes.buffer);
}

/** The sky of a rig's last tick, in sky space, as a texture whose row 0 is straight down. */
export function bakeEquirect(
  rig: Rig,
  { width = 512, type = "float", discs = false }: EquirectOptions = {},
): DataTexture {
  const { renderer } = rig.craft;
  const widest = renderer.capabilities.maxTextureSize;
  if (!(width >= 256 && width <= widest && width % 2 === 0)) {
    throw new RangeError(
      `A panorama's width is an even number from 256 to ${widest}, not ${width}.`,
    );
  }
  if (!["float", "half", "byte"].includes(type)) {
    throw new RangeError(
      `A panorama's type is "float", "half" or "byte", not ${JSON.stringify(type)}.`,
    );
  }
  const height = width / 2;
  // Half floats can be blended on every driver.
  const target = createMap(width, height);
  const halves = new Uint16Array(width * height * 4);
  try {
    rig.withFrame(() => paintPanorama(rig.craft, rig.parts, target, discs));
    renderer.readRenderTargetPixels(target, 0, 0, width, height, halves);
  } finally {
    target.dispose();
  }

  const texture =
    type === "byte"
      ? new DataTexture(srgbBytes(floatsOf(halves)), width, height)
      : new DataTexture(
          type === "half" ? halves : floatsOf(halves),
          width,
          height,
          RGBAFormat,
          type === "half" ? HalfFloatType : FloatType,
        );
  texture.mapping = EquirectangularReflectionMapping;
  texture.colorSpace = type === "byte" ? SRGBColorSpace : LinearSRGBColorSpace;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.wrapS = RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}
