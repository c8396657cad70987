import {
  GLSL3,
  HalfFloatType,
  LinearMipmapLinearFilter,
  WebGLCubeRenderTarget,
  WebGLRenderTarget,
  type ShaderMaterial,
  type Texture,
  type WebGLRenderer,
} from "three";
import fragmentShader from "../../../shaders/sky/environment.frag.glsl";
import type { Backend, EnvironmentMap } from "../backend.js";
import { FullscreenPass } from "../fullscreen-pass.js";

/** The width of the roughest level, as in three's own PMREM. */
const SMALLEST_LEVEL = 8;
const CUBE_FACES = 6;
/** WebGL2 promises four draw buffers, so a draw fills half a cube. */
const FACES_PER_DRAW = 3;

/** The samples that each texel takes, up to each roughness. */
const SAMPLE_COUNTS = [
  { roughness: 0, samples: 1 },
  { roughness: 0.15, samples: 4 },
  { roughness: 0.4, samples: 16 },
  { roughness: 1, samples: 48 },
];

/** What three's renderer has, and its types leave out. */
interface RendererInternals extends WebGLRenderer {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void;
}

interface Draw {
  level: number;
  firstFace: number;
  roughness: number;
  samples: number;
  /** Stands for `framebuffer` in three's eyes. It owns no memory. */
  target: WebGLRenderTarget;
  framebuffer?: WebGLFramebuffer;
}

/**
 * A cube laid out as three's PMREM is, with one mip level for each roughness, which three then uses
 * as it stands. A GPU spends more on starting these small draws than on running them, so each fills
 * several faces.
 */
export class WebGLEnvironmentMap implements EnvironmentMap {
  readonly texture: Texture;
  readonly #renderer: RendererInternals;
  readonly #cube: WebGLCubeRenderTarget;
  readonly #pass: FullscreenPass;
  readonly #uniforms = { firstFace: { value: 0 }, roughness: { value: 0 }, samples: { value: 1 } };
  readonly #draws: Draw[] = [];
  /** The texture that the framebuffers point at. A restored context has a new one. */
  #attachedTexture: WebGLTexture | undefined;

  constructor(backend: Backend, renderer: WebGLRenderer, size: number, panorama: Texture) {
    this.#renderer = renderer as RendererInternals;
    this.#cube = new WebGLCubeRenderTarget(size, {
      type: HalfFloatType,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: false,
      depthBuffer: false,
    });
    const lastLevel = Math.log2(size / SMALLEST_LEVEL);
    const mipmaps = [];
    for (let level = 0; level <= lastLevel; level++) {
      const width = size >> level;
      // The inverse of the curve by which three chooses a level.
      const roughness = 1 - Math.sqrt(1 - level / lastLevel);
      const { samples } = SAMPLE_COUNTS.find((row) => roughness <= row.roughness)!;
      mipmaps.push({ width, height: width });
      for (let firstFace = 0; firstFace < CUBE_FACES; firstFace += FACES_PER_DRAW) {
        const target = new WebGLRenderTarget(width, width, { depthBuffer: false });
        this.#draws.push({ level, firstFace, roughness, samples, target });
      }
    }
    this.texture = Object.assign(this.#cube.texture, {
      name: "Sky_environment",
      isPMREMTexture: true,
      mipmaps,
    });
    this.#pass = new FullscreenPass(backend, {
      name: "Sky_environment",
      fragmentShader,
      uniforms: { ...this.#uniforms, panorama: { value: panorama } },
    });
    // The shader declares its own three outputs.
    (this.#pass.mesh.material as ShaderMaterial).glslVersion = GLSL3;
  }

  update(): void {
    this.#attachFramebuffers();
    for (const { firstFace, roughness, samples, target } of this.#draws) {
      this.#uniforms.firstFace.value = firstFace;
      this.#uniforms.roughness.value = roughness;
      this.#uniforms.samples.value = samples;
      this.#pass.draw(target);
    }
  }

  dispose(): void {
    const gl = this.#renderer.getContext();
    for (const { framebuffer } of this.#draws) {
      if (framebuffer && gl.isFramebuffer(framebuffer)) {
        gl.deleteFramebuffer(framebuffer);
      }
    }
    this.#cube.dispose();
    this.#pass.dispose();
  }

  /** three cannot draw to several faces of a cube at once, so we make the framebuffers. */
  #attachFramebuffers(): void {
    const renderer = this.#renderer;
    renderer.initRenderTarget(this.#cube);
    const { __webglTexture: texture } = renderer.properties.get(this.texture) as {
      __webglTexture: WebGLTexture;
    };
    if (texture === this.#attachedTexture) {
      return;
    }
    this.#attachedTexture = texture;

    const gl = renderer.getContext() as WebGL2RenderingContext;
    const attachments = Array.from({ length: FACES_PER_DRAW }, (_, i) => gl.COLOR_ATTACHMENT0 + i);
    const hostFramebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    for (const draw of this.#draws) {
      draw.framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw.framebuffer);
      for (const [i, attachment] of attachments.entries()) {
        const face = gl.TEXTURE_CUBE_MAP_POSITIVE_X + draw.firstFace + i;
        gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, attachment, face, texture, draw.level);
      }
      gl.drawBuffers(attachments);
      renderer.setRenderTargetFramebuffer(draw.target, draw.framebuffer);
    }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, hostFramebuffer);
  }
}
