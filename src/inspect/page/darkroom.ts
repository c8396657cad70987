import {
  DepthTexture,
  FloatType,
  Vector3,
  type Camera,
  type ShaderMaterial,
  type WebGLRenderTarget,
} from "three";
import hazeShader from "../../../shaders/inspect/haze.frag.glsl";
import readShader from "../../../shaders/inspect/read.frag.glsl";
import { writeDepthRange } from "../../rig/depth-range.js";
import { createMap, screenMaterial } from "../../rig/painter.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import type { Picture } from "../gates/gate.js";

/** Draws a project's frames and reads them back as numbers. */
export class Darkroom {
  readonly project: LoadedProject;
  readonly #uniforms = {
    light: { value: null as unknown },
    depth: { value: null as unknown },
    range: { value: new Vector3() },
  };
  readonly #reader = screenMaterial("check: read", readShader, { uniforms: this.#uniforms });
  readonly #haze = screenMaterial("check: haze", hazeShader, { uniforms: this.#uniforms });
  readonly #floats = createMap(1, 1, { type: FloatType });
  readonly #probe = createMap(1, 1, {
    depthBuffer: true,
    depthTexture: new DepthTexture(1, 1, FloatType),
  });

  constructor(project: LoadedProject) {
    this.project = project;
  }

  /** The canvas, which must have been drawn in this task. */
  display(): Picture<Uint8Array<ArrayBuffer>> {
    const gl = this.project.renderer.getContext();
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const data = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    if (gl.isContextLost()) {
      throw new Error("The browser lost its WebGL context. Try a smaller --size.");
    }
    return { width, height, data };
  }

  /** The linear frame of the scene as it stands. */
  linear(t: number): Picture {
    return this.#read(this.#reader, this.project.lens.expose(t), this.project.camera);
  }

  /** The linear frame, and the haze that the timeline asks for in front of its surfaces. */
  linearAndHaze(t: number): [frame: Picture, asked: Picture] {
    const { lens, camera, Sky } = this.project;
    const exposed = lens.expose(t);
    return [
      this.#read(this.#reader, exposed, camera),
      Sky.rig!.withFrame(() => this.#read(this.#haze, exposed, camera)),
    ];
  }

  /** A small square frame from another camera. */
  probe(camera: Camera, side: number): Picture {
    const { renderer, scene } = this.project;
    this.#probe.setSize(side, side);
    renderer.setRenderTarget(this.#probe);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    return this.#read(this.#reader, this.#probe, camera);
  }

  #read(
    material: ShaderMaterial,
    { width, height, texture, depthTexture }: WebGLRenderTarget,
    camera: Camera,
  ): Picture {
    const { renderer, Sky } = this.project;
    const data = new Float32Array(4 * width * height);
    this.#uniforms.light.value = texture;
    this.#uniforms.depth.value = depthTexture;
    writeDepthRange(this.#uniforms.range.value, camera);
    this.#floats.setSize(width, height);
    Sky.rig!.craft.painter.paint(material, this.#floats);
    renderer.readRenderTargetPixels(this.#floats, 0, 0, width, height, data);
    return { width, height, data };
  }
}
