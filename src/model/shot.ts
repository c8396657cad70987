import { spanAt } from "../time/span.js";
import type { Vec3 } from "../timeline/color.js";
import type { Timeline } from "../timeline/timeline.js";
import { clampToFilm } from "./state-evaluator.js";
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

export const createPose = (): CameraPose => ({
  name: "",
  position: [0, 0, 0],
  azimuth: 0,
  elevation: 0,
  roll: 0,
  fov: 45,
});

function shakeNoise(seed: number, t: number): number {
  // Shake is two octaves of noise. Each axis takes two seeds.
  const SLOW_SHAKE_HZ = 7;
  const FAST_SHAKE_HZ = 17;

  return noise(seed, t * SLOW_SHAKE_HZ) + 0.5 * noise(seed + 1, t * FAST_SHAKE_HZ);
}

/** Returns the function that writes the camera's pose at `t`. */
export function createCamera(timeline: Timeline): (t: number, pose: CameraPose) => CameraPose {
  // A focal length is for full-frame 35 mm film.
  const GATE_HEIGHT_MM = 24;

  const { shots, seed } = timeline;
  const starts = Float64Array.from(shots, (shot) => shot.start);
  const target: Vec3 = [0, 0, 0];
  return (time, pose) => {
    const t = clampToFilm(time, timeline);
    const shot = shots[spanAt(starts, t)];
    pose.name = shot.name;
    shot.position.writeAt(t, pose.position);
    if (shot.lookAt) {
      shot.lookAt.writeAt(t, target);
      for (let axis = 0; axis < 3; axis++) {
        target[axis] -= pose.position[axis];
      }
    }
    const shake = shot.shake.at(t);
    const azimuth = shot.lookAt ? azimuthOf(target[0], target[2]) : shot.azimuth.at(t);
    const elevation = shot.lookAt
      ? elevationOf(target[0], target[1], target[2])
      : shot.elevation.at(t);
    pose.azimuth = wrap(azimuth + shake * shakeNoise(seed, t), 360);
    pose.elevation = elevation + shake * shakeNoise(seed + 2, t);
    pose.roll = shot.roll.at(t) + 0.5 * shake * shakeNoise(seed + 4, t);
    pose.fov = shot.focalLength
      ? (2 * Math.atan(GATE_HEIGHT_MM / 2 / shot.focalLength.at(t))) / RAD_PER_DEG
      : shot.fov.at(t);
    return pose;
  };
}
