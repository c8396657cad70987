import {
  NormalBlending,
  Uniform,
  Vector2,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import grow from "../../shaders/lens/bloom-grow.frag.glsl";
import shrink from "../../shaders/lens/bloom-shrink.frag.glsl";
import shader from "../../shaders/lens/bloom.glsl";
import { lerp } from "../model/math.js";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { CH } from "../timeline/layout.js";
import { LensEffect } from "./effect.js";
import { lightTarget, Step } from "./passes.js";

/**
 * The widest level has about this many lines at any frame size, so the spill keeps its size in the
 * picture.
 */
const FEWEST_LINES = 10;
/** The share of the spill that is added at intensity 1. */
const GAIN = 0.6;

const uniforms = () => ({ spillMap: new Uniform<Texture | null>(null), spillGain: new Uniform(0) });

/**
 * Lets bright light spill. It starts at a quarter of the frame's size, which is most of why it is
 * cheap.
 */
export class BloomEffect extends LensEffect<ReturnType<typeof uniforms>> {
  readonly #shared = {
    reach: new Uniform(new Vector2()),
    bright: new Uniform(new Vector2(1, 1)),
    share: new Uniform(0),
  };
  readonly #first = new Step("bloom: bright", shrink, {
    uniforms: this.#shared,
    defines: { FIRST: 1 },
  });
  readonly #shrink = new Step("bloom: shrink", shrink, { uniforms: this.#shared });
  readonly #grow = new Step("bloom: grow", grow, {
    uniforms: this.#shared,
    blending: NormalBlending,
    transparent: true,
  });
  readonly #levels: WebGLRenderTarget[] = [];

  constructor(Sky: SkyModel) {
    super(Sky, "bloom", shader, uniforms());
  }

  protected show({ values }: SkyState): void {
    const { bloom, exposure } = CH.lens;
    this.own.spillGain.value = GAIN * values[bloom.intensity];
    this.#shared.bright.value.set(2 ** values[exposure], values[bloom.threshold]);
    this.#shared.share.value = lerp(0.3, 0.9, values[bloom.radius]);
  }

  override setSize(width: number, height: number): void {
    const count = Math.max(2, 1 + Math.round(Math.log2(height / 4 / FEWEST_LINES)));
    for (const level of this.#levels.splice(count)) {
      level.dispose();
    }
    for (let i = 0; i < count; i++) {
      (this.#levels[i] ??= lightTarget()).setSize(
        Math.ceil(width / (4 << i)),
        Math.ceil(height / (4 << i)),
      );
    }
    this.own.spillMap.value = this.#levels[0].texture;
  }

  override update(renderer: WebGLRenderer, frame: WebGLRenderTarget): void {
    const levels = this.#levels;
    const reach = this.#shared.reach.value;
    for (let i = 0; i < levels.length; i++) {
      const spread = i === 0 ? 0.25 : 0.45;
      reach.set(spread / levels[i].width, spread / levels[i].height);
      (i === 0 ? this.#first : this.#shrink).run(
        renderer,
        i === 0 ? frame : levels[i - 1],
        levels[i],
      );
    }
    for (let i = levels.length - 1; i > 0; i--) {
      reach.set(0.75 / levels[i].width, 0.75 / levels[i].height);
      this.#grow.run(renderer, levels[i], levels[i - 1]);
    }
  }

  override dispose(): void {
    for (const made of [this.#first, this.#shrink, this.#grow, ...this.#levels]) {
      made.dispose();
    }
  }
}
