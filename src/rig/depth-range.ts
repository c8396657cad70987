import type { Camera, PerspectiveCamera, Vector3 } from "three";

/** What `skyViewDepth` in shaders/lib/depth.glsl needs to know of a camera. */
export function writeDepthRange(range: Vector3, camera: Camera): void {
  const { near, far } = camera as PerspectiveCamera;
  range.set(near, far, camera.projectionMatrix.elements[15] === 1 ? 1 : 0);
}
