import { EffectPass, type EffectMaterial } from "postprocessing";
import { HalfFloatType, type Camera, type Texture } from "three";
import type { Renderer, Target } from "../backend/backend.js";
import { backendOf } from "../backend/webgl/webgl-backend.js";
import type { Sky } from "../rig/sky.js";
import { labelsOf, usesChannel } from "../timeline/usage.js";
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
 * The effects that some second of the film needs, in order, without the dither. The rest cost
 * nothing.
 */
function neededEffects(Sky: Sky, camera: Camera): LensEffect[] {
  const { timeline } = Sky;
  const uses = (channel: string): boolean => usesChannel(timeline, channel);
  const hasDefaultBloom = timeline.acts.some((act) => !act.tracks.has("lens.bloom.intensity"));
  const effects: LensEffect[] = [];
  if (uses("lens.focus.aperture")) {
    effects.push(new FocusEffect(Sky, camera));
  }
  if (uses("lens.heat.strength")) {
    effects.push(new HeatEffect(Sky));
  }
  if (uses("lens.bloom.intensity") || hasDefaultBloom) {
    effects.push(new BloomEffect(Sky));
  }
  if (uses("lens.vignette")) {
    effects.push(new VignetteEffect(Sky));
  }
  if (uses("lens.whiteout")) {
    effects.push(new WhiteoutEffect(Sky));
  }
  effects.push(new GradeEffect(Sky));
  if (labelsOf(timeline, "lens.lut.file").length > 0) {
    effects.push(new LutEffect(Sky));
  }
  if (uses("lens.grain")) {
    effects.push(new GrainEffect(Sky));
  }
  return effects;
}

/**
 * The effects that a timeline asks for, in order, for one EffectPass of a host's own composer. Tick
 * each before every frame.
 */
export function createEffects(Sky: Sky, camera: Camera): LensEffect[] {
  return [...neededEffects(Sky, camera), new DitherEffect(Sky)];
}

/** One timeline's effects, merged into a single pass. */
export class EffectChain {
  readonly effects: readonly LensEffect[];
  readonly #renderer: Renderer;
  readonly #dither: FinalDither;
  readonly #pass: EffectPass;
  #width = 0;
  #height = 0;

  constructor(renderer: Renderer, Sky: Sky, camera: Camera) {
    this.#renderer = renderer;
    this.#dither = new FinalDither(Sky);
    this.effects = [...neededEffects(Sky, camera), this.#dither];
    this.#pass = new EffectPass(camera, ...this.effects);
    (this.#pass.fullscreenMaterial as EffectMaterial).encodeOutput = false;
    this.#pass.initialize(renderer, false, HalfFloatType);
  }

  async prepare(): Promise<void> {
    await this.effects.find((effect) => effect instanceof LutEffect)?.ready;
  }

  run(t: number, light: Texture, depth: Texture, target: Target | null): void {
    const pass = this.#pass;
    this.#resize(light.image as { width: number; height: number });
    if (pass.getDepthTexture() !== depth) {
      pass.setDepthTexture(depth);
    }
    for (const effect of this.effects) {
      effect.tick(t);
    }
    this.#dither.setTarget(target);
    // A pass reads only the texture of its input, and a time step of 0 holds its own clock still.
    const input = { texture: light } as Target;
    backendOf(this.#renderer).withSavedState((renderer) => pass.render(renderer, input, target, 0));
  }

  dispose(): void {
    this.#pass.dispose();
  }

  #resize({ width, height }: { width: number; height: number }): void {
    if (width === this.#width && height === this.#height) {
      return;
    }
    this.#width = width;
    this.#height = height;
    this.#pass.setSize(width, height);
  }
}
