import {
  Matrix3,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector2,
  Vector3,
  type IUniform,
  type Texture,
} from "three";
import fragmentShader from "../../../shaders/cell/globe.frag.glsl";
import vertexShader from "../../../shaders/cell/globe.vert.glsl";
import { RAD_PER_DEG } from "../../model/math.js";
import { airUniforms } from "../frame.js";
import { asBackdrop, orderAt, OVER } from "./anchor.js";
import { FEATURE_COUNTS, surfaceUniforms } from "./selenography.js";

export interface GlobeOptions {
  /** A disc has no phase. */
  isFlat?: boolean;
  /** Gives it craters: 0 for our moon's, and any other number for another world's. */
  seed?: number;
  picture?: Texture;
  /** The anchor's, and those of behind.glsl. */
  uniforms: Record<string, IUniform>;
}

const [right, up, toEye] = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();

/** A round body on the anchor, whose light is its material's `emissive`. */
export class Globe {
  readonly mesh: Mesh<SphereGeometry, MeshStandardMaterial>;
  readonly #axes = new Matrix3();
  readonly #size = new Vector2();
  readonly #light = new Vector3(0, 0, 1);

  constructor({ isFlat, seed, picture, uniforms }: GlobeOptions) {
    const material = new MeshStandardMaterial({
      color: 0,
      emissive: 0xffffff,
      fog: false,
      depthTest: false,
      depthWrite: false,
      allowOverride: false,
      ...OVER,
    });
    material.defines = {
      ...material.defines,
      ...(seed !== undefined && FEATURE_COUNTS),
      ...(picture && { GLOBE_PICTURE: "" }),
      ...(isFlat && { GLOBE_FLAT: "" }),
    };
    const own = {
      globeAxes: { value: this.#axes },
      globeSize: { value: this.#size },
      globeLight: { value: this.#light },
      globePicture: { value: picture },
    };
    // The scene's lights do not reach so far, so the shading is that of a dusty world under its own
    // sun.
    material.onBeforeCompile = (shader) => {
      Object.assign(shader, { vertexShader, fragmentShader });
      Object.assign(
        shader.uniforms,
        airUniforms,
        uniforms,
        own,
        seed !== undefined && surfaceUniforms(seed),
      );
    };
    material.customProgramCacheKey = () => "sky-globe";
    this.mesh = asBackdrop(new Mesh(new SphereGeometry(1, 48, 24), material));
  }

  /**
   * `direction` is a unit vector. The top of the face turns towards `north`, which must not lie
   * along it.
   */
  place(direction: Vector3, north: Vector3, metres: number, radiusDeg: number): void {
    const { mesh } = this;
    toEye.copy(direction).negate();
    right.crossVectors(north, toEye).normalize();
    up.crossVectors(toEye, right);
    this.#axes.setFromMatrix4(basis.makeBasis(right, up, toEye));
    this.#size.set(Math.sin(radiusDeg * RAD_PER_DEG), metres);
    mesh.quaternion.setFromRotationMatrix(basis);
    mesh.position.copy(direction).multiplyScalar(metres);
    mesh.scale.setScalar(metres * this.#size.x);
    mesh.renderOrder = orderAt(metres);
  }

  /** After `place`. Phase 0 is new and 0.5 full; the lit limb faces `sun`. */
  shine(phase: number, sun: Vector3): void {
    const axes = this.#axes.elements;
    const turn = Math.atan2(sun.dot(up.fromArray(axes, 3)), sun.dot(right.fromArray(axes, 0)));
    const sideways = Math.abs(Math.sin(2 * Math.PI * phase));
    this.#light.set(
      sideways * Math.cos(turn),
      sideways * Math.sin(turn),
      -Math.cos(2 * Math.PI * phase),
    );
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
