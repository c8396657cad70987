import {
  Color,
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  FloatType,
  HalfFloatType,
  LinearFilter,
  LinearSRGBColorSpace,
  NearestFilter,
  RepeatWrapping,
  SRGBColorSpace,
  UnsignedByteType,
} from "three";
import { VIEW_MODES } from "../../../shaders/lib/frame-layout.js";
import type { Rig } from "../rig.js";
import { drawPanorama } from "./panorama.js";

export interface EquirectOptions {
  /** Twice the height. Default: 512; at least 256. */
  width?: number;
  /** `"float"` and `"half"` are linear, and `"byte"` is sRGB. Default: `"float"`. */
  type?: "float" | "half" | "byte";
  /**
   * Whether to draw the discs and the stars, for a picture and not for lighting. Default: false.
   */
  discs?: boolean;
  /**
   * Whether to draw those, and the key at its whole strength, as an HDRI has it. Default: false.
   */
  key?: boolean;
}

const MIN_WIDTH = 256;

function toFloats(halves: Uint16Array): Float32Array {
  return new Float32Array(halves).map((half) => DataUtils.fromHalfFloat(half));
}

function toSrgbBytes(halves: Uint16Array): Uint8Array {
  const floats = toFloats(halves);
  const bytes = new Uint8ClampedArray(floats.length).fill(255);
  const color = new Color();
  for (let i = 0; i < floats.length; i += 4) {
    color.fromArray(floats, i).convertLinearToSRGB().multiplyScalar(255).toArray(bytes, i);
  }
  return new Uint8Array(bytes.buffer);
}

const ENCODINGS = {
  float: { encode: toFloats, type: FloatType, colorSpace: LinearSRGBColorSpace },
  half: {
    encode: (halves: Uint16Array) => halves,
    type: HalfFloatType,
    colorSpace: LinearSRGBColorSpace,
  },
  byte: { encode: toSrgbBytes, type: UnsignedByteType, colorSpace: SRGBColorSpace },
};

/** The sky of a rig's last tick, in sky space, as a texture whose row 0 is straight down. */
export function bakeEquirect(
  rig: Rig,
  { width = 512, type = "float", discs = false, key = false }: EquirectOptions = {},
): DataTexture {
  const { backend, frame } = rig.context;
  const widest = backend.maxTextureSize;
  if (!(width >= MIN_WIDTH && width <= widest && width % 2 === 0)) {
    throw new RangeError(
      `A panorama's width is an even number from ${MIN_WIDTH} to ${widest}, not ${width}.`,
    );
  }
  if (!Object.hasOwn(ENCODINGS, type)) {
    throw new RangeError(
      `A panorama's type is "float", "half" or "byte", not ${JSON.stringify(type)}.`,
    );
  }

  const height = width / 2;
  // It is drawn in half floats, which every driver can blend.
  const target = backend.createTarget(width, height);
  const halves = new Uint16Array(width * height * 4);
  try {
    const keylessMode = discs ? VIEW_MODES.panorama : VIEW_MODES.environment;
    const mode = key ? VIEW_MODES.hdri : keylessMode;
    rig.withFrame(() => drawPanorama(frame, rig.parts, target, mode));
    backend.readPixels(target, halves);
  } finally {
    target.dispose();
  }

  const { encode, ...storage } = ENCODINGS[type];
  // A texture that asks for a filter which the GPU lacks is black.
  const filter = type === "float" && !backend.canFilterFloats ? NearestFilter : LinearFilter;
  return Object.assign(new DataTexture(encode(halves), width, height), storage, {
    mapping: EquirectangularReflectionMapping,
    minFilter: filter,
    magFilter: filter,
    wrapS: RepeatWrapping,
    needsUpdate: true,
  });
}
