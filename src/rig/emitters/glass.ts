import {
  DoubleSide,
  FloatType,
  MeshBasicMaterial,
  NearestFilter,
  NoBlending,
  NormalBlending,
  RGFormat,
  Scene,
  type Camera,
  type Material,
  type Mesh,
  type Texture,
} from "three";
import fragmentShader from "../../../shaders/emitters/glass-depth.frag.glsl";
import vertexShader from "../../../shaders/emitters/glass-depth.vert.glsl";
import marginShader from "../../../shaders/emitters/glass-margin.frag.glsl";
import { isSeeThrough, type Target } from "../../backend/backend.js";
import { FullscreenPass } from "../../backend/fullscreen-pass.js";
import type { RigContext } from "../part.js";

const DEPTH_MAP = {
  type: FloatType,
  format: RGFormat,
  minFilter: NearestFilter,
  magFilter: NearestFilter,
} as const;

/** Added light hides nothing, so its order matters only if it writes depth. */
function isGlass(material: Material): boolean {
  const canHide = material.blending === NormalBlending || material.depthWrite;
  return material.visible && material.depthTest && isSeeThrough(material) && canHide;
}

const doNothing = (): void => {};

/**
 * The depth of the host's nearest glass: any transparent or transmissive mesh. With it, each
 * particle is drawn before the glass where it lies behind, and after it elsewhere.
 */
export class Glass {
  readonly uniforms = { glassDepth: { value: null as Texture | null }, hasGlass: { value: false } };
  readonly #context: RigContext;
  /** Its children are stand-ins for the host's meshes. */
  readonly #panes = Object.assign(new Scene(), { matrixWorldAutoUpdate: false });
  readonly #standIns = new WeakMap<Mesh, Mesh>();
  readonly #materials: Record<"writingDepth" | "notWritingDepth" | "hidden", Material>;
  /** One for each nesting. */
  readonly #targets: { exact: Target; widened: Target }[] = [];
  readonly #exactDepth = { value: null as Texture | null };
  readonly #marginPass: FullscreenPass;

  constructor(context: RigContext) {
    this.#context = context;
    this.#marginPass = new FullscreenPass(context.backend, {
      name: "Sky_glassMargin",
      fragmentShader: marginShader,
      uniforms: { exactDepth: this.#exactDepth },
      defines: { DOWNSCALE: context.quality.softParticleDownscale },
    });
    const plain = new MeshBasicMaterial({ side: DoubleSide, blending: NoBlending, fog: false });
    const materialFor = (depthSign: number): Material =>
      context.backend.extendUnlit(plain, {
        vertexShader,
        fragmentShader,
        uniforms: { depthSign: { value: depthSign } },
      });
    this.#materials = {
      writingDepth: materialFor(-1),
      notWritingDepth: materialFor(1),
      hidden: new MeshBasicMaterial({ visible: false }),
    };
  }

  get isPresent(): boolean {
    return this.#panes.children.length > 0;
  }

  find(candidates: readonly Mesh[]): void {
    this.#panes.children = candidates
      .filter(({ material }) => [material].flat().some(isGlass))
      .map((mesh) => this.#standInFor(mesh));
    this.uniforms.hasGlass.value = this.isPresent;
  }

  draw(camera: Camera, nesting: number): void {
    const { backend, frame } = this.#context;
    const [width, height] = frame.camera.viewportSize;
    this.#targets[nesting] ??= {
      exact: backend.createTarget(width, height, { ...DEPTH_MAP, depthBuffer: true }),
      widened: backend.createTarget(width, height, DEPTH_MAP),
    };
    const { exact, widened } = this.#targets[nesting];
    exact.setSize(width, height);
    widened.setSize(width, height);
    backend.clear(exact);
    backend.draw(this.#panes, exact, camera);
    this.#exactDepth.value = exact.texture;
    this.#marginPass.draw(widened);
    this.show(nesting);
  }

  /** Gives the particles the map of the camera at `nesting`. */
  show(nesting: number): void {
    this.uniforms.glassDepth.value = this.#targets[nesting]?.widened.texture ?? null;
  }

  dispose(): void {
    const targets = this.#targets.flatMap(({ exact, widened }) => [exact, widened]);
    for (const resource of [...targets, ...Object.values(this.#materials), this.#marginPass]) {
      resource.dispose();
    }
  }

  /** It inherits from the mesh, and so has its place, its instances and its bones. */
  #standInFor(mesh: Mesh): Mesh {
    const standIn: Mesh =
      this.#standIns.get(mesh) ??
      Object.create(mesh, {
        children: { value: [] },
        material: { writable: true },
        onBeforeRender: { value: doNothing },
        onAfterRender: { value: doNothing },
      });
    this.#standIns.set(mesh, standIn);
    standIn.material = Array.isArray(mesh.material)
      ? mesh.material.map((material) => this.#depthMaterialFor(material))
      : this.#depthMaterialFor(mesh.material);
    return standIn;
  }

  #depthMaterialFor(material: Material): Material {
    const { writingDepth, notWritingDepth, hidden } = this.#materials;
    if (!isGlass(material)) {
      return hidden;
    }
    return material.depthWrite ? writingDepth : notWritingDepth;
  }
}
