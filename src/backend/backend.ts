// The one seam between the sky and a renderer. All that is written here holds for any renderer;
// what knows WebGL, or three's internals, is in webgl/.
import type {
  Camera,
  CubeCamera,
  DirectionalLight,
  IUniform,
  Light,
  Material,
  MaterialParameters,
  Mesh,
  MeshPhysicalMaterial,
  Object3D,
  RenderTargetOptions,
  Scene,
  Texture,
  TypedArray,
  Vector2,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";

/** A renderer that has a back end, and its kind of render target. */
export type Renderer = WebGLRenderer;
export type Target = WebGLRenderTarget;

/** GLSL, and what it reads besides the frame's uniforms, which every shader is given. */
export interface Shaders {
  vertexShader: string;
  fragmentShader: string;
  /** The objects are shared and not copied, so a new `value` shows in the next draw. */
  uniforms?: Record<string, IUniform>;
  /** One that is `false` is left undefined. */
  defines?: Record<string, string | number | boolean>;
}

export type ShaderOptions = Shaders & MaterialParameters;

/**
 * An opaque object whose render order is of this size is pinned: if negative it is drawn before all
 * the host's opaque objects, and if positive after them, however the host sorts those.
 */
export const PINNED_ORDER = { least: 900_000, most: 1_000_000 } as const;

/** What a scene tells the sky that stands in it. */
export interface SceneHooks {
  /**
   * A camera is about to draw it. Calls nest, when a mirror draws in the middle of a render. An
   * array camera is followed by each of its views, as if those were renders of their own.
   */
  beforeRender(camera: Camera): void;
  afterRender(): void;
  /** The GPU has lost all that was drawn, and is ready again. */
  contextRestored(): void;
}

/** A texture for `scene.environment`, filtered for each roughness. */
export interface EnvironmentMap {
  readonly texture: Texture;
  /** Filters its panorama again. */
  update(): void;
  dispose(): void;
}

export const isSeeThrough = (material?: Material): boolean =>
  Boolean(material?.transparent || (material as MeshPhysicalMaterial)?.transmission);

/** Gives a host's materials the air, the clouds' shadow and the ambient. */
export interface MaterialPatcher {
  /** The meshes that the last update met with a transparent or a transmissive material. */
  readonly seeThrough: readonly Mesh[];
  /** Patches what is visible in `scene` outside `skyRoot`, and whatever the host has changed. */
  update(scene: Scene, skyRoot: Object3D, hasClouds: boolean): void;
  /**
   * A light's place among those of its kind that `camera` sees, as a shader counts them from 1. It
   * is 0 if the last update did not meet it.
   */
  lightNumber(light: Light, camera: Camera): number;
  /** Gives every material back as it was. */
  release(): void;
}

/** Every method leaves the renderer's target and switches as it found them. */
export interface Backend {
  readonly maxTextureSize: number;
  readonly maxSamples: number;
  /** Most phones can filter only half floats. */
  readonly canFilterFloats: boolean;

  createMaterial(options: ShaderOptions): Material;
  /** Unless `options` say otherwise, it holds linear half floats and has no depth buffer. */
  createTarget(width: number, height: number, options?: RenderTargetOptions): Target;
  /** Its target holds half floats, and has a depth buffer. */
  createCubeCamera(size: number): CubeCamera;
  /** `size` is a power of two. The panorama is equirectangular, and has mipmaps. */
  createEnvironmentMap(size: number, panorama: Texture): EnvironmentMap;

  /**
   * Draws over what `target` holds. With no camera, the object's shader places its own vertices.
   */
  draw(object: Object3D, target: Target, camera?: Camera, cubeFace?: number): void;
  /**
   * Clears `target` as the host would, and draws the host's scene. It begins a frame's statistics.
   */
  drawScene(scene: Scene, camera: Camera, target: Target): void;
  /** To transparent black. */
  clear(target: Target, cubeFace?: number): void;
  /** Clears the depth of whatever is being drawn. */
  clearDepth(): void;
  /** RGBA, with the bottom row first. */
  readPixels(target: Target, into: TypedArray): void;
  /** The pixels that the host is drawing into. */
  getViewportSize(into: Vector2): Vector2;
  /** Lets the GPU start on what it has been given. */
  flush(): void;
  /**
   * While `work` runs, `draw` only starts its shaders compiling, which a driver does side by side.
   */
  precompile(work: () => void): void;
  /** For `work` to call: starts compiling what is visible in the host's scene. */
  precompileScene(scene: Scene, camera: Camera): void;

  /** Each of these two returns the function that undoes it. */
  watchScene(scene: Scene, hooks: SceneHooks): () => void;
  enableShadowMaps(): () => void;
  /** Just before `light`'s shadow map is drawn, `fit` returns a light that stands in its place. */
  fitShadow(light: DirectionalLight, fit: () => DirectionalLight): void;

  createMaterialPatcher(): MaterialPatcher;
  /** Makes one of three's materials draw with other shaders. They may read its own uniforms. */
  replaceShaders(material: Material, shaders: Shaders): void;
  /**
   * A copy of a host's material, with `shaders` after its own. They call `skyHostMain()`, which
   * leaves the unlit, linear colour in `gl_FragColor`, and sets `skyHostNormal` and
   * `skyHostEmission` if the material has them.
   */
  extendUnlit(original: Material, shaders: Shaders): Material;
}
