import {
  Data3DTexture,
  DataTexture,
  DataUtils,
  FloatType,
  HalfFloatType,
  LinearFilter,
  RGBAFormat,
  Uniform,
  Vector3,
  type Texture,
} from "three";
import shader from "../../shaders/lens/lut.glsl";
import type { SkyModel } from "../model/sky-model.js";
import type { SkyState } from "../model/state.js";
import { messageOf, TimelineError } from "../timeline/errors.js";
import { readText, resolveLocation } from "../timeline/files.js";
import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { labelsOf } from "../timeline/usage.js";
import { parseCube, type Cube, type Table } from "./cube-file.js";
import { LensEffect } from "./effect.js";

const LABEL = "lens.lut.file";
/** Every GPU takes a texture this wide. A longer 1D table goes on in the next row. */
const CURVES_WIDTH = 2048;

interface LoadedCube extends Cube {
  curvesTexture: Texture | null;
  latticeTexture: Texture | null;
}

/** Triples as RGBA. */
function texelsOf(entries: readonly number[], count: number): Float32Array {
  const texels = new Float32Array(4 * count);
  entries.forEach((entry, i) => {
    texels[i + Math.floor(i / 3)] = entry;
  });
  return texels;
}

function createCurvesTexture({ size, entries }: Table): DataTexture {
  const rows = Math.ceil(size / CURVES_WIDTH);
  const texels = texelsOf(entries, CURVES_WIDTH * rows);
  const texture = new DataTexture(texels, CURVES_WIDTH, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}

function createLatticeTexture({ size, entries }: Table): Data3DTexture {
  const halves = entries.map((entry) => DataUtils.toHalfFloat(entry));
  const texels = new Uint16Array(texelsOf(halves, size ** 3));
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
  lutCurves: new Uniform<Texture | null>(null),
  lutCurvesSize: new Uniform(0),
  lutCurvesLow: new Uniform(new Vector3()),
  lutCurvesHigh: new Uniform(new Vector3()),
  lutLattice: new Uniform<Texture | null>(null),
  lutLatticeSize: new Uniform(0),
  lutLatticeLow: new Uniform(new Vector3()),
  lutLatticeHigh: new Uniform(new Vector3()),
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
  readonly #cubes = new Map<string | undefined, LoadedCube>();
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
    const { inputs } = this;
    const cube = this.#cubes.get(act.labels[LABEL]);
    inputs.lutAmount.value = cube ? values[CH.lens.lut.amount] : 0;
    if (!cube) {
      return;
    }
    const { curves, lattice } = cube;
    inputs.lutCurves.value = cube.curvesTexture;
    inputs.lutCurvesSize.value = curves?.size ?? 0;
    if (curves) {
      inputs.lutCurvesLow.value.fromArray(curves.low);
      inputs.lutCurvesHigh.value.fromArray(curves.high);
    }
    inputs.lutLattice.value = cube.latticeTexture;
    inputs.lutLatticeSize.value = lattice?.size ?? 0;
    if (lattice) {
      inputs.lutLatticeLow.value.fromArray(lattice.low);
      inputs.lutLatticeHigh.value.fromArray(lattice.high);
    }
  }

  override dispose(): void {
    for (const { curvesTexture, latticeTexture } of this.#cubes.values()) {
      curvesTexture?.dispose();
      latticeTexture?.dispose();
    }
  }

  async #load(file: string): Promise<void> {
    const cube = await loadCube(this.Sky.timeline, file);
    this.#cubes.set(file, {
      ...cube,
      curvesTexture: cube.curves ? createCurvesTexture(cube.curves) : null,
      latticeTexture: cube.lattice ? createLatticeTexture(cube.lattice) : null,
    });
  }
}
