import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Vector2,
  Vector3,
  type IUniform,
  type Material,
  type Object3D,
  type Texture,
} from "three";
import {
  alongArc,
  clockOf,
  readCellObject,
  valueOf,
  type CellObjectReport,
} from "../../model/cell.js";
import { directionOf, wrap } from "../../model/math.js";
import { authoredAzimuth, type Bounds } from "../../model/probe.js";
import type { SkyState } from "../../model/state.js";
import type { CellObject } from "../../timeline/cell.js";
import type { Vec3 } from "../../timeline/color.js";
import { CH } from "../../timeline/layout.js";
import type { Moment, Part, Stagecraft } from "../part.js";
import { asBackdrop, orderAt, type Anchor } from "./anchor.js";
import { Globe } from "./globe.js";
import { cellMaterial, scrollingTextures } from "./material.js";

const triple: Vec3 = [0, 0, 0];
const axes = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();

/** One object on the anchor. */
export abstract class Placed implements Part {
  readonly object: CellObject;
  /**
   * A mesh's box, as authored but with Y up. Absent for a body, and for a mesh with nothing to
   * draw.
   */
  bounds: Bounds | undefined;
  protected readonly group = new Group();
  protected readonly tint = new Color();
  protected readonly uniforms: Record<string, IUniform>;
  readonly #shown: Stagecraft["shown"];
  #now: CellObjectReport | undefined;
  /** It is drawn once, unseen if need be, so that the opening of its window compiles no shader. */
  #needsCompiling = true;

  constructor(craft: Stagecraft, anchor: Anchor, object: CellObject) {
    this.object = object;
    this.#shown = craft.shown;
    this.uniforms = {
      ...anchor.uniforms,
      cellTakesAir: { value: Number(object.fog) },
      cellIsCut: { value: Number(object.horizon) },
      cellMaxBrightness: { value: 1 },
    };
    this.group.name = `Sky_${object.name}`;
    this.group.userData.reflected = object.reflected;
    anchor.group.add(this.group);
  }

  tick({ state }: Moment): void {
    const now = (this.#now = readCellObject(this.object, state, this.#now));
    const { color } = this.object.tracks;
    const opacity = now.visible && this.#shown.cell ? now.opacity : 0;
    color.into(clockOf(color, state), triple);
    this.tint.fromArray(triple);
    this.uniforms.cellMaxBrightness.value = now.maxBrightness;
    this.group.visible = this.#needsCompiling || opacity > 0;
    this.show(now, opacity, state);
  }

  beforeDraw(): void {
    this.#needsCompiling = false;
  }

  dispose(): void {
    this.group.removeFromParent();
  }

  protected abstract show(now: CellObjectReport, opacity: number, state: SkyState): void;
}

/** A disc or a sphere. */
export class PlacedGlobe extends Placed {
  readonly #globe: Globe;
  readonly #picture: Texture | undefined;
  readonly #scroll = new Vector2();

  constructor(
    craft: Stagecraft,
    anchor: Anchor,
    object: CellObject,
    seed: number,
    picture?: Texture,
  ) {
    super(craft, anchor, object);
    const isFlat = object.body === "disc";
    this.#picture = picture;
    this.#globe = new Globe({
      isFlat,
      picture,
      seed: isFlat || picture ? undefined : seed,
      uniforms: { ...this.uniforms, cellScroll: { value: this.#scroll } },
    });
    this.group.add(this.#globe.mesh);
  }

  protected show(now: CellObjectReport, opacity: number, state: SkyState): void {
    const { object } = this;
    const { azimuth, elevation, tracks } = object;
    const { sunProxy } = CH.sky;
    const direction = axes[0].fromArray(
      alongArc(directionOf(azimuth, elevation, triple), object, now, azimuth),
    );
    const north = axes[1].fromArray(
      alongArc(directionOf(azimuth, elevation + 90, triple), object, now, azimuth),
    );
    const sun = axes[2].fromArray(
      directionOf(state.values[sunProxy.azimuth], state.values[sunProxy.elevation], triple),
    );
    this.#globe.place(direction, north, object.distance, valueOf(tracks.radius, state));
    this.#globe.shine(
      tracks.phase ? valueOf(tracks.phase, state) : direction.angleTo(sun) / (2 * Math.PI),
      sun,
    );
    this.#globe.mesh.material.emissive.copy(this.tint).multiplyScalar(now.luminosity);
    this.#globe.mesh.material.opacity = opacity;
    this.#scroll.set(wrap(now.textureOffset[0], 1), wrap(now.textureOffset[1], 1));
  }

