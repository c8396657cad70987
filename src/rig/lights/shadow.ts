import { DirectionalLight, Vector3, type Camera } from "three";
import { directionOf } from "../../model/math.js";
import type { Vec3 } from "../../timeline/color.js";
import { CH } from "../../timeline/layout.js";
import type { Stagecraft } from "../part.js";

const MAP_SIZE = { draft: 1024, standard: 2048, final: 4096 } as const;
/**
 * How far towards the key a caster may stand, in radii of the shadowed region. A low key throws
 * shadows from far away.
 */
const CASTER_REACH = 12;

const scratch: Vec3 = [0, 0, 0];
const centre = new Vector3();
const forward = new Vector3();
const across = new Vector3();

/** Moves `point` along `axis` to a whole number of steps. */
function snap(point: Vector3, axis: Vector3, step: number): void {
  const along = point.dot(axis);
  point.addScaledVector(axis, Math.round(along / step) * step - along);
}

/**
 * The key's shadow map, fitted to a sphere round the near part of the view. A sphere keeps its size
 * as the camera turns, and it moves by whole texels, so edges do not crawl.
 */
export class KeyShadow {
  readonly #key: DirectionalLight;
  readonly #craft: Stagecraft;
  /** Stands where the map is drawn from, so that `Sky_key` itself need not follow the camera. */
  readonly #stand = new DirectionalLight();
  readonly #towards = new Vector3();
  readonly #restored = (): void => void (this.#key.shadow.needsUpdate = true);
  #viewer: Camera;
  #distanceM = 1;

  constructor(key: DirectionalLight, craft: Stagecraft) {
    this.#key = key;
    this.#craft = craft;
    this.#viewer = craft.camera;
    const { shadow } = key;
    const updateMatrices = shadow.updateMatrices.bind(shadow);
    // The key always casts, so that no act change compiles a shader, and the map is drawn once even
    // if it is never seen.
    key.castShadow = shadow.needsUpdate = true;
    shadow.mapSize.setScalar(
      Math.min(MAP_SIZE[craft.quality], craft.renderer.capabilities.maxTextureSize),
    );
    shadow.updateMatrices = () => {
      this.#fit();
      updateMatrices(this.#stand);
    };
    craft.renderer.domElement.addEventListener("webglcontextrestored", this.#restored);
  }

  set(values: Float64Array, isShown: boolean): void {
    const { shadow } = this.#key;
    const azimuth = values[CH.key.azimuth];
    const elevation = values[CH.key.elevation];
    const turn = this.#craft.root.quaternion;
    this.#towards.fromArray(directionOf(azimuth, elevation, scratch)).applyQuaternion(turn);
    shadow.camera.up.fromArray(directionOf(azimuth, elevation + 90, scratch)).applyQuaternion(turn);
    this.#distanceM = values[CH.key.shadowDistance];
    shadow.radius = values[CH.key.shadowSoftness];
    shadow.intensity = isShown ? 1 : 0;
    shadow.autoUpdate = isShown;
  }

  follow(camera: Camera): void {
    this.#viewer = camera;
  }

  dispose(): void {
    this.#craft.renderer.domElement.removeEventListener("webglcontextrestored", this.#restored);
    this.#key.dispose();
  }

  #fit(): void {
    const { shadow } = this.#key;
    const { camera } = shadow;
    const { matrixWorld, projectionMatrix } = this.#viewer;
    const distance = this.#distanceM * this.#craft.root.scale.x;
    const isOrthographic = projectionMatrix.elements[15] === 1;
    const corner = Math.hypot(1 / projectionMatrix.elements[0], 1 / projectionMatrix.elements[5]);
    // For a perspective view, the smallest sphere that holds the eye and all that it sees within
    // `distance`.
    const cosine = 1 / Math.hypot(1, corner);
    const ahead = isOrthographic ? distance / 2 : distance * Math.min(cosine, 0.5 / cosine);
    const reach = isOrthographic
      ? Math.hypot(ahead, corner)
      : Math.max(ahead, Math.sqrt(distance * distance + ahead * (ahead - 2 * distance * cosine)));
    // The margin is the band in which shadows fade. Sizes come in steps, so that a zoom does not
    // make edges swim.
    const radius = 2 ** (Math.ceil(8 * Math.log2(1.15 * reach)) / 8);
    // Sets are wider than they are tall, so a low key needs less of the map's height.
    const height = radius * Math.min(1, 0.65 + Math.abs(this.#towards.y));
    const texel = (2 * radius) / shadow.mapSize.x;

    centre
      .setFromMatrixPosition(matrixWorld)
      .addScaledVector(forward.setFromMatrixColumn(matrixWorld, 2).normalize(), -ahead);
    snap(centre, across.crossVectors(camera.up, this.#towards), texel);
    snap(centre, camera.up, (2 * height) / shadow.mapSize.y);
    this.#stand.target.matrixWorld.setPosition(centre);
    this.#stand.matrixWorld.setPosition(
      centre.addScaledVector(this.#towards, CASTER_REACH * radius),
    );

    camera.left = -(camera.right = radius);
    camera.bottom = -(camera.top = height);
    camera.near = 0;
    camera.far = (CASTER_REACH + 4) * radius;
    camera.updateProjectionMatrix();
    shadow.normalBias = 0.1 * texel;
    shadow.bias = (-0.05 * texel) / camera.far;
  }
}
