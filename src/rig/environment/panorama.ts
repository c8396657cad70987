import type { Target } from "../../backend/backend.js";
import type { FrameUniforms } from "../../backend/frame-uniforms.js";
import type { Part } from "../part.js";

/** Has every part draw what the frame's eye sees all round it. `mode` is one of `VIEW_MODES`. */
export function drawPanorama(
  frame: FrameUniforms,
  parts: readonly Part[],
  target: Target,
  mode: number,
): void {
  const { camera } = frame;
  frame.push();
  camera.mode = mode;
  camera.pixelAngle = Math.PI / target.height;
  camera.viewportSize[0] = target.width;
  camera.viewportSize[1] = target.height;
  try {
    for (const part of parts) {
      part.drawPanorama?.(target);
    }
  } finally {
    frame.pop();
  }
}
