import { PerspectiveCamera, Scene } from "three";
import { Display } from "../../backend/webgl/display.js";
import { defaultStage } from "../../director/default-stage.js";
import { createDirector, type Director } from "../../director/director.js";
import { createSky } from "../../director/sky.js";
import type { SceneContext, SceneModule, Stage } from "../../director/stage.js";
import { createLens, type Lens } from "../../lens/index.js";
import { disposeTree } from "../../rig/drawables.js";
import type { Quality } from "../../rig/quality.js";
import { loadTimeline } from "../../timeline/load.js";
import { watchElements } from "./elements.js";
import { refuseMissingBodies } from "./load-error.js";
import { watchLoaders } from "./loaders.js";
import { startLoading, watchDefaultManager, watchUncaughtErrors, type Loading } from "./loading.js";
import { fetchManifest, type Manifest } from "./manifest.js";
import { checkMaterials, checkNewMeshes } from "./mesh-checks.js";

watchLoaders();
watchElements();
watchDefaultManager();
watchUncaughtErrors();
refuseMissingBodies();
checkNewMeshes();

/** The camera's planes. The shots set the rest of it. */
export const NEAR_M = 0.1;
export const FAR_M = 50_000;

export interface LoadOptions {
  /** Pixels. */
  width: number;
  height: number;
  quality?: Quality;
  /** To keep the canvas and the programs of an earlier load. It is not disposed. */
  display?: Display;
}

/** The served project, set up and ready to draw. */
export interface LoadedProject extends SceneContext {
  readonly display: Display;
  readonly manifest: Manifest;
  /** The scene's own. */
  readonly stages: readonly Stage[];
  readonly lens: Lens;
  readonly director: Director;
  readonly loading: Loading;
  /** Sets the canvas's pixels and the camera's aspect, and leaves the canvas's style alone. */
  resize(this: void, width: number, height: number): void;
  dispose(this: void): void;
}

async function buildStages(loading: Loading, context: SceneContext): Promise<Stage[]> {
  const name = context.Sky.timeline.scene;
  if (name === undefined) {
    return [defaultStage(context)];
  }
  const { default: build } = (await import(loading.sceneAddress)) as { default?: SceneModule };
  if (typeof build !== "function") {
    throw new Error(
      `${name} has no default export that is a function. ` +
        "Write: export default ({ scene, camera, renderer, Sky }) => { ... }",
    );
  }
  const stages = [(await build(context)) ?? []].flat();
  if (stages.some((stage) => typeof stage?.tick !== "function")) {
    throw new Error(
      `${name} returned something that is not a stage. ` +
        "Return nothing, { name, tick(t) { ... } }, or a list of those.",
    );
  }
  return stages;
}

/**
 * Loads the project as it now stands, with every file that its scene asks for. If that fails, all
 * that was built is disposed.
 */
export async function loadInPage(options: LoadOptions): Promise<LoadedProject> {
  const loading = startLoading();
  const manifest = await fetchManifest();
  const Sky = createSky(await loadTimeline(manifest.timeline));
  const display = options.display ?? new Display();
  const { renderer } = display;
  const scene = new Scene();
  const camera = new PerspectiveCamera(45, 1, NEAR_M, FAR_M);
  const context = { renderer, scene, camera, Sky };
  let director: Director | undefined;

  function resize(width: number, height: number): void {
    display.resize(width, height);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  }

  function dispose(): void {
    director?.dispose();
    Sky.dispose();
    disposeTree(scene);
    scene.clear();
    if (!options.display) {
      display.dispose();
    }
  }

  try {
    resize(options.width, options.height);
    await Sky.attach({ renderer, scene, camera, quality: options.quality });
    const stages = await buildStages(loading, context);
    await loading.settled();
    checkMaterials(scene, Sky.timeline.scene);
    // The scene may have set a size of its own.
    resize(options.width, options.height);
    Sky.rig!.precompile();
    const lens = createLens(context);
    director = createDirector({ ...context, stages, lens, shots: true });
    return { ...context, display, manifest, stages, lens, director, loading, resize, dispose };
  } catch (error) {
    try {
      dispose();
    } catch {
      // What is half built may not come apart, and the first error is the one that says why.
    }
    // An element's error event says nothing, but its load has failed with the reason.
    if (error instanceof Event) {
      await loading.settled();
    }
    throw error;
  }
}

/**
 * Calls `run`, which ticks the stages, once all that second `t` needs has loaded. A tick may start
 * a load of its own, and is then run again.
 */
export async function runWhenLoaded(
  { director, loading }: LoadedProject,
  t: number,
  run: (t: number) => void,
): Promise<void> {
  await director.prepare(t);
  await loading.settled();
  run(t);
  if (loading.isBusy) {
    await loading.settled();
    run(t);
  }
}
