import { DepthTexture, FloatType, Vector3, type Camera, type Texture } from "three";
import hazeShader from "../../../shaders/inspect/haze.frag.glsl";
import readShader from "../../../shaders/inspect/read.frag.glsl";
import type { Backend, Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { writeDepthRange } from "../../rig/camera.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import type { Picture } from "../gates/gate.js";

/** Draws a project's frames in linear light, and reads them back as numbers. */
export class FrameReader {
  readonly project: LoadedProject;
  readonly #backend: Backend;
  readonly #uniforms = {
    colorMap: { value: null as Texture | null },
    depthMap: { value: null as Texture | null },
    depthRange: { value: new Vector3() },
  };
  readonly #readPass: FullscreenPass;
  readonly #hazePass: FullscreenPass;
  readonly #floats: Target;
  readonly #otherView: Target;

  constructor(project: LoadedProject) {
    const { backend } = project.Sky.rig!.context;
    const uniforms = this.#uniforms;
    this.project = project;
    this.#backend = backend;
    this.#readPass = new FullscreenPass(backend, {
      name: "check: read",
      fragmentShader: readShader,
      uniforms,
    });
    this.#hazePass = new FullscreenPass(backend, {
      name: "check: haze",
      fragmentShader: hazeShader,
      uniforms,
    });
    this.#floats = backend.createTarget(1, 1, { type: FloatType });
    this.#otherView = backend.createTarget(1, 1, {
      depthBuffer: true,
      depthTexture: new DepthTexture(1, 1, FloatType),
    });
  }

  /** The frame of the scene as it stands. */
  linear(t: number): Picture {
    const { lens, camera } = this.project;
    return this.#read(this.#readPass, lens.expose(t), camera);
  }

  /** That frame, and the haze that the timeline asks for in front of its surfaces. */
  linearAndHaze(t: number): { frame: Picture; haze: Picture } {
    const { lens, camera, Sky } = this.project;
    const drawn = lens.expose(t);
    return {
      frame: this.#read(this.#readPass, drawn, camera),
      haze: Sky.rig!.withFrame(() => this.#read(this.#hazePass, drawn, camera)),
    };
  }

  /** A square frame from another camera. */
  fromCamera(camera: Camera, size: number): Picture {
    this.#otherView.setSize(size, size);
    this.#backend.drawScene(this.project.scene, camera, this.#otherView);
    return this.#read(this.#readPass, this.#otherView, camera);
  }

  #read(
    pass: FullscreenPass,
    { width, height, texture, depthTexture }: Target,
    camera: Camera,
  ): Picture {
    const data = new Float32Array(4 * width * height);
    this.#uniforms.colorMap.value = texture;
    this.#uniforms.depthMap.value = depthTexture;
    writeDepthRange(this.#uniforms.depthRange.value, camera);
    this.#floats.setSize(width, height);
    pass.draw(this.#floats);
    this.#backend.readPixels(this.#floats, data);
    return { width, height, data };
  }
}
