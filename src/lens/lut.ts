import { Data3DTexture, DataUtils, HalfFloatType, LinearFilter, Uniform, Vector3 } from "three";
import shader from "../../shaders/lens/lut.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { messageOf, TimelineError } from "../timeline/errors.js";
import { readText, resolveLocation } from "../timeline/files.js";
import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { labelsOf } from "../timeline/usage.js";
import { parseCube, type Cube } from "./cube-file.js";
import { LensEffect } from "./effect.js";

const LABEL = "lens.lut.file";

function createTexture({ size, entries }: Cube): Data3DTexture {
  const texels = new Uint16Array(4 * size ** 3);
  for (let texel = 0; texel < size ** 3; texel++) {
    for (let c = 0; c < 3; c++) {
      texels[4 * texel + c] = DataUtils.toHalfFloat(entries[3 * texel + c]);
    }
  }
  return Object.assign(new Data3DTexture(texels, size, size, size), {
    type: HalfFloatType,
    minFilter: LinearFilter,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
}

async function loadCube(timeline: Timeline, file: string): Promise<Cube> {
  try {
    return parseCube(await readText(resolveLocation(file, timeline.location)));
  } catch (error) {
    const act = timeline.acts.findIndex(({ labels }) => labels[LABEL] === file);
    const place = timeline.locate(["acts", act, ...LABEL.split(".")]);
    throw new TimelineError([
      { ...place, message: `The LUT "${file}" cannot be read: ${messageOf(error)}.` },
    ]);
  }
}

const createUniforms = () => ({
  lutTable: new Uniform<Data3DTexture | null>(null),
  lutLow: new Uniform(new Vector3()),
  lutHigh: new Uniform(new Vector3(1, 1, 1)),
  lutAmount: new Uniform(0),
});

/**
 * The acts' `.cube` files. It goes after tone mapping, and leaves the frame as it is until `ready`.
 */
export class LutEffect extends LensEffect<ReturnType<typeof createUniforms>> {
  /**
   * Settles when every LUT of the film is loaded. After a failure, `tick` throws the same error.
   */
  readonly ready: Promise<unknown>;
  readonly #tables = new Map<string | undefined, { cube: Cube; texture: Data3DTexture }>();
  #failure: unknown;

  constructor(Sky: SkyModel) {
    super(Sky, "lut", shader, createUniforms(), { isDisplayReferred: true });
    this.ready = Promise.all(labelsOf(Sky.timeline, LABEL).map((file) => this.#load(file)));
    this.ready.catch((error: unknown) => {
      this.#failure = error;
    });
  }

  protected setUniforms({ values, act }: SkyState): void {
    if (this.#failure) {
      throw this.#failure;
    }
    const table = this.#tables.get(act.labels[LABEL]);
    this.inputs.lutAmount.value = table ? values[CH.lens.lut.amount] : 0;
    if (!table) {
      return;
    }
    this.inputs.lutTable.value = table.texture;
    this.inputs.lutLow.value.fromArray(table.cube.low);
    this.inputs.lutHigh.value.fromArray(table.cube.high);
  }

  override dispose(): void {
    for (const { texture } of this.#tables.values()) {
      texture.dispose();
    }
  }

  async #load(file: string): Promise<void> {
    const cube = await loadCube(this.Sky.timeline, file);
    this.#tables.set(file, { cube, texture: createTexture(cube) });
  }
}
