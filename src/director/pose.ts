import {
  Euler,
  Matrix4,
  Quaternion,
  Vector3,
  type Camera,
  type Object3D,
  type PerspectiveCamera,
} from "three";
import { RAD_PER_DEG } from "../model/math.js";
import type { CameraPose } from "../model/shot.js";

const angles = new Euler(0, 0, 0, "YXZ");
const parentFromSky = new Matrix4();
const skyRotation = new Quaternion();
const unused = new Vector3();

/**
 * Puts a camera where a shot says. `root` is the sky's, which knows how the host's scene is built.
 */
export function poseCamera(camera: Camera, pose: CameraPose, root?: Object3D): void {
  parentFromSky.identity();
  if (camera.parent) {
    camera.parent.updateWorldMatrix(true, false);
    parentFromSky.copy(camera.parent.matrixWorld).invert();
  }
  if (root) {
    root.updateWorldMatrix(true, false);
    parentFromSky.multiply(root.matrixWorld);
  }
  parentFromSky.decompose(unused, skyRotation, unused);
  angles.set(pose.elevation * RAD_PER_DEG, -pose.azimuth * RAD_PER_DEG, -pose.roll * RAD_PER_DEG);
  camera.position.fromArray(pose.position).applyMatrix4(parentFromSky);
  camera.quaternion.setFromEuler(angles).premultiply(skyRotation);
  camera.updateMatrixWorld();

  const perspective = camera as PerspectiveCamera;
  if (perspective.isPerspectiveCamera && perspective.fov !== pose.fov) {
    perspective.fov = pose.fov;
    perspective.updateProjectionMatrix();
  }
}
