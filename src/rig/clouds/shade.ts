import { UnsignedByteType, type IUniform } from "three";
import fragmentShader from "../../../shaders/cloud-shade.frag.glsl";
import { deckClosure, deckCover } from "../../model/deck.js";
import { CH } from "../../timeline/layout.js";
import { showFrame, slotOf } from "../frame.js";
import { createMap, screenMaterial } from "../painter.js";
import type { Stagecraft } from "../part.js";
import { floats } from "../uniforms.js";

const EYE = slotOf("skyEye");
const KEY_DIRECTION = slotOf("skyKeyDirection");
const ORIGIN = slotOf("skyShadeOrigin");
const SCALE = slotOf("skyShadeScale");
const STRENGTH = slotOf("skyShadeStrength");
const SLANT = slotOf("skyShadeSlant");
const BEYOND = slotOf("skyShadeBeyond");
const TOP = slotOf("skyCloudTop");

const SIDE = { draft: 96, standard: 256, final: 512 } as const;
/** The map's width on the ground, at a cloud scale of 1. */
const WIDTH_M = 16_384;
/**
 * A lower key is shaded as one of this slope, since its beam would cross the deck beyond the
 * horizon.
 */
const LEAST_RISE = 0.05;

/** How much of the key the deck lets through to the ground round the eye. */
export class CloudShade {
  readonly #craft: Stagecraft;
  readonly #map;
  readonly #material;
  /** The map's middle in sky space. */
  readonly #middle = floats(2);
  readonly #drift: Float32Array;

  constructor(
    craft: Stagecraft,
    uniforms: Record<string, IUniform> & { skyDrift: IUniform<Float32Array> },
  ) {
    this.#craft = craft;
    this.#drift = uniforms.skyDrift.value;
    this.#map = createMap(SIDE[craft.quality], SIDE[craft.quality], { type: UnsignedByteType });
    this.#material = screenMaterial("Sky_cloudShade", fragmentShader, {
      uniforms: { ...uniforms, middle: this.#middle },
    });
  }

  tick(values: Float64Array, isShown: boolean): void {
    const { data } = this.#craft.frame;
    const rise = Math.max(LEAST_RISE, data[KEY_DIRECTION + 1]);
    const hasKey = values[CH.key.intensity] > 0;
    data[STRENGTH] =
      isShown && hasKey && values[CH.clouds.coverage] > 0 ? values[CH.clouds.shadow] : 0;
    data[SCALE] = 1 / (WIDTH_M * values[CH.clouds.scale]);
    data[SLANT] = data[KEY_DIRECTION] / rise;
    data[SLANT + 1] = data[KEY_DIRECTION + 2] / rise;
    data[BEYOND] = (1 - deckCover(values)) * (1 - deckClosure(values));
    data[TOP] = values[CH.clouds.height] + values[CH.clouds.thickness];
  }

  bake(isForced: boolean): void {
    const { frame, painter } = this.#craft;
    if (frame.data[STRENGTH] === 0 && !isForced) {
      return;
    }
    const texel = 1 / (frame.data[SCALE] * this.#map.width);
    for (let axis = 0; axis < 2; axis++) {
      // The texels drift with the clouds, so that a shadow's edge does not crawl.
      const drift = this.#drift[2 * axis] * this.#drift[3];
      this.#middle.value[axis] =
        Math.round((frame.data[EYE + 2 * axis] + drift) / texel) * texel - drift;
    }
    painter.paint(this.#material, this.#map);
    frame.shadeMap = this.#map.texture;
    showFrame(frame);
    this.follow();
  }

  /** Tells the frame where its present eye is in the map. */
  follow(): void {
    const { data } = this.#craft.frame;
    for (let axis = 0; axis < 2; axis++) {
      data[ORIGIN + axis] = 0.5 + (data[EYE + 2 * axis] - this.#middle.value[axis]) * data[SCALE];
    }
  }

  dispose(): void {
    this.#map.dispose();
    this.#material.dispose();
  }
}
