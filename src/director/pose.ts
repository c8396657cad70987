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
const turn = new Quaternion();
const unused = new Vector3();

/**
 * Puts a camera where a shot says. `root` is the sky's, which knows how the host's scene is built.
 */
export function poseCamera(camera: Camera, pose: CameraPose, root?: Object3D): void {
  if (camera.parent) {
    camera.parent.updateWorldMatrix(true, false);
    parentFromSky.copy(camera.parent.matrixWorld).invert();
  } else {
    parentFromSky.identity();
  }
  if (root) {
    root.updateWorldMatrix(true, false);
    parentFromSky.multiply(root.matrixWorld);
  }
  parentFromSky.decompose(unused, turn, unused);
  camera.position.fromArray(pose.position).applyMatrix4(parentFromSky);
  camera.quaternion
    .setFromEuler(
      angles.set(
        pose.elevation * RAD_PER_DEG,
        -pose.azimuth * RAD_PER_DEG,
        -pose.roll * RAD_PER_DEG,
      ),
    )
    .premultiply(turn);
  camera.updateMatrixWorld();
  const lens = camera as PerspectiveCamera;
  if (lens.isPerspectiveCamera && lens.fov !== pose.fov) {
    lens.fov = pose.fov;
    lens.updateProjectionMatrix();
  }
}
