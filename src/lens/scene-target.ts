import { DepthTexture, FloatType, type Camera, type Scene } from "three";
import type { Backend, Target } from "../backend/backend.js";
import type { EmittersPart } from "../rig/emitters/emitters.js";
import type { SoftParticlePass } from "../rig/emitters/soft-particle-pass.js";
import type { Part } from "../rig/part.js";
import { settingsFor } from "../rig/quality.js";
import type { Sky } from "../rig/sky.js";

const isEmitters = (part: Part): part is EmittersPart => "softParticlePass" in part;

/** Holds the scene's linear light and its depth, before any effect. */
export class SceneTarget {
  readonly target: Target;
  readonly #backend: Backend;
  readonly #Sky: Sky;

  constructor(backend: Backend, Sky: Sky) {
    this.target = backend.createTarget(1, 1, {
      depthBuffer: true,
      depthTexture: new DepthTexture(1, 1, FloatType),
    });
    this.#backend = backend;
    this.#Sky = Sky;
  }

  draw(scene: Scene, camera: Camera, width: number, height: number): void {
    this.#resize(width, height);
    const softParticles = this.#neededSoftParticlePass();
    try {
      softParticles?.hideFrom(camera);
      this.#backend.drawScene(scene, camera, this.target);
    } finally {
      softParticles?.hideFrom();
    }
    softParticles?.draw(camera, this.target);
  }

  dispose(): void {
    this.target.dispose();
  }

  #resize(width: number, height: number): void {
    const { target } = this;
    const samples = Math.min(settingsFor(this.#Sky.quality).multisamples, this.#backend.maxSamples);
    if (target.samples !== samples) {
      target.samples = samples;
      // It is made again when it is next drawn to.
      target.dispose();
    }
    target.setSize(width, height);
  }

  #neededSoftParticlePass(): SoftParticlePass | undefined {
    const pass = this.#Sky.rig?.parts.find(isEmitters)?.softParticlePass;
    return pass?.isNeeded ? pass : undefined;
  }
}
