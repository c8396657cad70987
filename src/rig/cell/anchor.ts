import {
  CustomBlending,
  Group,
  OneFactor,
  OneMinusSrcAlphaFactor,
  SrcAlphaFactor,
  Vector3,
  type Camera,
  type Mesh,
} from "three";
import { BACKDROP_ORDER, type Part, type Stagecraft } from "../part.js";

/** Alpha blending for a material that is not `transparent`, and so is drawn before the world. */
export const OVER = {
  transparent: false,
  blending: CustomBlending,
  blendSrc: SrcAlphaFactor,
  blendDst: OneMinusSrcAlphaFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
} as const;

/** Far things first, and all of them before the world. */
export const orderAt = (metres: number): number =>
  BACKDROP_ORDER.cell + 500 / (1 + metres / 10_000);

/** Keeps a mesh out of the host's culling and picking, which know nothing of where it is drawn. */
export function asBackdrop<Drawn extends Mesh>(mesh: Drawn): Drawn {
  mesh.frustumCulled = false;
  mesh.raycast = () => {};
  return mesh;
}

/** The sky cell's origin: aligned to sky space, and centred on whichever camera is drawing. */
export class Anchor implements Part {
  readonly group = new Group();
  /** What every material in the cell shares. Each skybox adds itself to `boxShare`. */
  readonly uniforms = { cellInCube: { value: 0 }, boxShare: { value: 0 } };
  readonly #craft: Stagecraft;
  /** How it stood for the cameras that a nested render has interrupted. */
  readonly #interrupted: { position: Vector3; boxShare: number }[] = [];

  constructor(craft: Stagecraft) {
    this.#craft = craft;
    this.group.name = "Sky_cell";
    craft.root.add(this.group);
  }

  tick(): void {
    const { camera, root } = this.#craft;
    camera.updateWorldMatrix(true, false);
    this.#moveTo(root.worldToLocal(this.group.position.setFromMatrixPosition(camera.matrixWorld)));
  }

  beforeDraw(camera: Camera, depth: number): void {
    const before = (this.#interrupted[depth] ??= { position: new Vector3(), boxShare: 0 });
    before.position.copy(this.group.position);
    before.boxShare = this.uniforms.boxShare.value;
    this.uniforms.boxShare.value = 0;
    this.#moveTo(
      this.#craft.root.worldToLocal(this.group.position.setFromMatrixPosition(camera.matrixWorld)),
    );
  }

  afterDraw(depth: number): void {
    this.uniforms.boxShare.value = this.#interrupted[depth].boxShare;
    this.#moveTo(this.#interrupted[depth].position);
  }

  dispose(): void {
    this.group.removeFromParent();
  }

  #moveTo(position: Vector3): void {
    this.group.position.copy(position);
    this.group.updateMatrixWorld(true);
  }
}
