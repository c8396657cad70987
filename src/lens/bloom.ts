import { NormalBlending, Uniform, Vector2, type Texture } from "three";
import downsampleShader from "../../shaders/lens/bloom-downsample.frag.glsl";
import upsampleShader from "../../shaders/lens/bloom-upsample.frag.glsl";
import shader from "../../shaders/lens/bloom.glsl";
import type { Renderer, Target } from "../backend/backend.js";
import { createTarget } from "../backend/webgl/webgl-backend.js";
import { lerp } from "../model/math.js";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { EffectStep } from "./effect-step.js";
import { LensEffect } from "./effect.js";

/** The first level is this much smaller than the frame, which is most of why the bloom is cheap. */
const FIRST_DOWNSCALE = 4;
/**
 * The last level has about this many rows at any frame size, so the bloom keeps its size in the
 * picture.
 */
const LAST_LEVEL_ROWS = 10;
/** How far the taps reach, in texels of the smaller level. */
const TAP_REACH = { first: 0.25, down: 0.45, up: 0.75 };
/** A smaller level's weight in the blend, at a radius of 0 and of 1. */
const TIGHT_WEIGHT = 0.3;
const WIDE_WEIGHT = 0.9;
/** The share of the bloom that is added at an intensity of 1. */
const GAIN = 0.6;

const createUniforms = () => ({
  bloomMap: new Uniform<Texture | null>(null),
  bloomGain: new Uniform(0),
});

/** Lets bright light spill, by way of a chain of ever smaller levels. */
export class BloomEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  readonly #stepUniforms = {
    tapReach: { value: new Vector2() },
    exposureGain: { value: 1 },
    threshold: { value: 1 },
    weight: { value: 0 },
  };
  readonly #brightPass = new EffectStep({
    name: "bloom: bright pass",
    fragmentShader: downsampleShader,
    uniforms: this.#stepUniforms,
    defines: { IS_FIRST_LEVEL: true },
  });
  readonly #downsample = new EffectStep({
    name: "bloom: downsample",
    fragmentShader: downsampleShader,
    uniforms: this.#stepUniforms,
  });
  readonly #upsample = new EffectStep({
    name: "bloom: upsample",
    fragmentShader: upsampleShader,
    uniforms: this.#stepUniforms,
    blending: NormalBlending,
    transparent: true,
  });
  readonly #levels: Target[] = [];

  constructor(Sky: SkyModel) {
    super(Sky, "bloom", shader, createUniforms());
  }

  protected setUniforms({ values }: SkyState): void {
    const { bloom, exposure } = CH.lens;
    this.inputs.bloomGain.value = GAIN * values[bloom.intensity];
    this.#stepUniforms.exposureGain.value = 2 ** values[exposure];
    this.#stepUniforms.threshold.value = values[bloom.threshold];
    this.#stepUniforms.weight.value = lerp(TIGHT_WEIGHT, WIDE_WEIGHT, values[bloom.radius]);
  }

  override setSize(width: number, height: number): void {
    const halvings = Math.round(Math.log2(height / FIRST_DOWNSCALE / LAST_LEVEL_ROWS));
    const count = 1 + Math.max(1, halvings);
    for (const level of this.#levels.splice(count)) {
      level.dispose();
    }
    for (let i = 0; i < count; i++) {
      const downscale = FIRST_DOWNSCALE << i;
      this.#levels[i] ??= createTarget(1, 1);
      this.#levels[i].setSize(Math.ceil(width / downscale), Math.ceil(height / downscale));
    }
    this.inputs.bloomMap.value = this.#levels[0].texture;
  }

  override update(renderer: Renderer, frame: Target): void {
    const levels = this.#levels;
    this.#setTapReach(TAP_REACH.first, levels[0]);
    this.#brightPass.run(renderer, frame, levels[0]);
    for (let i = 1; i < levels.length; i++) {
      this.#setTapReach(TAP_REACH.down, levels[i]);
      this.#downsample.run(renderer, levels[i - 1], levels[i]);
    }
    for (let i = levels.length - 1; i > 0; i--) {
      this.#setTapReach(TAP_REACH.up, levels[i]);
      this.#upsample.run(renderer, levels[i], levels[i - 1]);
    }
  }

  override dispose(): void {
    for (const resource of [this.#brightPass, this.#downsample, this.#upsample, ...this.#levels]) {
      resource.dispose();
    }
  }

  #setTapReach(texels: number, level: Target): void {
    this.#stepUniforms.tapReach.value.set(texels / level.width, texels / level.height);
  }
}
