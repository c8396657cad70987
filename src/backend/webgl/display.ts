import { WebGLRenderer } from "three";
import { saveSettings } from "./renderer-settings.js";

/** The compiler's log, with the line of source under each error. */
function describeErrors(gl: WebGLRenderingContext, shader: WebGLShader): string {
  const lines = gl.getShaderSource(shader)?.split("\n") ?? [];
  const log = gl.getShaderInfoLog(shader) ?? "";
  return log.replace(
    /^ERROR: \d+:(\d+).*/gm,
    (error, line) => `${error}\n    ${lines[Number(line) - 1]?.trim()}`,
  );
}

/**
 * A canvas and a renderer of our own, for the player and the commands. It is made for the lens,
 * which has its own depth and anti-aliasing. A shader that does not compile throws.
 */
export class Display {
  readonly renderer = new WebGLRenderer({
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
  });
  readonly canvas = this.renderer.domElement;
  readonly #gl = this.renderer.getContext() as WebGL2RenderingContext;
  readonly #restoreDefaults = saveSettings(this.renderer);

  constructor() {
    this.renderer.debug.onShaderError = (gl, program, ...shaders) => {
      const errors = shaders.map((shader) => describeErrors(gl, shader)).join("");
      const log = errors.replaceAll("\0", "").trim() || gl.getProgramInfoLog(program);
      throw new Error(`A shader does not compile.\n${log ?? ""}`);
    };
  }

  /** A lost context is silent: a read leaves the last frame's bytes in place. */
  get isContextLost(): boolean {
    return this.#gl.isContextLost();
  }

  get programCount(): number {
    return this.renderer.info.programs?.length ?? 0;
  }

  onContextRestored(listener: () => void): void {
    this.canvas.addEventListener("webglcontextrestored", listener);
  }

  /** Sets the canvas's pixels, and undoes any size or pixel ratio that a scene has set. */
  resize(width: number, height: number): void {
    const { canvas, renderer } = this;
    canvas.style.width = "";
    canvas.style.height = "";
    if (canvas.width !== width || canvas.height !== height || renderer.getPixelRatio() !== 1) {
      renderer.setDrawingBufferSize(width, height, 1);
    }
  }

  /** Returns the function that puts the renderer's present settings back. */
  saveSettings(): () => void {
    return saveSettings(this.renderer);
  }

  /** Undoes all that a scene has set on the renderer. */
  reset(): void {
    this.#restoreDefaults();
    this.renderer.setAnimationLoop(null);
    this.renderer.setViewport(0, 0, this.canvas.width, this.canvas.height);
    this.resetTarget();
  }

  /** Aims the renderer at the canvas again, after a frame that failed halfway. */
  resetTarget(): void {
    this.renderer.setRenderTarget(null);
  }

  /** RGBA, with the bottom row first. The canvas must have been drawn in this task. */
  read(): { width: number; height: number; data: Uint8Array<ArrayBuffer> } {
    const gl = this.#gl;
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const data = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    if (this.isContextLost) {
      throw new Error("The browser lost its WebGL context. Try a smaller --size.");
    }
    return { width, height, data };
  }

  /** Resolves when the GPU has done all that was asked of it, without blocking the page. */
  async finished(): Promise<void> {
    const gl = this.#gl;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    gl.deleteSync(fence);
  }

  dispose(): void {
    this.renderer.dispose();
  }
}
