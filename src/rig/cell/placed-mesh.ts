import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Vector3,
  type Object3D,
} from "three";
import type { Backend } from "../../backend/backend.js";
import { alongArc, type CellObjectReport } from "../../model/cell.js";
import { wrap } from "../../model/math.js";
import { authoredAzimuth } from "../../model/probe.js";
import type { CellObject } from "../../timeline/cell.js";
import type { Vec3 } from "../../timeline/color.js";
import { disposeMesh, placedByShader } from "../drawables.js";
import type { RigContext } from "../part.js";
import { renderOrderAt, type CellAnchor } from "./anchor.js";
import { createCellMaterial, makeTexturesScroll, type ScrollingTexture } from "./material.js";
import { PlacedObject } from "./placed-object.js";

/** What can be seen through comes just after the rest of its object. */
const TRANSPARENT_ORDER = 1e-4;

const point: Vec3 = [0, 0, 0];
const axes = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();

/** Radians about X that put a mesh's own up on Y. */
export const uprightTurn = ({ up }: CellObject): number => (up === "z" ? -Math.PI / 2 : 0);

const materialsOf = (mesh: Mesh) => [mesh.material].flat();

/** Meshes, points and lines that have vertices. */
function findDrawables(content: Object3D): Mesh[] {
  const drawables: Mesh[] = [];
  content.traverse((node) => {
    const vertices = (node as Partial<Mesh>).geometry?.attributes.position?.count ?? 0;
    if ("material" in node && vertices > 0) {
      drawables.push(node as Mesh);
    }
  });
  return drawables;
}

/** How far away a box is. One that surrounds the eye is as far as its sides. */
function distanceOfBox(box: Box3): number {
  const size = box.getSize(new Vector3());
  return Math.max(box.getCenter(new Vector3()).length(), size.x / 2, size.z / 2);
}

/** Draws nothing, after the whole cell, and gives the depth buffer back to the world. */
function createDepthEraser(backend: Backend): Mesh {
  const emptyTriangle = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(new Float32Array(9), 3),
  );
  const eraser = new Mesh(
    emptyTriangle,
    new MeshBasicMaterial({ colorWrite: false, depthWrite: false, fog: false }),
  );
  eraser.onBeforeRender = () => backend.clearDepth();
  return placedByShader(eraser, "Sky_depthEraser", renderOrderAt(0) + 1);
}

/**
 * A band, a model or a host's mesh. `dispose` leaves `content` as it was found, and calls
 * `onDispose`.
 */
export class PlacedMesh extends PlacedObject {
  readonly #meshUniforms = {
    skyCellTint: { value: this.tint },
    skyCellOpacity: { value: 1 },
    skyCellLuminosity: { value: 1 },
  };
  readonly #scrolling: ScrollingTexture[] = [];
  readonly #cleanUps: (() => void)[] = [];
  readonly #azimuth: number;

  constructor(
    context: RigContext,
    anchor: CellAnchor,
    object: CellObject,
    content: Object3D,
    onDispose?: () => void,
  ) {
    super(context, anchor, object);
    const { parent } = content;
    const upright = new Group().add(content);
    upright.rotation.x = uprightTurn(object);
    const box = new Box3().setFromObject(upright);
    const drawables = findDrawables(content);
    if (drawables.length === 0) {
      console.warn(
        `sky-director: "${object.name}" in the sky cell has nothing to draw, and is skipped.`,
      );
    } else {
      this.group.add(upright);
      if (!object.body) {
        this.bounds = { min: box.min.toArray(), max: box.max.toArray() };
      }
    }
    this.#azimuth = authoredAzimuth(object, this.bounds);

    const renderOrder = renderOrderAt(object.body ? object.distance : distanceOfBox(box));
    for (const mesh of drawables) {
      this.#takeOver(context.backend, mesh, renderOrder);
    }
    if (drawables.flatMap(materialsOf).some(({ depthWrite }) => depthWrite)) {
      const eraser = createDepthEraser(context.backend);
      this.group.add(eraser);
      this.#cleanUps.push(() => disposeMesh(eraser));
    }
    this.#cleanUps.push(() => {
      content.removeFromParent();
      parent?.add(content);
      onDispose?.();
    });
  }

  protected update(report: CellObjectReport, opacity: number): void {
    for (let axis = 0; axis < 3; axis++) {
      point.fill(0);
      point[axis] = 1;
      axes[axis].fromArray(alongArc(point, this.object, report, this.#azimuth));
    }
    this.group.quaternion.setFromRotationMatrix(basis.makeBasis(axes[0], axes[1], axes[2]));
    this.#meshUniforms.skyCellOpacity.value = opacity;
    this.#meshUniforms.skyCellLuminosity.value = report.luminosity;
    for (let i = 0; i < this.#scrolling.length; i++) {
      const { texture, restOffset } = this.#scrolling[i];
      texture.offset
        .set(wrap(report.textureOffset[0], 1), wrap(report.textureOffset[1], 1))
        .add(restOffset);
    }
  }

  override dispose(): void {
    super.dispose();
    for (const { texture } of this.#scrolling) {
      texture.dispose();
    }
    for (const cleanUp of this.#cleanUps) {
      cleanUp();
    }
  }

  /** Gives a mesh the cell's materials, until `dispose`. */
  #takeOver(backend: Backend, mesh: Mesh, cellOrder: number): void {
    // oxlint-disable-next-line typescript/unbound-method -- it is only put back
    const { material, frustumCulled, raycast, renderOrder, castShadow, receiveShadow } = mesh;
    const originals = materialsOf(mesh);
    const uniforms = { ...this.uniforms, ...this.#meshUniforms };
    const copies = originals.map((original) => createCellMaterial(backend, original, uniforms));
    if (this.object.scroll.some((speed) => speed !== 0)) {
      this.#scrolling.push(...copies.flatMap(makeTexturesScroll));
    }

    const isTransparent = originals.some(({ transparent }) => transparent);
    placedByShader(mesh, mesh.name, isTransparent ? cellOrder + TRANSPARENT_ORDER : cellOrder);
    mesh.material = Array.isArray(material) ? copies : copies[0];
    mesh.castShadow = false;
    mesh.receiveShadow = false;
    this.#cleanUps.push(() => {
      for (const copy of copies) {
        copy.dispose();
      }
      Object.assign(mesh, {
        material,
        frustumCulled,
        raycast,
        renderOrder,
        castShadow,
        receiveShadow,
      });
    });
  }
}
