import { Material, type Camera, type Light, type Mesh, type Object3D } from "three";
import { isSeeThrough, type MaterialPatcher } from "../backend.js";
import { noteIfMirror, patchShader, UNPATCHED, variantOf } from "./patch-shader.js";

/* oxlint-disable typescript/unbound-method -- hooks are kept, compared and called on the material */

type Hooks = Pick<Material, "onBeforeCompile" | "customProgramCacheKey">;
const HOOK_NAMES = ["onBeforeCompile", "customProgramCacheKey"] as const;

interface Patch {
  /** The material's own, which ours call. */
  hostHooks: Hooks;
  ourHooks: Hooks;
  variant: number;
  /**
   * Whether any sky that has used it has clouds. A software renderer pays for their shadow even
   * where there is none.
   */
  hasClouds: boolean;
  /** The last update that met it. Many meshes share a material, which needs checking only once. */
  lastUpdate: number;
  /** Two skies can share a material. */
  users: Set<MaterialPatcher>;
}

const patches = new WeakMap<Material, Patch>();
let updateCount = 0;

/** A hook that is still ours stands for the host's that it wraps. */
function hostHook<Name extends keyof Hooks>(
  material: Material,
  name: Name,
  old?: Patch,
): Hooks[Name] {
  return old && material[name] === old.ourHooks[name] ? old.hostHooks[name] : material[name];
}

/** troika-three-text derives its materials like this. Their hooks call those of the base. */
const baseOf = (material: Material): Material | undefined => Reflect.get(material, "baseMaterial");

/** Chains our hooks onto the material's present ones. */
function applyPatch(material: Material, hasClouds: boolean, old?: Patch): Patch {
  const hostCompile = hostHook(material, "onBeforeCompile", old);
  const hostKey = hostHook(material, "customProgramCacheKey", old);
  const users = old?.users ?? new Set();
  const ourHooks: Hooks = {
    // A host that wraps a hook may call it with no `this`.
    onBeforeCompile(this: Material | undefined, shader, renderer) {
      const self = this ?? material;
      hostCompile.call(self, shader, renderer);
      if (users.size > 0) {
        patchShader(shader, self, hasClouds, renderer.capabilities.maxTextures);
      }
    },
    customProgramCacheKey(this: Material | undefined) {
      const self = this ?? material;
      // three's own key is the text of onBeforeCompile, which is now the same for every material.
      const isDefaultKey = hostKey === Material.prototype.customProgramCacheKey;
      const key = isDefaultKey ? hostCompile.toString() : hostKey.call(self);
      return users.size > 0 ? `${key}|sky${variantOf(self)}${hasClouds}` : `${key}|sky`;
    },
  };
  for (const name of HOOK_NAMES) {
    // An assignment would reach a setter, which may call our hook from within the one that ours
    // calls. Where a hook cannot be replaced at all, the base material's does the work.
    const value = ourHooks[name];
    if (!Reflect.defineProperty(material, name, { value, writable: true, configurable: true })) {
      Reflect.set(ourHooks, name, material[name]);
    }
  }
  const hostHooks = { onBeforeCompile: hostCompile, customProgramCacheKey: hostKey };
  const patch = {
    hostHooks,
    ourHooks,
    users,
    hasClouds,
    variant: variantOf(material),
    lastUpdate: 0,
  };
  material.needsUpdate = true;
  patches.set(material, patch);
  return patch;
}

function isUpToDate(patch: Patch, material: Material, hasClouds: boolean): boolean {
  return (
    patch.hasClouds === hasClouds &&
    patch.ourHooks.onBeforeCompile === material.onBeforeCompile &&
    patch.ourHooks.customProgramCacheKey === material.customProgramCacheKey &&
    patch.variant === variantOf(material)
  );
}

function removePatch(material: Material, { hostHooks, ourHooks }: Patch): void {
  for (const name of HOOK_NAMES) {
    // A hook that the host has since wrapped must stay in its chain.
    if (material[name] !== ourHooks[name]) {
      continue;
    }
    if (Reflect.deleteProperty(material, name) && material[name] !== hostHooks[name]) {
      Reflect.set(material, name, hostHooks[name]);
    }
  }
  patches.delete(material);
  // This frees our programs. three would otherwise keep them, and pair them with the wrong uniforms
  // after a later attach.
  material.dispose();
  material.needsUpdate = true;
}

export class WebGLMaterialPatcher implements MaterialPatcher {
  /** Weak, so that a material which the host drops can be collected. */
  readonly #materials = new Set<WeakRef<Material>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Material>>((reference) =>
    this.#materials.delete(reference),
  );
  readonly seeThrough: Mesh[] = [];
  /** In the order in which three meets them. */
  readonly #lights: Light[] = [];

  update(scene: Object3D, skyRoot: Object3D, hasClouds: boolean): void {
    updateCount++;
    this.#lights.length = 0;
    this.seeThrough.length = 0;
    this.#visit(scene, skyRoot, hasClouds);
  }

  lightNumber(light: Light, camera: Camera): number {
    const isDirectional = "isDirectionalLight" in light;
    const kind = isDirectional ? "isDirectionalLight" : "isHemisphereLight";
    const alike = this.#lights.filter((each) => kind in each && each.layers.test(camera.layers));
    // three moves those that cast shadows to the front.
    return alike.sort((a, b) => Number(b.castShadow) - Number(a.castShadow)).indexOf(light) + 1;
  }

  release(): void {
    for (const reference of this.#materials) {
      const material = reference.deref();
      const patch = material && patches.get(material);
      if (patch?.users.delete(this) && patch.users.size === 0) {
        removePatch(material!, patch);
      }
    }
    this.#materials.clear();
    this.#lights.length = 0;
    this.seeThrough.length = 0;
  }

  #visit(object: Object3D, skyRoot: Object3D, hasClouds: boolean): void {
    if (!object.visible) {
      return;
    }
    if (object === skyRoot) {
      skyRoot.traverseVisible(this.#noteIfLight);
      return;
    }
    this.#noteIfLight(object);
    noteIfMirror(object);
    const { isMesh, material, children } = object as Mesh;
    if (
      isMesh &&
      (Array.isArray(material) ? material.some(isSeeThrough) : isSeeThrough(material))
    ) {
      this.seeThrough.push(object as Mesh);
    }
    if (Array.isArray(material)) {
      for (let i = 0; i < material.length; i++) {
        this.#use(material[i], hasClouds);
      }
    } else {
      this.#use(material, hasClouds);
    }
    for (let i = 0; i < children.length; i++) {
      this.#visit(children[i], skyRoot, hasClouds);
    }
  }

  readonly #noteIfLight = (object: Object3D): void => {
    if ((object as Light).isLight) {
      this.#lights.push(object as Light);
    }
  };

  #use(material: Material | undefined, skyHasClouds: boolean): void {
    if (!material) {
      return;
    }
    let patch = patches.get(material);
    if (patch?.lastUpdate === updateCount) {
      return;
    }
    if (!patch && variantOf(material) === UNPATCHED) {
      return;
    }
    this.#use(baseOf(material), skyHasClouds);
    const hasClouds = skyHasClouds || patch?.hasClouds === true;
    if (!patch || !isUpToDate(patch, material, hasClouds)) {
      patch = applyPatch(material, hasClouds, patch);
    }
    patch.lastUpdate = updateCount;
    if (patch.users.has(this)) {
      return;
    }

    const reference = new WeakRef(material);
    patch.users.add(this);
    this.#materials.add(reference);
    this.#collected.register(material, reference);
  }
}
