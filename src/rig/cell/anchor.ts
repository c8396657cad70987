import { Group, Vector3, type Camera } from "three";
import { BACKDROP_ORDER } from "../drawables.js";
import type { Part, RigContext } from "../part.js";

/** The render order of something in the cell: far things first, and all before the world. */
export function renderOrderAt(distanceM: number): number {
  const SPAN = 500;
  const HALFWAY_M = 10_000;
  return BACKDROP_ORDER.cell + SPAN / (1 + distanceM / HALFWAY_M);
}

/** The sky cell's origin: aligned to sky space, and centred on whichever camera is drawing. */
export class CellAnchor implements Part {
  readonly group = new Group();
  /** What every material in the cell shares. Each skybox adds itself to `skyboxShare`. */
  readonly uniforms = { skyCellIsInCube: { value: false }, skyboxShare: { value: 0 } };
  readonly #context: RigContext;
  /** How it stood for the cameras that a nested render has interrupted. */
  readonly #interrupted: { position: Vector3; skyboxShare: number }[] = [];

  constructor(context: RigContext) {
    this.#context = context;
    this.group.name = "Sky_cell";
    context.root.add(this.group);
  }

  tick(): void {
    const { camera } = this.#context;
    camera.updateWorldMatrix(true, false);
    this.#centreOn(camera);
  }

  beforeDraw(camera: Camera, nesting: number): void {
    this.#interrupted[nesting] ??= { position: new Vector3(), skyboxShare: 0 };
    const saved = this.#interrupted[nesting];
    saved.position.copy(this.group.position);
    saved.skyboxShare = this.uniforms.skyboxShare.value;
    this.uniforms.skyboxShare.value = 0;
    this.#centreOn(camera);
  }

  afterDraw(nesting: number): void {
    const saved = this.#interrupted[nesting];
    this.uniforms.skyboxShare.value = saved.skyboxShare;
    this.group.position.copy(saved.position);
    this.group.updateMatrixWorld(true);
  }

  dispose(): void {
    this.group.removeFromParent();
  }

  #centreOn(camera: Camera): void {
    this.group.position.setFromMatrixPosition(camera.matrixWorld);
    this.#context.root.worldToLocal(this.group.position);
    this.group.updateMatrixWorld(true);
  }
}
