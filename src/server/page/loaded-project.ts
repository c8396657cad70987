import {
  PerspectiveCamera,
  Scene,
  Texture,
  WebGLRenderer,
  type Material,
  type Mesh,
  type WebGLRendererParameters,
} from "three";
import { defaultStage } from "../../director/default-stage.js";
import { createDirector, type Director } from "../../director/director.js";
import type { SceneContext, SceneModule, Stage } from "../../director/stage.js";
import { createLens, type Lens } from "../../lens/index.js";
import type { Quality } from "../../rig/part.js";
import { createSky } from "../../director/sky.js";
import { loadTimeline } from "../../timeline/load.js";
import { fetchManifest, type Manifest } from "./manifest.js";
import { warmUp } from "./warm-up.js";

export interface LoadOptions {
  /** Pixels. */
  width: number;
  height: number;
  quality?: Quality;
  /**
   * One from `createRenderer`, to keep its canvas and programs from an earlier project. It is not
   * disposed.
   */
  renderer?: WebGLRenderer;
}

/** The served project, set up and ready to draw. */
export interface LoadedProject extends SceneContext {
  readonly manifest: Manifest;
  /** The scene's own. */
  readonly stages: readonly Stage[];
  readonly lens: Lens;
  readonly director: Director;
  /** Sets the canvas's pixels and the camera's aspect, and leaves the canvas's style alone. */
  resize(this: void, width: number, height: number): void;
  dispose(this: void): void;
}

/**
 * A renderer for the lens, which has its own depth and anti-aliasing. A shader that does not
 * compile throws.
 */
export function createRenderer(parameters: WebGLRendererParameters = {}): WebGLRenderer {
  const renderer = new WebGLRenderer({
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
    ...parameters,
  });
  renderer.debug.onShaderError = (gl, program, ...shaders) => {
    const logs = shaders.map((shader) => {
      const lines = gl.getShaderSource(shader)?.split("\n") ?? [];
      return gl
        .getShaderInfoLog(shader)
        ?.replace(
          /^ERROR: \d+:(\d+).*/gm,
          (fault, line) => `${fault}\n    ${lines[Number(line) - 1]?.trim()}`,
        );
    });
    throw new Error(
      `A shader does not compile.\n${(logs.join("").replaceAll("\0", "").trim() || gl.getProgramInfoLog(program)) ?? ""}`,
    );
  };
  return renderer;
}

async function buildStages(address: string | undefined, context: SceneContext): Promise<Stage[]> {
  if (address === undefined) {
    return [defaultStage(context)];
  }
  const name = context.Sky.timeline.scene;
  const { default: build } = (await import(address)) as { default?: SceneModule };
  if (typeof build !== "function") {
    throw new Error(
      `${name} has no default export that is a function. Write: export default ({ scene, camera, renderer, Sky }) => { ... }`,
    );
  }
  const stages = [(await build(context)) ?? []].flat();
  if (stages.some((stage) => typeof stage?.tick !== "function")) {
    throw new Error(
      `${name} returned something that is not a stage. Return nothing, { name, tick(t) { ... } }, or a list of those.`,
    );
  }
  return stages;
}

function emptyScene(scene: Scene): void {
  scene.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat() as Material[]) {
      for (const value of Object.values(each)) {
        if (value instanceof Texture) value.dispose();
      }
      each.dispose();
    }
  });
  scene.clear();
}

/** Loads the project as it now stands. If that fails, all that was built is disposed. */
export async function loadInPage({
  width,
  height,
  quality,
  renderer: given,
}: LoadOptions): Promise<LoadedProject> {
  const manifest = await fetchManifest();
  const Sky = createSky(await loadTimeline(manifest.timeline));
  const renderer = given ?? createRenderer();
  const scene = new Scene();
  const camera = new PerspectiveCamera(45, 1, 0.1, 50_000);
  const context = { renderer, scene, camera, Sky };
  let director: Director | undefined;

  function resize(newWidth: number, newHeight: number): void {
    const canvas = renderer.domElement;
    if (canvas.width !== newWidth || canvas.height !== newHeight) {
      renderer.setSize(newWidth, newHeight, false);
    }
    camera.aspect = newWidth / newHeight;
    camera.updateProjectionMatrix();
  }

  function dispose(): void {
    director?.dispose();
    Sky.dispose();
    emptyScene(scene);
    if (!given) {
      renderer.dispose();
    }
  }

  try {
    resize(width, height);
    await Sky.attach({ renderer, scene, camera, quality });
    const stages = await buildStages(manifest.scene, context);
    warmUp(context);
    const lens = createLens(context);
    director = createDirector({ ...context, stages, lens, shots: true });
    return { ...context, manifest, stages, lens, director, resize, dispose };
  } catch (error) {
    dispose();
    throw error;
  }
}
