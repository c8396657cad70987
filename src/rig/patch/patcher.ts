import { Material, type Mesh, type Object3D } from "three";
import { patchShader, variantOf } from "./shader.js";

/* oxlint-disable typescript/unbound-method -- a material's hooks are kept, compared and called on the material */

interface Patch {
  hostCompile: Material["onBeforeCompile"];
  hostKey: Material["customProgramCacheKey"];
  compile: Material["onBeforeCompile"];
  key: Material["customProgramCacheKey"];
  variant: number;
  /**
   * Whether any sky that has held it has clouds. A software renderer pays for their shade even
   * where there is none.
   */
  isClouded: boolean;
  /** The last walk that met it. Many meshes share a material, which needs only one look. */
  walk: number;
  /** Two skies can share a material. */
  holders: Set<Patcher>;
}

const patches = new WeakMap<Material, Patch>();
let walks = 0;

/**
 * Chains our hooks onto the material's present ones. A hook that is still ours keeps the host's
 * that it wraps.
 */
function wrap(material: Material, isClouded: boolean, old?: Patch): Patch {
  const hostCompile =
    old && material.onBeforeCompile === old.compile ? old.hostCompile : material.onBeforeCompile;
  const hostKey =
    old && material.customProgramCacheKey === old.key
      ? old.hostKey
      : material.customProgramCacheKey;
  const holders = old?.holders ?? new Set();
  const patch: Patch = {
    hostCompile,
    hostKey,
    holders,
    walk: 0,
    variant: variantOf(material),
    isClouded,
    compile(this: Material, shader, renderer) {
      hostCompile.call(this, shader, renderer);
      if (holders.size > 0) {
        patchShader(shader, variantOf(this), isClouded);
      }
    },
    key(this: Material) {
      // three's own key is the text of onBeforeCompile, which is now the same for every material.
      return `${hostKey === Material.prototype.customProgramCacheKey ? hostCompile.toString() : hostKey.call(this)}|sky${holders.size > 0 ? `${variantOf(this)}${isClouded}` : ""}`;
    },
  };
  material.onBeforeCompile = patch.compile;
  material.customProgramCacheKey = patch.key;
  material.needsUpdate = true;
  patches.set(material, patch);
  return patch;
}

function restore<Name extends "onBeforeCompile" | "customProgramCacheKey">(
  material: Material,
  name: Name,
  ours: Material[Name],
  host: Material[Name],
): void {
  if (material[name] !== ours) {
    return;
  }
  Reflect.deleteProperty(material, name);
  if (material[name] !== host) {
    material[name] = host;
  }
}

/** Puts the one material patch on all that a scene draws, and takes it off again. */
export class Patcher {
  /** Weak, so that a material which the host drops can be collected. */
  readonly #held = new Set<WeakRef<Material>>();
  readonly #forget = new FinalizationRegistry<WeakRef<Material>>((held) => this.#held.delete(held));
  #hasClouds = false;

  /**
   * Patches what is visible under `object`, and whatever the host has changed since. `own` is the
   * sky's own group.
   */
  walk(object: Object3D, own: Object3D, hasClouds: boolean): void {
    this.#hasClouds = hasClouds;
    walks++;
    this.#visit(object, own);
  }

  release(): void {
    for (const held of this.#held) {
      const material = held.deref();
      const patch = material && patches.get(material);
      if (!patch?.holders.delete(this) || patch.holders.size > 0) {
        continue;
      }
      restore(material!, "onBeforeCompile", patch.compile, patch.hostCompile);
      restore(material!, "customProgramCacheKey", patch.key, patch.hostKey);
      patches.delete(material!);
      // This frees our programs. three would otherwise keep them, and pair them with the wrong
      // uniforms after a later attach.
      material!.dispose();
      material!.needsUpdate = true;
    }
    this.#held.clear();
  }

  #visit(object: Object3D, own: Object3D): void {
    if (!object.visible || object === own) {
      return;
    }
    const { material } = object as Partial<Mesh>;
    if (Array.isArray(material)) {
      for (let i = 0; i < material.length; i++) this.#hold(material[i]);
    } else {
      this.#hold(material);
    }
    const { children } = object;
    for (let i = 0; i < children.length; i++) {
      this.#visit(children[i], own);
    }
  }

  #hold(material: Material | undefined): void {
    if (!material) {
      return;
    }
    let patch = patches.get(material);
    if (patch ? patch.walk === walks : variantOf(material) === 0) {
      return;
    }
    const isClouded = this.#hasClouds || patch?.isClouded === true;
    if (
      !patch ||
      isClouded !== patch.isClouded ||
      material.onBeforeCompile !== patch.compile ||
      material.customProgramCacheKey !== patch.key ||
      variantOf(material) !== patch.variant
    ) {
      patch = wrap(material, isClouded, patch);
    }
    patch.walk = walks;
    if (patch.holders.has(this)) {
      return;
    }
    const held = new WeakRef(material);
    patch.holders.add(this);
    this.#held.add(held);
    this.#forget.register(material, held);
  }
}
