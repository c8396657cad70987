import {
  FloatType,
  GreaterDepth,
  LessEqualDepth,
  NearestFilter,
  RGFormat,
  Vector3,
  type Camera,
  type Group,
  type IUniform,
  type Texture,
} from "three";
import compositeShader from "../../../shaders/emitters/composite.frag.glsl";
import depthBoundsShader from "../../../shaders/emitters/depth-bounds.frag.glsl";
import depthSplitShader from "../../../shaders/emitters/depth-split.frag.glsl";
import type { Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import { writeCamera, writeDepthRange } from "../camera.js";
import { BLEND_PREMULTIPLIED, placedByShader } from "../drawables.js";
import type { RigContext } from "../part.js";
import type { ParticleSystem } from "./particle-system.js";

/** What a soft particle's shader knows of the scene's depth, and a small one's of the soft. */
export interface SceneDepthUniforms {
  depthBounds: IUniform<Texture | null>;
  hasSceneDepth: IUniform<boolean>;
  smokeMap: IUniform<Texture | null>;
  smokeDepthMap: IUniform<Texture | null>;
}

export function createSceneDepthUniforms(): SceneDepthUniforms {
  return {
    depthBounds: { value: null },
    hasSceneDepth: { value: false },
    smokeMap: { value: null },
    smokeDepthMap: { value: null },
  };
}

/** The groups that hold the meshes which wait for the scene's depth. */
export interface ParticleLayers {
  soft: Group;
  small: Group;
}

const TWO_DEPTHS = {
  type: FloatType,
  format: RGFormat,
  minFilter: NearestFilter,
  magFilter: NearestFilter,
} as const;

/**
 * Draws particles after the scene, for a lens that has its depth. Puffs and flames go into a small
 * target, where they fade against that depth and cost far less to fill. That is laid over the
 * scene, and the small particles are drawn on top.
 */
export class SoftParticlePass {
  readonly #context: RigContext;
  readonly #layers: ParticleLayers;
  /** Those in the two layers. */
  readonly #systems: ParticleSystem[];
  readonly #particleUniforms: SceneDepthUniforms;
  readonly #uniforms = {
    sceneDepth: { value: null as Texture | null },
    depthRange: { value: new Vector3() },
  };
  /** Its two textures are the particles' light, and their mean depth. */
  readonly #particles: Target;
  readonly #depthBounds: Target;
  readonly #depthSplits: Target;
  readonly #depthBoundsPass: FullscreenPass;
  readonly #depthSplitPass: FullscreenPass;
  /** For the far side of silhouettes, and for the near. */
  readonly #composites: FullscreenPass[];
  #isCompiled = false;
  #cloudMap: Texture | undefined;

  constructor(
    context: RigContext,
    systems: readonly ParticleSystem[],
    layers: ParticleLayers,
    particleUniforms: SceneDepthUniforms,
    glassUniforms: Record<string, IUniform>,
  ) {
    const { backend, quality, root } = context;
    this.#context = context;
    this.#layers = layers;
    this.#systems = systems.filter(({ mesh }) => mesh.parent !== root);
    this.#particleUniforms = particleUniforms;
    this.#particles = backend.createTarget(1, 1, { count: 2 });
    this.#depthBounds = backend.createTarget(1, 1, TWO_DEPTHS);
    this.#depthSplits = backend.createTarget(1, 1, TWO_DEPTHS);
    const [particleMap, meanDepthMap] = this.#particles.textures;
    meanDepthMap.format = RGFormat;
    particleUniforms.smokeMap.value = particleMap;
    particleUniforms.smokeDepthMap.value = meanDepthMap;

    const defines = { DOWNSCALE: quality.softParticleDownscale };
    const uniforms = {
      ...this.#uniforms,
      ...glassUniforms,
      depthBounds: { value: this.#depthBounds.texture },
      splitMap: { value: this.#depthSplits.texture },
      particleMap: { value: particleMap },
      meanDepthMap: { value: meanDepthMap },
    };
    this.#depthBoundsPass = new FullscreenPass(backend, {
      name: "Sky_depthBounds",
      fragmentShader: depthBoundsShader,
      uniforms,
      defines,
    });
    this.#depthSplitPass = new FullscreenPass(backend, {
      name: "Sky_depthSplit",
      fragmentShader: depthSplitShader,
      uniforms,
    });
    this.#composites = [false, true].map(
      (isNearSide) =>
        new FullscreenPass(backend, {
          name: "Sky_softParticles",
          fragmentShader: compositeShader,
          uniforms,
          defines: { ...defines, IS_NEAR_SIDE: String(isNearSide) },
          ...BLEND_PREMULTIPLIED,
          transparent: true,
          depthTest: true,
          depthFunc: isNearSide ? GreaterDepth : LessEqualDepth,
        }),
    );
    // They are drawn with the small particles, and go first even if the host has turned sorting
    // off.
    const meshes = this.#composites.map(({ mesh }) => placedByShader(mesh, "Sky_softParticles"));
    layers.small.add(...meshes, ...layers.small.children);
    this.#setDrawing(false);
  }

  /** Whether this frame gains by it. The first does, so that no later one compiles a shader. */
  get isNeeded(): boolean {
    return (
      !this.#isCompiled || this.#systems.some(({ emitter, count }) => emitter.isSoft && count > 0)
    );
  }

  /**
   * Keeps its particles out of what `camera` draws, until it is called with none. A mirror's camera
   * still draws them.
   */
  hideFrom(camera?: Camera): void {
    for (const system of this.#systems) {
      system.hiddenFrom = camera;
    }
  }

  /** Call it while the scene is drawn. The frame lets go of its cloud map when that is done. */
  keepCloudMap(): void {
    this.#cloudMap = this.#context.frame.maps.skyCloudMap;
  }

  /** Adds the particles to a target that holds the rest of the scene, and its `depthTexture`. */
  draw(camera: Camera, target: Target): void {
    const { backend, frame, quality } = this.#context;
    const width = Math.ceil(target.width / quality.softParticleDownscale);
    const height = Math.ceil(target.height / quality.softParticleDownscale);
    this.#isCompiled = true;
    this.#particles.setSize(width, height);
    this.#depthBounds.setSize(width, height);
    // There is a footprint at each corner of each texel.
    this.#depthSplits.setSize(width + 1, height + 1);
    this.#uniforms.sceneDepth.value = target.depthTexture;
    writeDepthRange(this.#uniforms.depthRange.value, camera);

    frame.push();
    frame.setMap("skyCloudMap", this.#cloudMap);
    this.#setDrawing(true);
    // Particles write no depth, so the depth texture is already right.
    target.resolveDepthBuffer = false;
    try {
      this.#depthBoundsPass.draw(this.#depthBounds);
      backend.clear(this.#particles);
      this.#drawLayer(this.#layers.soft, camera, this.#particles);
      this.#depthSplitPass.draw(this.#depthSplits);
      this.#drawLayer(this.#layers.small, camera, target);
    } finally {
      target.resolveDepthBuffer = true;
      this.#setDrawing(false);
      frame.pop();
    }
  }

  dispose(): void {
    const targets = [this.#particles, this.#depthBounds, this.#depthSplits];
    const passes = [this.#depthBoundsPass, this.#depthSplitPass, ...this.#composites];
    for (const resource of [...targets, ...passes]) {
      resource.dispose();
    }
  }

  #setDrawing(isDrawing: boolean): void {
    this.#particleUniforms.depthBounds.value = isDrawing ? this.#depthBounds.texture : null;
    this.#particleUniforms.hasSceneDepth.value = isDrawing;
    for (const { mesh } of this.#composites) {
      mesh.visible = isDrawing;
    }
    // The scene has drawn these.
    for (const { behindGlass } of this.#systems) {
      behindGlass.visible = !isDrawing;
    }
  }

  #drawLayer(layer: Group, camera: Camera, target: Target): void {
    writeCamera(this.#context, camera, target);
    this.#context.backend.draw(layer, target, camera);
  }
}