  override dispose(): void {
    super.dispose();
    this.#globe.dispose();
    this.#picture?.dispose();
  }
}

/** Draws nothing, after the whole cell, and gives the depth buffer back to the world. */
function depthEraser(): Mesh<BufferGeometry, Material> {
  const nothing = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(new Float32Array(9), 3),
  );
  const eraser = asBackdrop(
    new Mesh(nothing, new MeshBasicMaterial({ colorWrite: false, depthWrite: false, fog: false })),
  );
  eraser.renderOrder = orderAt(0) + 1;
  eraser.onBeforeRender = (renderer) => {
    renderer.state.buffers.depth.setMask(true);
    renderer.clearDepth();
  };
  return eraser;
}

/** Radians about X that put a mesh's own up on Y. */
export const uprightTurn = ({ up }: CellObject): number => (up === "z" ? -Math.PI / 2 : 0);

const isDrawable = (node: Object3D): node is Mesh =>
  "material" in node && ((node as Mesh).geometry?.attributes.position?.count ?? 0) > 0;

/** A band, a model or a host's mesh. `dispose` leaves `content` as it was found. */
export class PlacedMesh extends Placed {
  readonly #textures: ReturnType<typeof scrollingTextures> = [];
  readonly #undo: (() => void)[] = [];
  readonly #azimuth: number;

  constructor(
    craft: Stagecraft,
    anchor: Anchor,
    object: CellObject,
    content: Object3D,
    free?: () => void,
  ) {
    super(craft, anchor, object);
    Object.assign(this.uniforms, {
      cellTint: { value: this.tint },
      cellOpacity: { value: 1 },
      cellLuminosity: { value: 1 },
    });
    const { parent } = content;
    const upright = new Group().add(content);
    upright.rotation.x = uprightTurn(object);
    const box = new Box3().setFromObject(upright);
    const drawables: Mesh[] = [];
    content.traverse((node) => isDrawable(node) && drawables.push(node));
    if (drawables.length > 0) {
      this.group.add(upright);
    }
    if (drawables.length > 0 && !object.body) {
      this.bounds = { min: box.min.toArray(), max: box.max.toArray() };
    }
    this.#azimuth = authoredAzimuth(object, this.bounds);

    const size = box.getSize(new Vector3());
    const order = orderAt(
      object.body
        ? object.distance
        : Math.max(box.getCenter(new Vector3()).length(), size.x / 2, size.z / 2),
    );
    for (const mesh of drawables) {
      this.#adopt(mesh, order);
    }
    if (drawables.some(({ material }) => [material].flat().some((each) => each.depthWrite))) {
      const eraser = depthEraser();
      this.group.add(eraser);
      this.#undo.push(() => [eraser.geometry, eraser.material].forEach((each) => each.dispose()));
    }
    this.#undo.push(
      () => (parent ? parent.add(content) : content.removeFromParent()),
      ...(free ? [free] : []),
    );
  }

  protected show(now: CellObjectReport, opacity: number): void {
    for (let axis = 0; axis < 3; axis++) {
      triple.fill(0)[axis] = 1;
      axes[axis].fromArray(alongArc(triple, this.object, now, this.#azimuth));
    }
    this.group.quaternion.setFromRotationMatrix(basis.makeBasis(axes[0], axes[1], axes[2]));
    this.uniforms.cellOpacity.value = opacity;
    this.uniforms.cellLuminosity.value = now.luminosity;
    for (let i = 0; i < this.#textures.length; i++) {
      const { texture, home } = this.#textures[i];
      texture.offset.set(wrap(now.textureOffset[0], 1), wrap(now.textureOffset[1], 1)).add(home);
    }
  }

  override dispose(): void {
    super.dispose();
    for (const { texture } of this.#textures) {
      texture.dispose();
    }
    for (const undo of this.#undo) {
      undo();
    }
  }

  #adopt(mesh: Mesh, order: number): void {
    // oxlint-disable-next-line typescript/unbound-method -- it is only put back
    const { material, frustumCulled, raycast, renderOrder, castShadow, receiveShadow } = mesh;
    const originals = [material].flat();
    const copies = originals.map((original) => cellMaterial(original, this.uniforms));
    if (this.object.scroll.some((speed) => speed !== 0)) {
      this.#textures.push(...copies.flatMap(scrollingTextures));
    }
    // What can be seen through comes after the rest of its object.
    const place = order + (originals.some((each) => each.transparent) ? 1e-4 : 0);
    Object.assign(asBackdrop(mesh), {
      material: Array.isArray(material) ? copies : copies[0],
      renderOrder: place,
      castShadow: false,
      receiveShadow: false,
    });
    this.#undo.push(() => {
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
