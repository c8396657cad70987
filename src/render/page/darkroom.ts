import {
  CustomBlending,
  FloatType,
  Mesh,
  NoBlending,
  OneFactor,
  UnsignedByteType,
  Vector2,
  WebGLRenderTarget,
  type Texture,
} from "three";
import addShader from "../../../shaders/render/add.frag.glsl";
import distanceShader from "../../../shaders/render/distance.frag.glsl";
import nv12Shader from "../../../shaders/render/nv12.frag.glsl";
import panoramaShader from "../../../shaders/render/panorama.frag.glsl";
import straightenShader from "../../../shaders/render/straighten.frag.glsl";
import wipeShader from "../../../shaders/render/wipe.frag.glsl";
import { Painter, screenMaterial, screenTriangle } from "../../rig/painter.js";
import { BACKDROP_ORDER } from "../../rig/part.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import type { Settings } from "../settings.js";
import type { Sample } from "../shutter.js";
import { byteRows, floatRows, joined, toShorts } from "./rows.js";

/**
 * Drawn after the backdrops and before the set, it leaves nothing where the sky was. Mirrors keep
 * their sky.
 */
function createWipe({ scene, camera }: LoadedProject): Mesh {
  const wipe = new Mesh(
    screenTriangle(),
    screenMaterial("wipe", wipeShader, { blending: NoBlending }),
  );
  Object.assign(wipe, {
    name: "wipe",
    frustumCulled: false,
    renderOrder: BACKDROP_ORDER.cell + 10_000,
  });
  wipe.onBeforeRender = (_renderer, _scene, drawing) =>
    void (wipe.material.colorWrite = drawing === camera);
  scene.add(wipe);
  return wipe;
}

/**
 * Draws a frame's samples, and reads them back as its format needs them. Targets are allocated by
 * their first use.
 */
