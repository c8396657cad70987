import { Matrix4, Vector4, type Camera, type Object3D, type WebGLRenderer } from "three";
import { slotOf, type Frame } from "./frame.js";

const EYE = slotOf("skyEye");
const PIXEL_ANGLE = slotOf("skyPixelAngle");
const AXES = ["skyFromViewX", "skyFromViewY", "skyFromViewZ"].map(slotOf);
const WIDTH = slotOf("skyViewWidth");
const HEIGHT = slotOf("skyViewHeight");
const LENS = slotOf("skyLens");

/** The values up to here belong to the drawing camera. */
export const VIEW_LENGTH = LENS + 4;

/** An orthographic camera sees the sky as a 50-degree lens does. */
const ORTHOGRAPHIC_ZOOM = 1 / Math.tan((25 * Math.PI) / 180);

const skyFromView = new Matrix4();
const worldFromView = new Matrix4();
const viewport = new Vector4();

/** Copies the drawing camera's values, for `frame.data.set` to put back. */
export function keepView({ data }: Frame, view: Float32Array): void {
  for (let i = 0; i < VIEW_LENGTH; i++) {
    view[i] = data[i];
  }
}

/**
 * What turns a direction's tangent into its clip position: across for axis 0, and up for axis 1.
 */
export function lensOf({ projectionMatrix: { elements } }: Camera, axis: 0 | 1): number {
  return elements[15] === 1
    ? (ORTHOGRAPHIC_ZOOM * elements[5 * axis]) / Math.abs(elements[5])
    : elements[5 * axis];
}

/** Tells the frame which camera is drawing, into the renderer's present target. */
export function writeView(
  { data }: Frame,
  root: Object3D,
  camera: Camera,
  renderer: WebGLRenderer,
): void {
  // The view matrix is inverted afresh, since three leaves a camera's scale out of it.
  const matrix = skyFromView
    .copy(root.matrixWorld)
    .invert()
    .multiply(worldFromView.copy(camera.matrixWorldInverse).invert()).elements;
  for (let i = 0; i < 3; i++) {
    data[EYE + i] = matrix[12 + i];
    for (let axis = 0; axis < 3; axis++) {
      data[AXES[axis] + i] = matrix[4 * axis + i];
    }
  }
  const projection = camera.projectionMatrix.elements;
  data[LENS] = lensOf(camera, 0);
  data[LENS + 1] = lensOf(camera, 1);
  data[LENS + 2] = -projection[8];
  data[LENS + 3] = -projection[9];
  renderer.getCurrentViewport(viewport);
  data[WIDTH] = viewport.z;
  data[HEIGHT] = viewport.w;
  data[PIXEL_ANGLE] = 2 / (Math.abs(data[LENS + 1]) * viewport.w);
}
