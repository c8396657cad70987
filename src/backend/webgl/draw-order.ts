import {
  Mesh,
  type ArrayCamera,
  type BufferGeometry,
  type Camera,
  type MeshBasicMaterial,
  type RenderItem,
  type WebGLRenderer,
  type WebGLRenderList,
} from "three";
import { PINNED_ORDER, type SceneHooks } from "../backend.js";

/* oxlint-disable typescript/unbound-method -- three's lists use no `this` */

/** All the host's objects rank alike, so that they keep the order which three gave them. */
function rankOf({ renderOrder }: RenderItem): number {
  const size = Math.abs(renderOrder);
  return size >= PINNED_ORDER.least && size <= PINNED_ORDER.most ? renderOrder : 0;
}

const byRank = (a: RenderItem, b: RenderItem): number => rankOf(a) - rankOf(b);

/**
 * Puts pinned objects in their places in three's list of opaque ones. A render order alone yields
 * to a group's, to a host's own sort and to `sortObjects = false`.
 */
export class DrawOrder {
  readonly #renderer: WebGLRenderer;
  /** It draws nothing. three has no hook for each view of an array camera, so this goes first. */
  readonly #viewMarker = new Mesh() as Mesh<BufferGeometry, MeshBasicMaterial>;

  constructor(renderer: WebGLRenderer, hooks: SceneHooks) {
    this.#renderer = renderer;
    this.#viewMarker.layers.enableAll();
    this.#viewMarker.onBeforeRender = (_renderer, _scene, view) => {
      hooks.afterRender();
      hooks.beforeRender(view);
      // Drawing to a target of ours has reset it.
      if (view.viewport) {
        renderer.state.viewport(view.viewport);
      }
    };
  }

  /**
   * Call it just before three asks for a render's list. What it replaces, it puts back within that
   * render.
   */
  arrangeNextList(camera: Camera): void {
    const { renderLists, sortObjects } = this.#renderer;
    const { get } = renderLists;
    renderLists.get = (scene, depth) => {
      renderLists.get = get;
      const list = get(scene, depth);
      const lastStep = sortObjects ? "sort" : "finish";
      const step = list[lastStep];
      list[lastStep] = (...args: unknown[]) => {
        Reflect.set(list, lastStep, step);
        Reflect.apply(step, list, args);
        this.#arrange(list, camera);
      };
      return list;
    };
  }

  dispose(): void {
    this.#viewMarker.geometry.dispose();
    this.#viewMarker.material.dispose();
  }

  #arrange(list: WebGLRenderList, camera: Camera): void {
    list.opaque.sort(byRank);
    if ((camera as ArrayCamera).isArrayCamera) {
      const marker = this.#viewMarker;
      list.unshift(marker, marker.geometry, marker.material, 0, 0, null);
    }
  }
}