export class Darkroom {
  readonly #project: LoadedProject;
  readonly #settings: Settings;
  readonly #stage: (t: number) => Promise<void>;
  readonly #painter: Painter;
  readonly #wipe: Mesh | undefined;
  readonly #targets: Record<"light" | "cover" | "scratch" | "shown" | "nv12", WebGLRenderTarget>;
  readonly #uniforms = {
    source: { value: null as Texture | null },
    share: { value: 1 },
    planes: { value: new Vector2() },
    size: { value: new Vector2() },
    ditherStep: { value: 0 },
    isToneMapped: { value: true },
  };
  readonly #materials = {
    add: screenMaterial("add", addShader, {
      uniforms: this.#uniforms,
      blendSrc: OneFactor,
      blendDst: OneFactor,
    }),
    straighten: screenMaterial("straighten", straightenShader, { uniforms: this.#uniforms }),
    distance: screenMaterial("distance", distanceShader, { uniforms: this.#uniforms }),
    panorama: screenMaterial("panorama", panoramaShader, { uniforms: this.#uniforms }),
    nv12: screenMaterial("nv12", nv12Shader, { uniforms: this.#uniforms }),
  };
  #byteBuffer: Uint8Array | undefined;
  #floatBuffer: Float32Array | undefined;

  /** `stage` sets the scene to a second. */
  constructor(project: LoadedProject, settings: Settings, stage: (t: number) => Promise<void>) {
    const { width, height, bits, alpha, passes } = settings;
    const target = (isFloat: boolean, wide = width, high = height): WebGLRenderTarget =>
      new WebGLRenderTarget(wide, high, {
        type: isFloat ? FloatType : UnsignedByteType,
        depthBuffer: false,
      });
    this.#project = project;
    this.#settings = settings;
    this.#stage = stage;
    this.#painter = new Painter(project.renderer);
    this.#wipe = alpha || passes.includes("mask") ? createWipe(project) : undefined;
    this.#targets = {
      light: target(true),
      cover: target(true),
      scratch: target(true),
      shown: target(bits > 8),
      nv12: target(false, Math.ceil(width / 4), Math.ceil(height * 1.5)),
    };
    this.#uniforms.size.value.set(width, height);
    this.#uniforms.ditherStep.value = bits > 8 ? 0 : 1 / 255;
  }

  /** BT.709 NV12, whose rows are padded to four bytes. */
  async nv12(t: number, samples: readonly Sample[]): Promise<Uint8Array> {
    this.#develop(t, await this.#expose(samples));
    return this.#bytes(this.#paint("nv12", this.#targets.shown.texture, this.#targets.nv12));
  }

  /**
   * Rows from the top, RGB or RGBA: display values of 8 or 16 bits, or for EXR linear floats and
   * then each pass.
   */
  async read(t: number, samples: readonly Sample[]): Promise<ArrayBufferView<ArrayBuffer>> {
    const { format, width, alpha, bits, passes } = this.#settings;
    const { light, cover, scratch, shown } = this.#targets;
    const { lens, camera } = this.#project;
    const channels = alpha ? 4 : 3;
    const exposed = await this.#expose(samples);
    if (format !== "exr") {
      this.#develop(t, exposed);
      return bits === 8
        ? byteRows(this.#bytes(shown), width, channels)
        : toShorts(this.#floats(shown, channels));
    }
    const parts = [this.#floats(light, channels)];
    if (passes.includes("depth")) {
      // A mean of depths is the depth of nothing, so this pass is taken at the frame's own time.
      await this.#stage(t);
      this.#uniforms.planes.value.set(camera.near, camera.far);
      parts.push(this.#floats(this.#paint("distance", lens.expose(t).depthTexture!, scratch), 1));
    }
    if (passes.includes("mask")) {
      parts.push(
        this.#floats(alpha ? light : cover, 1, 3).map((covered) => Math.max(0, 1 - covered)),
      );
    }
    return joined(parts);
  }

  /** The mean of the samples' linear light. */
  async #expose(samples: readonly Sample[]): Promise<Texture> {
    const { camera, lens, Sky } = this.#project;
    const { width, height, format, view, alpha } = this.#settings;
    const { light, cover } = this.#targets;
    const wipe = this.#wipe;
    if (samples.length === 1 && format !== "exr" && view === "camera" && !wipe) {
      await this.#stage(samples[0].t);
      return lens.expose(samples[0].t).texture;
    }
    this.#uniforms.share.value = 1 / samples.length;
    for (const [i, { t, x, y }] of samples.entries()) {
      await this.#stage(t);
      this.#materials.add.blending = i === 0 ? NoBlending : CustomBlending;
      if (view === "equirect") {
        const panorama = Sky.bakeEquirect({ width, discs: true });
        this.#paint("add", panorama, light);
        panorama.dispose();
        continue;
      }
      camera.setViewOffset(width, height, x, y, width, height);
      if (wipe) {
        wipe.visible = true;
      }
      if (wipe && !alpha) {
        this.#paint("add", lens.expose(t).texture, cover);
        wipe.visible = false;
      }
      this.#paint("add", lens.expose(t).texture, light);
      camera.clearViewOffset();
    }
    return light.texture;
  }

  #develop(t: number, light: Texture): void {
    const { shown, scratch } = this.#targets;
    this.#uniforms.isToneMapped.value =
      this.#project.Sky.evaluator.states.at(t).act.labels["lens.toneMapping"] !== "none";
    if (this.#settings.view === "equirect") {
      this.#paint("panorama", light, shown);
    } else {
      this.#project.lens.develop(
        t,
        this.#settings.alpha ? this.#paint("straighten", light, scratch).texture : light,
        shown,
      );
    }
  }

  #paint(
    material: "add" | "straighten" | "distance" | "panorama" | "nv12",
    source: Texture,
    target: WebGLRenderTarget,
  ): WebGLRenderTarget {
    this.#uniforms.source.value = source;
    this.#painter.paint(this.#materials[material], target);
    return target;
  }

  #bytes(target: WebGLRenderTarget): Uint8Array {
    return this.#readBack(
      target,
      (this.#byteBuffer ??= new Uint8Array(4 * target.width * target.height)),
    );
  }

  #floats(target: WebGLRenderTarget, channels: number, first = 0): Float32Array<ArrayBuffer> {
    return floatRows(
      this.#readBack(
        target,
        (this.#floatBuffer ??= new Float32Array(4 * target.width * target.height)),
      ),
      target.width,
      channels,
      first,
    );
  }

  #readBack<Into extends Uint8Array | Float32Array>(target: WebGLRenderTarget, into: Into): Into {
    this.#project.renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, into);
    return into;
  }
}
