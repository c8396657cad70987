import type { Object3D } from "three";
import { clamp } from "../model/math.js";
import type { Rig } from "../rig/rig.js";
import type { Sky } from "../rig/sky.js";
import type { Engine } from "../timeline/skyboxes.js";
import { createDebugTextures } from "./debug.js";
import type { SkyboxSource } from "./files/mount.js";
import { SkyLibrary } from "./library.js";
import type { SkyboxInfo } from "./plan.js";
import { createLayerObjects, SkyboxMesh } from "./skybox-mesh.js";
import { freeSkyboxTextures, loadSkyboxTextures, type SkyboxTextures } from "./skybox-textures.js";

/** How many layers a three.js camera has. */
const CAMERA_LAYERS = 32;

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
  const library = await SkyLibrary.open(source, engine);
  const plans = await library.skies();
  return plans.map(({ info }) => info);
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
  #shown: { textures: SkyboxTextures; layers: Object3D[]; remove: () => void } | undefined;
  /** Counts the calls that replace the sky, so that a slow one yields to a later one. */
  #latestCall = 0;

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
    const { backend } = this.#rig(layer).context;
    const call = ++this.#latestCall;
    const library = await SkyLibrary.open(source, engine);
    const textures = await loadSkyboxTextures(
      await library.findDrawable(sky),
      backend.maxTextureSize,
    );
    if (call === this.#latestCall && this.#Sky.rig) {
      this.#show(textures, layer);
    } else {
      freeSkyboxTextures(textures);
    }
    return textures.info;
  }

  /** Shows a box whose faces are coloured, and labelled with their suffixes and axes. */
  loadDebug({ layer }: Pick<SkyboxOptions, "layer"> = {}): SkyboxInfo {
    this.#rig(layer);
    this.#latestCall++;
    this.#show(createDebugTextures(), layer);
    return this.describe()!;
  }

  /** The sky that is loaded, or `null`. */
  describe(): SkyboxInfo | null {
    return this.#shown?.textures.info ?? null;
  }

  /** Shows or hides it at once, and gives whether it now shows. */
  toggle(visible = !this.visible): boolean {
    this.visible = visible;
    this.#refresh();
    return visible;
  }

  /** Frees the sky. The loader can load another. */
  dispose(): void {
    this.#latestCall++;
    this.#free();
    this.#refresh();
  }

  #rig(layer = 0): Rig {
    if (!(Number.isInteger(layer) && layer >= 0 && layer < CAMERA_LAYERS)) {
      throw new RangeError(`layer is a whole number from 0 to 31, not ${layer}.`);
    }
    if (!this.#Sky.rig) {
      throw new Error(
        "A skybox needs a scene. Call await Sky.attach({ renderer, scene, camera }) first.",
      );
    }
    return this.#Sky.rig;
  }

  #show(textures: SkyboxTextures, layer?: number): void {
    const layers = createLayerObjects(textures);
    const appearance = { opacity: 1, intensity: 1, rotation: 0 };
    const remove = this.#rig().hostParts.add((context, anchor) => {
      const mesh = new SkyboxMesh(context, anchor, textures, layer, layers);
      return {
        tick: ({ state }) => {
          appearance.opacity = this.visible ? clamp(this.opacity, 0, 1) : 0;
          appearance.intensity = this.intensity;
          appearance.rotation = this.rotation;
          mesh.update(state.t, appearance);
        },
        beforeDraw: (camera) => mesh.beforeDraw(camera),
        drawPanorama: (panorama) => mesh.drawPanorama(panorama),
        dispose: () => mesh.dispose(),
      };
    });
    this.#free();
    this.#shown = { textures, layers, remove };
    this.#refresh();
  }

  #free(): void {
    if (this.#shown) {
      this.#shown.remove();
      freeSkyboxTextures(this.#shown.textures);
    }
    this.#shown = undefined;
  }

  /** Sets the same second again, so that the environment follows. */
  #refresh(): void {
    this.#Sky.rig?.tick(this.#Sky.rig.t);
  }
}
