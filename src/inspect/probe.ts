import { PerspectiveCamera } from "three";
import { poseCamera } from "../director/pose.js";
import { probeMoon, probeObject, type CellProbe } from "../model/probe.js";
import type { SkyModel } from "../model/sky-model.js";
import { viewOf } from "../rig/cell/probe.js";
import { cellFileError, type CellObject } from "../timeline/cell.js";
import { resolveLocation } from "../timeline/files.js";
import { modelBounds } from "./model-bounds.js";

const FRAME_ASPECT = 16 / 9;

/**
 * The sky cell's probe with no GPU, for the shot at `t` in a 16:9 frame. It knows no mesh that a
 * scene module adds.
 */
export async function probeFilm(
  { timeline, evaluator, shot }: SkyModel,
  t: number,
): Promise<CellProbe[]> {
  async function boundsOf(object: CellObject): ReturnType<typeof modelBounds> {
    const { name, model } = object;
    if (model === undefined) {
      return undefined;
    }
    try {
      return await modelBounds(resolveLocation(model, timeline.location), object);
    } catch (error) {
      throw cellFileError(timeline, name, "model", model, error);
    }
  }
  const bounds = await Promise.all(timeline.cell.map(boundsOf));
  const camera = new PerspectiveCamera();
  camera.aspect = FRAME_ASPECT;
  camera.updateProjectionMatrix();
  poseCamera(camera, shot(t));
  const context = { state: evaluator.states.at(t), view: viewOf(camera) };
  return [
    probeMoon(context),
    ...timeline.cell.map((object, i) => probeObject(object, bounds[i], context)),
  ];
}
