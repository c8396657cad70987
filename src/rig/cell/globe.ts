import {
  Matrix3,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
  type IUniform,
  type Texture,
} from "three";
import fragmentShader from "../../../shaders/cell/globe.frag.glsl";
import vertexShader from "../../../shaders/cell/globe.vert.glsl";
import type { Backend } from "../../backend/backend.js";
import { RAD_PER_DEG } from "../../model/math.js";
import { BLEND_OVER, placedByShader } from "../drawables.js";
import { renderOrderAt } from "./anchor.js";
import { FEATURE_COUNTS, moonFeatures } from "./moon-features.js";

export interface GlobeOptions {
  /** A disc has no phase. */
  isFlat?: boolean;
  /** Gives it craters: 0 for our moon's, and any other number for another world's. */
  craterSeed?: number;
  picture?: Texture;
  /** The anchor's, `skyCellObject`, and for a picture `scroll`. */
  uniforms: Record<string, IUniform>;
}

/** The shader finds the true limb, so the mesh need only cover it. */
const MESH_COLUMNS = 48;
const MESH_ROWS = 24;

const basis = new Matrix4();

/** A round body on the anchor, whose light is its material's `emissive`. */
export class Globe {
  readonly mesh: Mesh<SphereGeometry, MeshStandardMaterial>;
  /** The `Globe` of shaders/cell/globe.frag.glsl. */
  readonly #globe = {
    skyFromGlobe: new Matrix3(),
    sinRadius: 0,
    distanceM: 0,
    toLight: new Vector3(0, 0, 1),
  };
  readonly #right = new Vector3();
  readonly #up = new Vector3();
  readonly #toEye = new Vector3();

  constructor(backend: Backend, { isFlat = false, craterSeed, picture, uniforms }: GlobeOptions) {
    const hasCraters = craterSeed !== undefined;
    const material = new MeshStandardMaterial({
      color: 0,
      emissive: 0xffffff,
      fog: false,
      depthTest: false,
      depthWrite: false,
      allowOverride: false,
      ...BLEND_OVER,
    });
    // The scene's lights do not reach so far, so the shading is that of a dusty world under its own
    // sun.
    backend.replaceShaders(material, {
      vertexShader,
      fragmentShader,
      defines: {
        ...(hasCraters && FEATURE_COUNTS),
        HAS_TEXTURE: picture !== undefined,
        IS_FLAT: isFlat,
      },
      uniforms: {
        ...uniforms,
        globe: { value: this.#globe },
        surfaceMap: { value: picture },
        features: { value: hasCraters ? moonFeatures(craterSeed) : undefined },
      },
    });
    this.mesh = placedByShader(new Mesh(new SphereGeometry(1, MESH_COLUMNS, MESH_ROWS), material));
  }

  /**
   * `direction` is a unit vector. The top of the face turns towards `north`, which must not lie
   * along it.
   */
  place(direction: Vector3, north: Vector3, distanceM: number, radiusDeg: number): void {
    const { mesh } = this;
    const globe = this.#globe;
    this.#toEye.copy(direction).negate();
    this.#right.crossVectors(north, this.#toEye).normalize();
    this.#up.crossVectors(this.#toEye, this.#right);
    basis.makeBasis(this.#right, this.#up, this.#toEye);
    globe.skyFromGlobe.setFromMatrix4(basis);
    globe.sinRadius = Math.sin(radiusDeg * RAD_PER_DEG);
    globe.distanceM = distanceM;
    mesh.quaternion.setFromRotationMatrix(basis);
    mesh.position.copy(direction).multiplyScalar(distanceM);
    mesh.scale.setScalar(distanceM * globe.sinRadius);
    mesh.renderOrder = renderOrderAt(distanceM);
  }

  /** Call it after `place`. Phase 0 is new and 0.5 is full. The lit limb faces `toSun`. */
  setPhase(phase: number, toSun: Vector3): void {
    const limbAngle = Math.atan2(toSun.dot(this.#up), toSun.dot(this.#right));
    const sideways = Math.abs(Math.sin(2 * Math.PI * phase));
    const towardsEye = -Math.cos(2 * Math.PI * phase);
    this.#globe.toLight.set(
      sideways * Math.cos(limbAngle),
      sideways * Math.sin(limbAngle),
      towardsEye,
    );
  }
}
