import {
  DirectionalLight,
  Vector3,
  type Camera,
  type DirectionalLightShadow,
  type Group,
} from "three";
import { CH } from "../../timeline/layout.js";
import { isOrthographic, projectionScale } from "../camera.js";
import type { RigContext } from "../part.js";
import { setBearing } from "../uniforms.js";

/**
 * How far the map reaches towards the key and away from it, in radii of the shadowed region. A low
 * key throws shadows from far away.
 */
const REACH_TOWARDS_KEY = 12;
const REACH_AWAY = 4;
/** The map is this much wider than what it must cover. Shadows fade in the margin. */
const MARGIN = 1.15;
/** Its size comes in steps, so that a zoom does not make edges swim. */
const SIZES_PER_DOUBLING = 8;
/** Sets are wider than they are tall, so a level key needs only this share of the map's height. */
const LEVEL_KEY_HEIGHT = 0.65;
const NORMAL_BIAS_TEXELS = 0.1;
const DEPTH_BIAS_TEXELS = 0.05;

const centre = new Vector3();
const axis = new Vector3();

/** Moves `point` along `along` to a whole number of steps. */
function snap(point: Vector3, along: Vector3, step: number): void {
  const distance = point.dot(along);
  point.addScaledVector(along, Math.round(distance / step) * step - distance);
}

/** The smallest sphere round the eye and all that it sees within `distance`. */
function boundingSphere(camera: Camera, distance: number): { ahead: number; radius: number } {
  const toCorner = Math.hypot(1 / projectionScale(camera, "x"), 1 / projectionScale(camera, "y"));
  if (isOrthographic(camera)) {
    return { ahead: distance / 2, radius: Math.hypot(distance / 2, toCorner) };
  }
  const cosCorner = 1 / Math.hypot(1, toCorner);
  const ahead = distance * Math.min(cosCorner, 0.5 / cosCorner);
  const toFarCorner = Math.sqrt(distance * distance + ahead * (ahead - 2 * distance * cosCorner));
  return { ahead, radius: Math.max(ahead, toFarCorner) };
}

/**
 * The key's shadow map, fitted to a sphere round the near part of the view. A sphere keeps its size
 * as the camera turns, and it moves by whole texels, so edges do not crawl.
 */
export class KeyShadow {
  /** The camera whose view the map covers. */
  viewer: Camera;
  readonly #shadow: DirectionalLightShadow;
  readonly #root: Group;
  /** Stands where the map is drawn from, so that `Sky_key` itself need not follow the camera. */
  readonly #standIn = new DirectionalLight();
  readonly #toKey = new Vector3();
  #distanceM = 1;

  constructor(key: DirectionalLight, { backend, camera, root, quality }: RigContext) {
    this.viewer = camera;
    this.#shadow = key.shadow;
    this.#root = root;
    // The key always casts, so that no act change compiles a shader. So the map is drawn once, even
    // if it is never seen.
    key.castShadow = true;
    key.shadow.needsUpdate = true;
    key.shadow.mapSize.setScalar(Math.min(quality.shadowMapSize, backend.maxTextureSize));
    backend.fitShadow(key, () => this.#fit());
  }

  set(values: Float64Array, isShown: boolean): void {
    const shadow = this.#shadow;
    const azimuth = values[CH.key.azimuth];
    const elevation = values[CH.key.elevation];
    const worldFromSky = this.#root.quaternion;
    setBearing(this.#toKey, azimuth, elevation).applyQuaternion(worldFromSky);
    setBearing(shadow.camera.up, azimuth, elevation + 90).applyQuaternion(worldFromSky);
    this.#distanceM = values[CH.key.shadowDistance];
    shadow.radius = values[CH.key.shadowSoftness];
    shadow.intensity = isShown ? 1 : 0;
    shadow.autoUpdate = isShown;
  }

  #fit(): DirectionalLight {
    const shadow = this.#shadow;
    const { camera, mapSize } = shadow;
    const { matrixWorld } = this.viewer;
    const sphere = boundingSphere(this.viewer, this.#distanceM * this.#root.scale.x);
    const sizeStep = Math.ceil(SIZES_PER_DOUBLING * Math.log2(MARGIN * sphere.radius));
    const halfWidth = 2 ** (sizeStep / SIZES_PER_DOUBLING);
    const halfHeight = halfWidth * Math.min(1, LEVEL_KEY_HEIGHT + Math.abs(this.#toKey.y));
    const texel = (2 * halfWidth) / mapSize.x;

    const backwards = axis.setFromMatrixColumn(matrixWorld, 2).normalize();
    centre.setFromMatrixPosition(matrixWorld).addScaledVector(backwards, -sphere.ahead);
    snap(centre, axis.crossVectors(camera.up, this.#toKey), texel);
    snap(centre, camera.up, (2 * halfHeight) / mapSize.y);
    this.#standIn.target.matrixWorld.setPosition(centre);
    this.#standIn.matrixWorld.setPosition(
      centre.addScaledVector(this.#toKey, REACH_TOWARDS_KEY * halfWidth),
    );

    camera.left = -halfWidth;
    camera.right = halfWidth;
    camera.bottom = -halfHeight;
    camera.top = halfHeight;
    camera.near = 0;
    camera.far = (REACH_TOWARDS_KEY + REACH_AWAY) * halfWidth;
    camera.updateProjectionMatrix();
    shadow.normalBias = NORMAL_BIAS_TEXELS * texel;
    shadow.bias = (-DEPTH_BIAS_TEXELS * texel) / camera.far;
    return this.#standIn;
  }
}
