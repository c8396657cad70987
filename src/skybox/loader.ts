import type { Object3D } from "three";
import { clamp } from "../model/math.js";
import type { Rig } from "../rig/rig.js";
import type { Sky } from "../rig/sky.js";
import type { Engine } from "../timeline/skyboxes.js";
import { Backdrop, layerObjectsOf } from "./backdrop.js";
import { debugScenery } from "./debug.js";
import type { SkyboxSource } from "./files/mount.js";
import { SkyLibrary } from "./library.js";
import type { SkyboxInfo } from "./plan.js";
import { freeScenery, loadScenery, type Scenery } from "./scenery.js";

export interface SkyboxOptions {
  /**
   * Which sky: a shader's name, a box's base path or a map's name. Default: the only one there is.
   */
  sky?: string;
  engine?: Engine;
  /** Confines it to cameras with this layer, from 0 to 31. Default: 0. */
  layer?: number;
}

/** Every sky in a source, with what each lacks. It needs no GPU, and runs in Node too. */
export async function listSkies(
  source: SkyboxSource | readonly SkyboxSource[],
  { engine }: Pick<SkyboxOptions, "engine"> = {},
): Promise<SkyboxInfo[]> {
  return (await (await SkyLibrary.open(source, engine)).skies()).map(({ info }) => info);
}

/**
 * Shows one skybox at a time on an attached sky, over any that its timeline shows. What is set on
 * it counts from the next tick.
 */
export class SkyboxLoader {
  visible = true;
  /** From 0 to 1. */
  opacity = 1;
  intensity = 1;
  /** Degrees clockwise. */
  rotation = 0;
  readonly #Sky: Sky;
  #shown: { scenery: Scenery; layers: Object3D[]; remove: () => void } | undefined;
  /** Counts the calls that replace the sky, so that a slow one yields to a later one. */
  #turn = 0;

  constructor(Sky: Sky) {
    if (typeof Sky?.attach !== "function") {
      throw new TypeError("A SkyboxLoader needs a sky: new SkyboxLoader(createSky(timeline)).");
    }
    this.#Sky = Sky;
  }

  /** The cloud layers, named `skybox_cloud_0` and up. Set one's `visible` to hide it. */
  get layers(): readonly Object3D[] {
    return this.#shown?.layers ?? [];
  }

  /**
   * Loads a sky and shows it in place of the last, which is freed. If it fails, the last one stays.
   */
  async load(
    source: SkyboxSource | readonly SkyboxSource[],
    { sky, engine, layer }: SkyboxOptions = {},
  ): Promise<SkyboxInfo> {
    const { renderer } = this.#rig(layer).craft;
    const turn = ++this.#turn;
    const library = await SkyLibrary.open(source, engine);
    const scenery = await loadScenery(
      await library.findDrawable(sky),
      renderer.capabilities.maxTextureSize,
    );
    if (turn === this.#turn && this.#Sky.rig) {
      this.#show(scenery, layer);
    } else {
      freeScenery(scenery);
    }
    return scenery.info;
  }

  /** Shows a box whose faces are coloured, and labelled with their suffixes and axes. */
  loadDebug({ layer }: Pick<SkyboxOptions, "layer"> = {}): SkyboxInfo {
    this.#rig(layer);
    this.#turn++;
    this.#show(debugScenery(), layer);
    return this.describe()!;
  }

  /** The sky that is loaded, or `null`. */
  describe(): SkyboxInfo | null {
    return this.#shown?.scenery.info ?? null;
  }

  /** Shows or hides it at once, and gives whether it now shows. */
  toggle(visible = !this.visible): boolean {
    this.visible = visible;
    this.#refresh();
    return visible;
  }

  /** Frees the sky. The loader can load another. */
  dispose(): void {
    this.#turn++;
    this.#free();
    this.#refresh();
  }

  #rig(layer = 0): Rig {
    if (!(Number.isInteger(layer) && layer >= 0 && layer < 32)) {
      throw new RangeError(`layer is a whole number from 0 to 31, not ${layer}.`);
    }
    if (!this.#Sky.rig) {
      throw new Error(
        "A skybox needs a scene. Call await Sky.attach({ renderer, scene, camera }) first.",
      );
    }
    return this.#Sky.rig;
  }

  #show(scenery: Scenery, layer?: number): void {
    const layers = layerObjectsOf(scenery);
    const showing = { opacity: 1, intensity: 1, rotation: 0 };
    const remove = this.#rig().craft.guests.invite((craft, anchor) => {
      const backdrop = new Backdrop(craft, anchor, scenery, layer, layers);
      return {
        tick: ({ state }) => {
          showing.opacity = this.visible ? clamp(this.opacity, 0, 1) : 0;
          showing.intensity = this.intensity;
          showing.rotation = this.rotation;
          backdrop.show(state.t, showing);
        },
        beforeDraw: (camera) => backdrop.beforeDraw(camera),
        paintPanorama: (panorama) => backdrop.paintPanorama(panorama),
        dispose: () => backdrop.dispose(),
      };
    });
    this.#free();
    this.#shown = { scenery, layers, remove };
    this.#refresh();
  }

  #free(): void {
    this.#shown?.remove();
    if (this.#shown) {
      freeScenery(this.#shown.scenery);
    }
    this.#shown = undefined;
  }

  /** Sets the same second again, so that the environment follows. */
  #refresh(): void {
    this.#Sky.rig?.tick(this.#Sky.rig.t);
  }
}
