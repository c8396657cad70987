import { FloatType, UnsignedByteType, type Texture } from "three";
import depthShader from "../../../shaders/render/depth.frag.glsl";
import nv12Shader from "../../../shaders/render/nv12.frag.glsl";
import panoramaShader from "../../../shaders/render/panorama.frag.glsl";
import unpremultiplyShader from "../../../shaders/render/unpremultiply.frag.glsl";
import type { Backend, Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import type { Settings } from "../settings.js";
import type { Sample } from "../shutter.js";
import { FrameAccumulator, type StageAt } from "./frame-accumulator.js";
import { byteRows, concatenate, floatRows, toShorts } from "./rows.js";

const ALPHA = 3;
/** NV12 has one byte of luma for each pixel, and then half as many rows of chroma. */
const NV12_ROWS = 1.5;

/**
 * Draws a frame, and reads it back as its format needs it. A target takes no memory until it is
 * used.
 */
export class FrameOutput {
  readonly #project: LoadedProject;
  readonly #settings: Settings;
  readonly #stageAt: StageAt;
  readonly #backend: Backend;
  readonly #accumulator: FrameAccumulator;
  readonly #scratch: Target;
  /** The display's values. */
  readonly #developed: Target;
  readonly #nv12: Target;
  readonly #uniforms = {
    source: { value: null as Texture | null },
    near: { value: 0 },
    far: { value: 0 },
    ditherStep: { value: 0 },
    isToneMapped: { value: true },
  };
  readonly #passes: Record<"unpremultiply" | "depth" | "panorama" | "nv12", FullscreenPass>;
  #byteBuffer: Uint8Array | undefined;
  #floatBuffer: Float32Array | undefined;

  constructor(project: LoadedProject, settings: Settings, stageAt: StageAt) {
    const { backend } = project.Sky.rig!.context;
    const { width, height } = settings;
    const hasBytes = settings.bits === 8;
    const pass = (name: string, fragmentShader: string): FullscreenPass =>
      new FullscreenPass(backend, { name, fragmentShader, uniforms: this.#uniforms });
    this.#project = project;
    this.#settings = settings;
    this.#stageAt = stageAt;
    this.#backend = backend;
    this.#accumulator = new FrameAccumulator(project, settings, stageAt);
    this.#scratch = backend.createTarget(width, height, { type: FloatType });
    this.#developed = backend.createTarget(width, height, {
      type: hasBytes ? UnsignedByteType : FloatType,
    });
    this.#nv12 = backend.createTarget(Math.ceil(width / 4), Math.ceil(height * NV12_ROWS), {
      type: UnsignedByteType,
    });
    this.#uniforms.ditherStep.value = hasBytes ? 1 / 255 : 0;
    this.#passes = {
      unpremultiply: pass("unpremultiply", unpremultiplyShader),
      depth: pass("depth", depthShader),
      panorama: pass("panorama", panoramaShader),
      nv12: pass("nv12", nv12Shader),
    };
  }

  /** BT.709 NV12, whose rows are padded to four bytes. */
  async readNv12(t: number, samples: readonly Sample[]): Promise<Uint8Array> {
    this.#develop(t, await this.#accumulator.accumulate(samples));
    this.#draw(this.#passes.nv12, this.#developed.texture, this.#nv12);
    return this.#readBytes(this.#nv12);
  }

  /**
   * Rows from the top, RGB or RGBA: display values of 8 or 16 bits, or for EXR linear floats and
   * then each pass.
   */
  async readRows(t: number, samples: readonly Sample[]): Promise<ArrayBufferView<ArrayBuffer>> {
    const { format, width, alpha, bits } = this.#settings;
    const channels = alpha ? 4 : 3;
    const light = await this.#accumulator.accumulate(samples);
    if (format === "exr") {
      return this.#readLinear(t, channels);
    }
    this.#develop(t, light);
    if (bits === 8) {
      return byteRows(this.#readBytes(this.#developed), width, channels);
    }
    return toShorts(this.#readFloats(this.#developed, channels));
  }

  async #readLinear(t: number, channels: number): Promise<Float32Array<ArrayBuffer>> {
    const { passes } = this.#settings;
    const layers = [this.#readFloats(this.#accumulator.light, channels)];
    if (passes.includes("depth")) {
      layers.push(await this.#readDepth(t));
    }
    if (passes.includes("mask")) {
      const coverage = this.#readFloats(this.#accumulator.coverage, 1, ALPHA);
      layers.push(coverage.map((covered) => Math.max(0, 1 - covered)));
    }
    return concatenate(layers);
  }

  /** A mean of depths is the depth of nothing, so this pass is taken at the frame's own time. */
  async #readDepth(t: number): Promise<Float32Array<ArrayBuffer>> {
    const { lens, camera } = this.#project;
    await this.#stageAt(t);
    this.#uniforms.near.value = camera.near;
    this.#uniforms.far.value = camera.far;
    this.#draw(this.#passes.depth, lens.expose(t).depthTexture!, this.#scratch);
    return this.#readFloats(this.#scratch, 1);
  }

  #develop(t: number, light: Texture): void {
    const { lens, Sky } = this.#project;
    if (this.#settings.view === "equirect") {
      const { labels } = Sky.evaluator.states.at(t).act;
      this.#uniforms.isToneMapped.value = labels["lens.toneMapping"] !== "none";
      this.#draw(this.#passes.panorama, light, this.#developed);
    } else if (this.#settings.alpha) {
      this.#draw(this.#passes.unpremultiply, light, this.#scratch);
      lens.develop(t, this.#scratch.texture, this.#developed);
    } else {
      lens.develop(t, light, this.#developed);
    }
  }

  #draw(pass: FullscreenPass, source: Texture, target: Target): void {
    this.#uniforms.source.value = source;
    pass.draw(target);
  }

  #readBytes(target: Target): Uint8Array {
    this.#byteBuffer ??= new Uint8Array(4 * target.width * target.height);
    this.#backend.readPixels(target, this.#byteBuffer);
    return this.#byteBuffer;
  }

  #readFloats(target: Target, channels: number, firstChannel = 0): Float32Array<ArrayBuffer> {
    this.#floatBuffer ??= new Float32Array(4 * target.width * target.height);
    this.#backend.readPixels(target, this.#floatBuffer);
    return floatRows(this.#floatBuffer, target.width, channels, firstChannel);
  }
}
