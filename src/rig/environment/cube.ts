import {
  GLSL3,
  HalfFloatType,
  LinearMipmapLinearFilter,
  WebGLCubeRenderTarget,
  WebGLRenderTarget,
  type CubeTexture,
  type ShaderMaterial,
  type Texture,
  type WebGLRenderer,
} from "three";
import fragmentShader from "../../../shaders/environment.frag.glsl";
import { screenMaterial, type Painter } from "../painter.js";

/** The width of the roughest level, as in three's own PMREM. */
const SMALLEST = 8;
/** WebGL2 promises four draw buffers, so a draw fills half a cube. */
const FACES_A_DRAW = 3;

/** What three's renderer has, and its types leave out. */
type Internals = WebGLRenderer & {
  setRenderTargetFramebuffer(target: WebGLRenderTarget, framebuffer: WebGLFramebuffer): void;
};

interface Draw {
  level: number;
  firstFace: number;
  /** Stands for `framebuffer` in three's eyes. It owns no memory. */
  target: WebGLRenderTarget;
  framebuffer?: WebGLFramebuffer;
}

/**
 * A cube laid out as three's PMREM is, one mip level for each roughness, which three then uses as
 * it stands. A GPU spends more on starting these small draws than on running them, so each fills
 * several faces.
 */
export class FilteredCube {
  readonly #renderer: Internals;
  readonly #cube: WebGLCubeRenderTarget;
  readonly #material: ShaderMaterial;
  readonly #draws: Draw[] = [];
  readonly #lastLevel: number;
  /** The texture that the framebuffers point at. A restored context has a new one. */
  #attached: unknown;

  constructor(renderer: WebGLRenderer, size: number, panorama: Texture) {
    this.#renderer = renderer as Internals;
    this.#lastLevel = Math.log2(size / SMALLEST);
    this.#cube = new WebGLCubeRenderTarget(size, {
      type: HalfFloatType,
      minFilter: LinearMipmapLinearFilter,
      generateMipmaps: false,
      depthBuffer: false,
    });
    const mipmaps = Array.from({ length: this.#lastLevel + 1 }, (_, level) => ({
      width: size >> level,
      height: size >> level,
    }));
    Object.assign(this.#cube.texture, { name: "Sky_environment", isPMREMTexture: true, mipmaps });
    mipmaps.forEach(({ width }, level) => {
      for (let firstFace = 0; firstFace < 6; firstFace += FACES_A_DRAW) {
        this.#draws.push({
          level,
          firstFace,
          target: new WebGLRenderTarget(width, width, { depthBuffer: false }),
        });
      }
    });
    const uniforms = {
      panorama: { value: panorama },
      firstFace: { value: 0 },
      roughness: { value: 0 },
      samples: { value: 1 },
    };
    this.#material = screenMaterial("Sky_environment", fragmentShader, {
      glslVersion: GLSL3,
      uniforms,
    });
  }

  get texture(): CubeTexture {
    return this.#cube.texture;
  }

  /** Filters the panorama into every level. */
  fill(painter: Painter): void {
    const { uniforms } = this.#material;
    this.#attach();
    for (let i = 0; i < this.#draws.length; i++) {
      const { level, firstFace, target } = this.#draws[i];
      const roughness = 1 - Math.sqrt(1 - level / this.#lastLevel);
      uniforms.firstFace.value = firstFace;
      uniforms.roughness.value = roughness;
      uniforms.samples.value = level === 0 ? 1 : roughness < 0.15 ? 4 : roughness < 0.4 ? 16 : 48;
      painter.paint(this.#material, target);
    }
  }

  dispose(): void {
    const gl = this.#renderer.getContext();
    for (const { framebuffer } of this.#draws) {
      if (framebuffer && gl.isFramebuffer(framebuffer)) gl.deleteFramebuffer(framebuffer);
    }
    this.#cube.dispose();
    this.#material.dispose();
  }

  #attach(): void {
    const renderer = this.#renderer;
    renderer.initRenderTarget(this.#cube);
    const { __webglTexture: texture } = renderer.properties.get(this.#cube.texture) as {
      __webglTexture: WebGLTexture;
    };
    if (texture === this.#attached) {
      return;
    }
    this.#attached = texture;
    const gl = renderer.getContext() as WebGL2RenderingContext;
    const attachments = Array.from({ length: FACES_A_DRAW }, (_, i) => gl.COLOR_ATTACHMENT0 + i);
    const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    for (const draw of this.#draws) {
      draw.framebuffer = gl.createFramebuffer();
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, draw.framebuffer);
      attachments.forEach((attachment, i) =>
        gl.framebufferTexture2D(
          gl.DRAW_FRAMEBUFFER,
          attachment,
          gl.TEXTURE_CUBE_MAP_POSITIVE_X + draw.firstFace + i,
          texture,
          draw.level,
        ),
      );
      gl.drawBuffers(attachments);
      renderer.setRenderTargetFramebuffer(draw.target, draw.framebuffer);
    }
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound);
  }
}
