import { CustomBlending, FloatType, NoBlending, OneFactor, type Mesh, type Texture } from "three";
import accumulateShader from "../../../shaders/render/accumulate.frag.glsl";
import holdoutShader from "../../../shaders/render/holdout.frag.glsl";
import type { Backend, Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { BACKDROP_ORDER, placedByShader } from "../../rig/drawables.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import type { Settings } from "../settings.js";
import type { Sample } from "../shutter.js";

/** Sets the scene to a second. */
export type StageAt = (t: number) => Promise<void>;

/**
 * Drawn after the backdrops and before the set, it leaves nothing where the sky was. Mirrors keep
 * their sky.
 */
function createHoldout(backend: Backend, { scene, camera }: LoadedProject): Mesh {
  const { mesh } = new FullscreenPass(backend, {
    name: "holdout",
    fragmentShader: holdoutShader,
    blending: NoBlending,
  });
  mesh.onBeforeRender = (_renderer, _scene, drawnBy) => {
    mesh.material.colorWrite = drawnBy === camera;
  };
  scene.add(placedByShader(mesh, "holdout", BACKDROP_ORDER.end));
  return mesh;
}

/**
 * Draws a frame's samples, and averages their linear light. A target takes no memory until it is
 * used.
 */
export class FrameAccumulator {
  readonly light: Target;
  /**
   * Its alpha is the share of each pixel that is not sky. Only a mask or an alpha channel has one.
   */
  readonly coverage: Target;
  readonly #project: LoadedProject;
  readonly #settings: Settings;
  readonly #stageAt: StageAt;
  readonly #holdout: Mesh | undefined;
  readonly #uniforms = { source: { value: null as Texture | null }, weight: { value: 1 } };
  readonly #pass: FullscreenPass;

  constructor(project: LoadedProject, settings: Settings, stageAt: StageAt) {
    const { backend } = project.Sky.rig!.context;
    const { width, height, alpha, passes } = settings;
    this.light = backend.createTarget(width, height, { type: FloatType });
    this.coverage = alpha ? this.light : backend.createTarget(width, height, { type: FloatType });
    this.#project = project;
    this.#settings = settings;
    this.#stageAt = stageAt;
    this.#holdout = alpha || passes.includes("mask") ? createHoldout(backend, project) : undefined;
    this.#pass = new FullscreenPass(backend, {
      name: "accumulate",
      fragmentShader: accumulateShader,
      uniforms: this.#uniforms,
      blendSrc: OneFactor,
      blendDst: OneFactor,
    });
  }

  /**
   * Returns the mean light. It is that of `light`, unless one plain sample made it needless to
   * copy.
   */
  async accumulate(samples: readonly Sample[]): Promise<Texture> {
    const { format, view } = this.#settings;
    if (samples.length === 1 && format !== "exr" && view === "camera" && !this.#holdout) {
      await this.#stageAt(samples[0].t);
      return this.#project.lens.expose(samples[0].t).texture;
    }
    this.#uniforms.weight.value = 1 / samples.length;
    for (const [i, sample] of samples.entries()) {
      await this.#stageAt(sample.t);
      this.#pass.mesh.material.blending = i === 0 ? NoBlending : CustomBlending;
      if (view === "equirect") {
        this.#addPanorama();
      } else {
        this.#addCameraView(sample);
      }
    }
    return this.light.texture;
  }

  #addPanorama(): void {
    const { width, format } = this.#settings;
    const key = format === "exr";
    const panorama = this.#project.Sky.bakeEquirect({ width, type: "half", discs: true, key });
    this.#add(panorama, this.light);
    panorama.dispose();
  }

  #addCameraView({ t, x, y }: Sample): void {
    const { camera, lens } = this.#project;
    const { width, height } = this.#settings;
    const holdout = this.#holdout;
    camera.setViewOffset(width, height, x, y, width, height);
    if (holdout && this.coverage !== this.light) {
      holdout.visible = true;
      this.#add(lens.expose(t).texture, this.coverage);
      holdout.visible = false;
    }
    this.#add(lens.expose(t).texture, this.light);
    camera.clearViewOffset();
  }

  #add(source: Texture, sum: Target): void {
    this.#uniforms.source.value = source;
    this.#pass.draw(sum);
  }
}
