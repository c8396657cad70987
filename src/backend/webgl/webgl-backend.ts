import {
  Camera,
  CubeCamera,
  Group,
  HalfFloatType,
  Vector4,
  WebGLCubeRenderTarget,
  WebGLRenderTarget,
  type DirectionalLight,
  type Object3D,
  type RenderTargetOptions,
  type Scene,
  type Texture,
  type TypedArray,
  type Vector2,
  type WebGLRenderer,
} from "three";
import type { Backend, EnvironmentMap, MaterialPatcher, SceneHooks, Target } from "../backend.js";
import { WebGLEnvironmentMap } from "./environment-map.js";
import { WebGLMaterialPatcher } from "./material-patcher.js";
import { createMaterial, extendUnlit, replaceShaders } from "./materials.js";
import { RendererState } from "./renderer-state.js";
import { watchScene } from "./scene-hooks.js";

/**
 * For shaders that ignore it. With reversed depth, three asks every camera for a new projection.
 */
const NO_CAMERA = Object.assign(new Camera(), { updateProjectionMatrix() {} });

const viewport = new Vector4();

export function createTarget(width: number, height: number, options?: RenderTargetOptions): Target {
  return new WebGLRenderTarget(width, height, {
    type: HalfFloatType,
    depthBuffer: false,
    ...options,
  });
}

