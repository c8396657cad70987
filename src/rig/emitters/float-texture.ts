import { DataTexture, FloatType, RGBAFormat } from "three";

/** A table for `texelFetch`, four floats to a texel. */
export function createFloatTexture(data: Float32Array, width: number): DataTexture {
  const texture = new DataTexture(data, width, data.length / 4 / width, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
