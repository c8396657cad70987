import { spanAt } from "../time/span.js";
import type { Vec3 } from "../timeline/color.js";
import type { Timeline } from "../timeline/timeline.js";
import { heldTime } from "./state-evaluator.js";
import { noise } from "./hash.js";
import { azimuthOf, elevationOf, RAD_PER_DEG, wrap } from "./math.js";

/** Where the camera is, in metres and degrees. */
export interface CameraPose {
  /** The shot's name. */
  name: string;
  position: Vec3;
  azimuth: number;
  elevation: number;
  roll: number;
  /** Vertical. */
  fov: number;
}

const GATE_HEIGHT_MM = 24;

export const createPose = (): CameraPose => ({
  name: "",
  position: [0, 0, 0],
  azimuth: 0,
  elevation: 0,
  roll: 0,
  fov: 45,
});

const tremble = (seed: number, t: number): number =>
  noise(seed, t * 7) + 0.5 * noise(seed + 1, t * 17);

/** Returns the function that writes the camera's pose at `t`. */
export function createCamera(timeline: Timeline): (t: number, pose: CameraPose) => CameraPose {
  const { shots, seed } = timeline;
  const starts = Float64Array.from(shots, (shot) => shot.start);
  const target: Vec3 = [0, 0, 0];
  return (time, pose) => {
    const t = heldTime(time, timeline);
    const shot = shots[spanAt(starts, t)];
    pose.name = shot.name;
    shot.position.into(t, pose.position);
    if (shot.lookAt) {
      shot.lookAt.into(t, target);
      for (let axis = 0; axis < 3; axis++) {
        target[axis] -= pose.position[axis];
      }
    }
    const shake = shot.shake.at(t);
    pose.azimuth = wrap(
      (shot.lookAt ? azimuthOf(target[0], target[2]) : shot.azimuth.at(t)) +
        shake * tremble(seed, t),
      360,
    );
    pose.elevation =
      (shot.lookAt ? elevationOf(target[0], target[1], target[2]) : shot.elevation.at(t)) +
      shake * tremble(seed + 2, t);
    pose.roll = shot.roll.at(t) + 0.5 * shake * tremble(seed + 4, t);
    pose.fov = shot.focalLength
      ? (2 * Math.atan(GATE_HEIGHT_MM / 2 / shot.focalLength.at(t))) / RAD_PER_DEG
      : shot.fov.at(t);
    return pose;
  };
}
