import type { WebGLRenderTarget } from "three";
import { showFrame, slotOf } from "../frame.js";
import type { Part, Stagecraft } from "../part.js";
import { keepView, VIEW_LENGTH } from "../view.js";

const IN_PANORAMA = slotOf("skyInPanorama");
const PIXEL_ANGLE = slotOf("skyPixelAngle");
const WIDTH = slotOf("skyViewWidth");
const HEIGHT = slotOf("skyViewHeight");

const view = new Float32Array(VIEW_LENGTH);

/** Has every part paint what the frame's eye sees all round it. */
export function paintPanorama(
  { frame }: Stagecraft,
  parts: readonly Part[],
  target: WebGLRenderTarget,
  discs: boolean,
): void {
  const { data, cloudMap } = frame;
  keepView(frame, view);
  data[IN_PANORAMA] = discs ? 2 : 1;
  data[PIXEL_ANGLE] = Math.PI / target.height;
  data[WIDTH] = target.width;
  data[HEIGHT] = target.height;
  try {
    for (let i = 0; i < parts.length; i++) {
      parts[i].paintPanorama?.(target);
    }
  } finally {
    data.set(view);
    frame.cloudMap = cloudMap;
    showFrame(frame);
  }
}