export class WebGLBackend implements Backend {
  readonly createTarget = createTarget;
  readonly createMaterial = createMaterial;
  readonly replaceShaders = replaceShaders;
  readonly extendUnlit = extendUnlit;
  readonly #renderer: WebGLRenderer;
  /** One for each `withSavedState` that is running. */
  readonly #savedStates: RendererState[] = [];
  #depth = 0;
  #isPrecompiling = false;
  /** How many skies have turned the shadow maps on, and whether the host had them on. */
  #shadowMapUsers = 0;
  #hostHasShadowMaps = false;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
  }

  get maxTextureSize(): number {
    return this.#renderer.capabilities.maxTextureSize;
  }

  get maxSamples(): number {
    return this.#renderer.capabilities.maxSamples;
  }

  get canFilterFloats(): boolean {
    return this.#renderer.extensions.has("OES_texture_float_linear");
  }

  /** The host's present target, or `null` for the canvas. */
  get hostTarget(): Target | null {
    return this.#renderer.getRenderTarget();
  }

  /** The whole of that target, in pixels. */
  getHostTargetSize(into: Vector2): Vector2 {
    const target = this.hostTarget;
    return target
      ? into.set(target.width, target.height)
      : this.#renderer.getDrawingBufferSize(into);
  }

  /**
   * Runs `work`, which may set any target, and then puts the renderer back. Meanwhile the renderer
   * neither clears, nor resets its statistics, nor swaps in a headset's camera.
   */
  withSavedState(work: (renderer: WebGLRenderer) => void): void {
    const renderer = this.#renderer;
    this.#savedStates[this.#depth] ??= new RendererState();
    const state = this.#savedStates[this.#depth++];
    state.save(renderer);
    try {
      renderer.autoClear = false;
      renderer.info.autoReset = false;
      renderer.xr.enabled = false;
      work(renderer);
    } finally {
      this.#depth--;
      state.restore(renderer);
    }
  }

  createCubeCamera(size: number): CubeCamera {
    const target = new WebGLCubeRenderTarget(size, { type: HalfFloatType, generateMipmaps: false });
    // Our shaders place what it draws, so its planes clip nothing.
    const camera = new CubeCamera(1, 10, target);
    camera.coordinateSystem = this.#renderer.coordinateSystem;
    camera.updateCoordinateSystem();
    return camera;
  }

  createEnvironmentMap(size: number, panorama: Texture): EnvironmentMap {
    return new WebGLEnvironmentMap(this, this.#renderer, size, panorama);
  }

  draw(object: Object3D, target: Target, camera: Camera = NO_CAMERA, cubeFace = 0): void {
    this.withSavedState((renderer) => {
      renderer.setRenderTarget(target, cubeFace);
      if (this.#isPrecompiling) {
        renderer.compile(object, camera);
      } else {
        renderer.render(object, camera);
      }
    });
  }

  drawScene(scene: Scene, camera: Camera, target: Target): void {
    const { info } = this.#renderer;
    if (info.autoReset) {
      info.reset();
    }
    this.withSavedState((renderer) => {
      // A mirror in the scene may count on this too.
      renderer.autoClear = true;
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
    });
  }

  clear(target: Target, cubeFace = 0): void {
    this.withSavedState((renderer) => {
      renderer.setRenderTarget(target, cubeFace);
      renderer.setClearColor(0, 0);
      // The last material may have left either mask off, and a clear obeys them.
      renderer.state.buffers.color.setMask(true);
      renderer.state.buffers.depth.setMask(true);
      renderer.clear();
    });
  }

  clearDepth(): void {
    this.#renderer.state.buffers.depth.setMask(true);
    this.#renderer.clearDepth();
  }

  readPixels(target: Target, into: TypedArray): void {
    this.#renderer.readRenderTargetPixels(target, 0, 0, target.width, target.height, into);
  }

  getViewportSize(into: Vector2): Vector2 {
    this.#renderer.getCurrentViewport(viewport);
    return into.set(viewport.width, viewport.height);
  }

  flush(): void {
    this.#renderer.getContext().flush();
  }

  precompile(work: () => void): void {
    // A program depends on whether it draws to a target, as it will through the lens.
    const target = createTarget(1, 1);
    this.#isPrecompiling = true;
    try {
      this.withSavedState((renderer) => {
        renderer.setRenderTarget(target);
        work();
      });
    } finally {
      this.#isPrecompiling = false;
      target.dispose();
    }
  }

  precompileScene(scene: Scene, camera: Camera): void {
    // three would also compile what is hidden, which the sky has not patched yet.
    const visible = new Group();
    visible.traverse = (visit) => scene.traverseVisible(visit);
    this.#renderer.compile(visible, camera, scene);
  }

  watchScene(scene: Scene, hooks: SceneHooks): () => void {
    return watchScene(this.#renderer, scene, hooks);
  }

  enableShadowMaps(): () => void {
    const { shadowMap } = this.#renderer;
    if (this.#shadowMapUsers === 0) {
      this.#hostHasShadowMaps = shadowMap.enabled;
    }
    this.#shadowMapUsers++;
    shadowMap.enabled = true;
    return () => {
      this.#shadowMapUsers--;
      if (this.#shadowMapUsers === 0) {
        this.#renderer.shadowMap.enabled = this.#hostHasShadowMaps;
      }
    };
  }

  fitShadow({ shadow }: DirectionalLight, fit: () => DirectionalLight): void {
    const updateMatrices = shadow.updateMatrices.bind(shadow);
    shadow.updateMatrices = () => updateMatrices(fit());
  }

  createMaterialPatcher(): MaterialPatcher {
    return new WebGLMaterialPatcher();
  }
}

const backends = new WeakMap<WebGLRenderer, WebGLBackend>();

/** The one back end of a renderer, which all its skies and lenses share. */
export function backendOf(renderer: WebGLRenderer): WebGLBackend {
  if (!backends.has(renderer)) {
    backends.set(renderer, new WebGLBackend(renderer));
  }
  return backends.get(renderer)!;
}

/** The same for whatever a user has passed as a renderer. Undefined if it is none. */
export function findBackend(renderer: unknown): Backend | undefined {
  const flags = (renderer ?? {}) as { isWebGLRenderer?: boolean; isWebGPURenderer?: boolean };
  if (flags.isWebGPURenderer) {
    throw new TypeError(
      "sky-director draws with three's WebGLRenderer. " +
        "WebGPURenderer is not supported, even on its WebGL back end.",
    );
  }
  return flags.isWebGLRenderer ? backendOf(renderer as WebGLRenderer) : undefined;
}
