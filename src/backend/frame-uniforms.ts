import { DataTexture, type IUniform, type Texture } from "three";
import { FLOATS_IN, type Fields, type PackedStruct } from "../../shaders/declare.js";
import { FRAME_LAYOUT, FRAME_VECTORS } from "../../shaders/lib/frame-layout.js";

/** A float is a number, and anything longer is an array to write into. */
type StructView<Struct extends Fields> = {
  -readonly [Field in keyof Struct]: Struct[Field] extends "float" ? number : Float32Array;
};

/** An object whose fields read and write their places in `data`. */
function viewOf<Struct extends Fields>(
  data: Float32Array,
  { fields, offsets }: PackedStruct<Struct>,
): StructView<Struct> {
  const view = {} as StructView<Struct>;
  for (const field in fields) {
    const offset = offsets[field];
    const length = FLOATS_IN[fields[field]];
    const asNumber = {
      get: () => data[offset],
      set(value: number) {
        data[offset] = value;
      },
    };
    const asArray = { value: data.subarray(offset, offset + length) };
    Object.defineProperty(view, field, length === 1 ? asNumber : asArray);
  }
  return view;
}

/** The samplers of shaders/lib/frame.glsl. */
const MAP_NAMES = ["skyViewLut", "skyCloudShadowMap", "skyCloudMap"] as const;
type MapName = (typeof MAP_NAMES)[number];

/** One black texel with an alpha of 1: no sky, and no cloud. */
const BLANK = new DataTexture(Uint8Array.of(0, 0, 0, 255), 1, 1);
BLANK.needsUpdate = true;

/** Zeros, with which the shaders leave a surface as it is. */
const NO_SKY = new Float32Array(4 * FRAME_VECTORS);

/**
 * The uniforms of `airChunk`, to spread into a ShaderMaterial's own. They hold the sky of whichever
 * scene is being drawn, so two skies can share a material.
 */
export const airUniforms: Readonly<Record<"skyFrameData" | MapName, IUniform>> = {
  skyFrameData: { value: NO_SKY },
  skyViewLut: { value: BLANK },
  skyCloudShadowMap: { value: BLANK },
  skyCloudMap: { value: BLANK },
};

/** The frames that have been pushed, outermost first. The shaders see the last. */
const stack: FrameUniforms[] = [];

function bindLastFrame(): void {
  const frame = stack.at(-1);
  airUniforms.skyFrameData.value = frame?.data ?? NO_SKY;
  for (const name of MAP_NAMES) {
    airUniforms[name].value = frame?.maps[name] ?? BLANK;
  }
}

/** What one sky tells the shaders. shaders/lib/frame-layout.ts describes each field. */
export class FrameUniforms {
  readonly data = NO_SKY.slice();
  readonly camera = viewOf(this.data, FRAME_LAYOUT.camera);
  readonly lights = viewOf(this.data, FRAME_LAYOUT.lights);
  readonly air = viewOf(this.data, FRAME_LAYOUT.air);
  readonly atmosphere = viewOf(this.data, FRAME_LAYOUT.atmosphere);
  readonly cloudShadow = viewOf(this.data, FRAME_LAYOUT.cloudShadow);
  /** Written by `setMap`. */
  readonly maps: Partial<Record<MapName, Texture>> = {};
  readonly #cameraData = this.data.subarray(0, FRAME_LAYOUT.camera.end);
  /** For each `push`, what belonged to the camera that it interrupted. */
  readonly #saved: { cameraData: Float32Array; cloudMap?: Texture }[] = [];
  #depth = 0;

  /** With no texture, it is blank. */
  setMap(name: MapName, texture?: Texture): void {
    this.maps[name] = texture;
    bindLastFrame();
  }

  /** Shows this frame to the shaders until `pop`, which also puts its camera and cloud map back. */
  push(): void {
    this.#saved[this.#depth] ??= { cameraData: this.#cameraData.slice() };
    const saved = this.#saved[this.#depth++];
    saved.cameraData.set(this.#cameraData);
    saved.cloudMap = this.maps.skyCloudMap;
    stack.push(this);
    bindLastFrame();
  }

  pop(): void {
    const saved = this.#saved[--this.#depth];
    this.#cameraData.set(saved.cameraData);
    stack.pop();
    this.setMap("skyCloudMap", saved.cloudMap);
  }

  /** Frees the blank texel. Another sky that still needs it uploads it again. */
  dispose(): void {
    BLANK.dispose();
  }
}
