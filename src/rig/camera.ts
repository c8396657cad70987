// What the shaders are told of a three.js camera.
import { Matrix3, Matrix4, Vector3, Vector4, type Camera, type PerspectiveCamera } from "three";
import type { FrameUniforms } from "../backend/frame-uniforms.js";
import { RAD_PER_DEG } from "../model/math.js";
import type { RigContext } from "./part.js";
import { copyVec3 } from "./uniforms.js";

/** Where each of these lies in a projection matrix's elements. */
const SCALE_X = 0;
const SCALE_Y = 5;
const SHIFT_X = 8;
const SHIFT_Y = 9;
const CONSTANT_W = 15;
/** Where the translation begins in any 4x4 matrix's. */
const TRANSLATION = 12;

/** An orthographic camera has no directions, so it sees the sky as a lens this wide does. */
const ORTHOGRAPHIC_FOV_DEG = 50;
const ORTHOGRAPHIC_SCALE = 1 / Math.tan((ORTHOGRAPHIC_FOV_DEG / 2) * RAD_PER_DEG);

const skyFromView = new Matrix4();
const worldFromView = new Matrix4();
const axes = new Matrix3();
const vector = new Vector3();
const plane = new Vector4();
const transposed = new Matrix4();

export const isOrthographic = (camera: Camera): boolean =>
  camera.projectionMatrix.elements[CONSTANT_W] === 1;

/** Clip units for each unit of tangent or, for an orthographic camera, of length. */
export function projectionScale(camera: Camera, axis: "x" | "y"): number {
  return camera.projectionMatrix.elements[axis === "x" ? SCALE_X : SCALE_Y];
}

/** What turns the tangent of a direction in the sky into its clip position. */
export function skyProjectionScale(camera: Camera, axis: "x" | "y"): number {
  const scale = projectionScale(camera, axis);
  if (!isOrthographic(camera)) {
    return scale;
  }
  return (ORTHOGRAPHIC_SCALE * scale) / Math.abs(projectionScale(camera, "y"));
}

/**
 * A mirror's camera has its near plane moved into the mirror (Lengyel, 2005). This gives the vector
 * whose dot with that plane's points in view space is 1, and zero for any other camera.
 */
function mirrorPlaneOf(camera: Camera): Vector3 {
  const SAME_PLANE = 1e-6;
  const { near, reversedDepth } = camera as PerspectiveCamera;
  plane.set(0, 0, reversedDepth ? -1 : 1, 1);
  plane.applyMatrix4(transposed.copy(camera.projectionMatrix).transpose());
  const isMoved = Math.hypot(plane.x, plane.y, plane.w / near - plane.z) > SAME_PLANE;
  return vector.copy(plane).multiplyScalar(isMoved && plane.w < 0 ? -1 / plane.w : 0);
}

/** Where the camera's rays begin, if not at its eye. `axes` is already set. */
function writeRays(uniforms: FrameUniforms["camera"], camera: Camera): void {
  const isParallel = isOrthographic(camera);
  vector.set(0, 0, isParallel ? 1 : 0).applyMatrix3(axes);
  const metresPerUnit = Math.cbrt(Math.abs(axes.determinant()));
  vector.divideScalar(metresPerUnit).toArray(uniforms.parallelAxis);
  mirrorPlaneOf(camera)
    .applyMatrix3(axes)
    .divideScalar(metresPerUnit ** 2)
    .toArray(uniforms.mirrorPlane);
}

/** Tells the frame which camera is drawing, into how many pixels. */
export function writeCamera(
  { frame, root }: RigContext,
  camera: Camera,
  { width, height }: { width: number; height: number },
): void {
  const uniforms = frame.camera;
  // The view matrix is inverted afresh, since three leaves a camera's scale out of it.
  worldFromView.copy(camera.matrixWorldInverse).invert();
  skyFromView.copy(root.matrixWorld).invert().multiply(worldFromView);
  copyVec3(uniforms.eye, skyFromView.elements, TRANSLATION);
  uniforms.skyFromView.set(axes.setFromMatrix4(skyFromView).elements);
  writeRays(uniforms, camera);
  uniforms.projectionScale[0] = skyProjectionScale(camera, "x");
  uniforms.projectionScale[1] = skyProjectionScale(camera, "y");
  uniforms.projectionShift[0] = -camera.projectionMatrix.elements[SHIFT_X];
  uniforms.projectionShift[1] = -camera.projectionMatrix.elements[SHIFT_Y];
  uniforms.viewportSize[0] = width;
  uniforms.viewportSize[1] = height;
  uniforms.pixelAngle = 2 / (Math.abs(uniforms.projectionScale[1]) * height);
}

/** What shaders/lib/depth.glsl needs to read a camera's depth buffer. */
export function writeDepthRange(range: Vector3, camera: Camera): void {
  const { near, far } = camera as PerspectiveCamera;
  range.set(near, far, isOrthographic(camera) ? 1 : 0);
}
