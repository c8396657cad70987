import { DataTexture, type IUniform, type Texture } from "three";
import layout from "../../shaders/lib/frame.glsl";
import { copyTriple } from "./uniforms.js";

const LENGTH = 4 * Number(/skyFrame\[(\d+)\];/.exec(layout)![1]);

/** Where one of the values in shaders/lib/frame.glsl lies in a frame's `data`. */
export function slotOf(name: string): number {
  const [, index, component] = new RegExp(`#define ${name} skyFrame\\[(\\d+)\\]\\.(\\w)`).exec(
    layout,
  )!;
  return 4 * Number(index) + "xyzw".indexOf(component);
}

/** One black texel with an alpha of 1: no sky, and no cloud. */
const BLANK = new DataTexture(Uint8Array.of(0, 0, 0, 255), 1, 1);
BLANK.needsUpdate = true;

/** What one sky tells the shaders. A new one leaves a surface as it is. */
export class Frame {
  readonly data = new Float32Array(LENGTH);
  viewMap: Texture = BLANK;
  shadeMap: Texture = BLANK;
  cloudMap: Texture = BLANK;

  /** Copies three numbers to `slot`, each times `scale`. */
  setTriple(slot: number, from: ArrayLike<number>, at = 0, scale = 1): void {
    copyTriple(this.data, slot, from, at, scale);
  }

  clearClouds(): void {
    this.cloudMap = BLANK;
  }

  /** Frees the blank texel. Another sky that still needs it uploads it again. */
  dispose(): void {
    BLANK.dispose();
  }
}

export const NO_SKY = new Frame();

/**
 * The uniforms of `airChunk`, to spread into a ShaderMaterial's own. They hold the sky of whichever
 * scene is being drawn, so two skies can share a material.
 */
export const airUniforms: Readonly<
  Record<"skyFrame" | "skyViewMap" | "skyShadeMap" | "skyCloudMap", IUniform>
> = {
  skyFrame: { value: NO_SKY.data },
  skyViewMap: { value: BLANK },
  skyShadeMap: { value: BLANK },
  skyCloudMap: { value: BLANK },
};

export function showFrame(frame: Frame): void {
  airUniforms.skyFrame.value = frame.data;
  airUniforms.skyViewMap.value = frame.viewMap;
  airUniforms.skyShadeMap.value = frame.shadeMap;
  airUniforms.skyCloudMap.value = frame.cloudMap;
}
