import { EffectPass, type EffectMaterial } from "postprocessing";
import {
  HalfFloatType,
  type Camera,
  type Texture,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import type { Sky } from "../rig/sky.js";
import { usesChannel, labelsOf } from "../timeline/usage.js";
import { BloomEffect } from "./bloom.js";
import { DitherEffect, FinalDither } from "./dither.js";
import type { LensEffect } from "./effect.js";
import { FocusEffect } from "./focus.js";
import { GradeEffect } from "./grade.js";
import { GrainEffect } from "./grain.js";
import { HeatEffect } from "./heat.js";
import { LutEffect } from "./lut.js";
import { VignetteEffect } from "./vignette.js";
import { WhiteoutEffect } from "./whiteout.js";

/**
 * The effects that some second of the film needs, in order, without the dither. Those it never
 * needs cost nothing.
 */
function askedEffects(Sky: Sky, camera: Camera): LensEffect[] {
  const { timeline } = Sky;
  const blooms =
    usesChannel(timeline, "lens.bloom.intensity") ||
    timeline.acts.some((act) => !act.tracks.has("lens.bloom.intensity"));
  return [
    usesChannel(timeline, "lens.focus.aperture") && new FocusEffect(Sky, camera),
    usesChannel(timeline, "lens.heat.strength") && new HeatEffect(Sky),
    blooms && new BloomEffect(Sky),
    usesChannel(timeline, "lens.vignette") && new VignetteEffect(Sky),
    usesChannel(timeline, "lens.whiteout") && new WhiteoutEffect(Sky),
    new GradeEffect(Sky),
    labelsOf(timeline, "lens.lut.file").length > 0 && new LutEffect(Sky),
    usesChannel(timeline, "lens.grain") && new GrainEffect(Sky),
  ].filter((effect) => effect !== false);
}

/**
 * The effects that a timeline asks for, in order, for one EffectPass of a host's own composer. Tick
 * each before every frame.
 */
export const createEffects = (Sky: Sky, camera: Camera): LensEffect[] => [
  ...askedEffects(Sky, camera),
  new DitherEffect(Sky),
];

/** One timeline's effects, merged into a single pass. */
export class Chain {
  readonly effects: readonly LensEffect[];
  readonly #renderer: WebGLRenderer;
  readonly #dither: FinalDither;
  readonly #pass: EffectPass;
  /** A pass reads only the texture of the target that it is given. */
  readonly #input = { texture: null as Texture | null };
  #width = 0;
  #height = 0;

  constructor(renderer: WebGLRenderer, Sky: Sky, camera: Camera) {
    this.#renderer = renderer;
    this.#dither = new FinalDither(Sky);
    this.effects = [...askedEffects(Sky, camera), this.#dither];
    this.#pass = new EffectPass(camera, ...this.effects);
    (this.#pass.fullscreenMaterial as EffectMaterial).encodeOutput = false;
    this.#pass.initialize(renderer, false, HalfFloatType);
  }

  async prepare(): Promise<void> {
    for (const effect of this.effects) {
      if (effect instanceof LutEffect) await effect.ready;
    }
  }

  run(t: number, light: Texture, depth: Texture, target: WebGLRenderTarget | null): void {
    const pass = this.#pass;
    const { width, height } = light.image as { width: number; height: number };
    if (width !== this.#width || height !== this.#height) {
      pass.setSize((this.#width = width), (this.#height = height));
    }
    if (pass.getDepthTexture() !== depth) {
      pass.setDepthTexture(depth);
    }
    for (let i = 0; i < this.effects.length; i++) {
      this.effects[i].tick(t);
    }
    this.#dither.aimAt(target);
    this.#input.texture = light;
    // A step of 0 holds the pass's own clock still.
    pass.render(this.#renderer, this.#input as WebGLRenderTarget, target, 0);
  }

  dispose(): void {
    this.#pass.dispose();
  }
}
