import { PerspectiveCamera, Quaternion } from "three";
import { poseCamera } from "../director/pose.js";
import { RAD_PER_DEG } from "../model/math.js";
import { createPose, type CameraPose } from "../model/shot.js";
import type { SkyModel } from "../model/sky-model.js";
import { frameCount, secondsAt, type Rate } from "../time/rate.js";
import type { TimeRange } from "./curve.js";
import { packGlb } from "./glb.js";
import { cutFrames } from "./samples.js";

const MOST_FRAMES = 1_000_000;
/** glTF's code for a 32-bit float. */
const FLOAT_COMPONENT = 5126;
const ACCESSOR_TYPES: Record<number, string> = { 1: "SCALAR", 3: "VEC3", 4: "VEC4" };
/**
 * Metres from the origin at which the key's node stands. A directional light has no place; this one
 * makes it easy to find.
 */
const KEY_DISTANCE_M = 10;
const NEAR_M = 0.1;
const FAR_M = 30_000;
/** The frame before a cut is held for this share of its length. */
const CUT_HOLD_FRAMES = 0.95;
/** Added to the window's end, so that a frame which begins exactly there is included. */
const END_TOLERANCE_S = 1e-6;

const pointer = (to: string): object => ({
  path: "pointer",
  extensions: { KHR_animation_pointer: { pointer: to } },
});

const ANIMATION_TARGETS = {
  position: { node: 0, path: "translation" },
  rotation: { node: 0, path: "rotation" },
  fov: pointer("/cameras/0/perspective/yfov"),
  keyPosition: { node: 1, path: "translation" },
  keyRotation: { node: 1, path: "rotation" },
  color: pointer("/extensions/KHR_lights_punctual/lights/0/color"),
  intensity: pointer("/extensions/KHR_lights_punctual/lights/0/intensity"),
};

type Field = keyof typeof ANIMATION_TARGETS;
type Sample = Record<Field, number[]>;

const FIELDS = Object.keys(ANIMATION_TARGETS) as Field[];

/** Returns a function that gives the camera and the key at one time after another. */
function createSampler(model: SkyModel): (t: number) => Sample {
  const camera = new PerspectiveCamera();
  // A glTF light shines along its own -Z, as a camera faces, so a camera stands in for it.
  const light = new PerspectiveCamera();
  const previous = new Quaternion();
  /**
   * q and -q are one rotation, but a reader that blends them part by part needs neighbours on one
   * side.
   */
  const rotationOf = (node: PerspectiveCamera, pose: CameraPose): number[] => {
    previous.copy(node.quaternion);
    poseCamera(node, pose);
    const { x, y, z, w } = node.quaternion;
    if (previous.dot(node.quaternion) < 0) {
      node.quaternion.set(-x, -y, -z, -w);
    }
    return node.quaternion.toArray();
  };
  return (t) => {
    const shot = model.shot(t);
    const key = model.key(t);
    // A glTF colour stops at 1, so the rest goes into the intensity.
    const peak = Math.max(1, ...key.color);
    return {
      position: shot.position,
      rotation: rotationOf(camera, shot),
      fov: [shot.fov * RAD_PER_DEG],
      keyPosition: key.direction.map((part) => part * KEY_DISTANCE_M),
      keyRotation: rotationOf(light, {
        ...createPose(),
        azimuth: key.azimuth + 180,
        elevation: -key.elevation,
      }),
      color: key.color.map((part) => part / peak),
      intensity: [key.intensity * peak],
    };
  };
}

/** One field's keys. Of a run of equal values it keeps the two ends. */
class Keyframes {
  readonly times: number[] = [];
  readonly values: number[][] = [];

  add(t: number, value: number[]): void {
    const repeats = (back: number): boolean =>
      this.values.at(-back)?.every((part, i) => part === value[i]) ?? false;
    // glTF's times are 32-bit floats, and must rise.
    if (Math.fround(t) <= this.times[this.times.length - 1]) {
      return;
    }
    if (repeats(1) && repeats(2)) {
      this.times.pop();
      this.values.pop();
    }
    this.times.push(Math.fround(t));
    this.values.push(value);
  }
}

function keyframesOf(
  model: SkyModel,
  fps: Rate,
  { from, to }: TimeRange,
): Record<Field, Keyframes> {
  const { duration } = model.timeline;
  const first = frameCount(from, fps);
  const end = Math.min(frameCount(to + END_TOLERANCE_S, fps), frameCount(duration, fps));
  const last = Math.max(first, end - 1);
  if (last - first >= MOST_FRAMES) {
    throw new RangeError(
      `That is ${last - first + 1} frames, and an export holds at most ${MOST_FRAMES}. ` +
        "Narrow it with --from and --to.",
    );
  }
  const cuts = cutFrames(model.timeline, fps);
  const entries = FIELDS.map((field) => [field, new Keyframes()]);
  const keys = Object.fromEntries(entries) as Record<Field, Keyframes>;
  const sampleAt = createSampler(model);
  for (let frame = first; frame <= last; frame++) {
    const sample = sampleAt(secondsAt(frame, fps));
    for (const field of FIELDS) {
      keys[field].add(secondsAt(frame, fps), sample[field]);
      // The frame before a cut is held, so that motion blur or a faster rate does not fly the
      // camera between shots.
      if (cuts.has(frame + 1) && frame < last) {
        keys[field].add(secondsAt(frame + CUT_HOLD_FRAMES, fps), sample[field]);
      }
    }
  }
  return keys;
}

/** Views of arrays that lie one after another in the file's only buffer. */
function bufferViewsOf(arrays: readonly Float32Array[]): object[] {
  let byteOffset = 0;
  return arrays.map(({ byteLength }) => {
    const view = { buffer: 0, byteOffset, byteLength };
    byteOffset += byteLength;
    return view;
  });
}

export interface GltfOptions {
  binary: boolean;
  fps: Rate;
  window: TimeRange;
  aspect: number;
}

/**
 * The camera and the key light as an animated glTF file, with a key at every frame where they move.
 */
export function exportGltf(model: SkyModel, { binary, fps, window, aspect }: GltfOptions): Buffer {
  const keys = keyframesOf(model, fps, window);
  // Field i has its times in array 2i and its values in array 2i + 1. Accessors and views match.
  const arrays = FIELDS.flatMap((field) => [
    Float32Array.from(keys[field].times),
    Float32Array.from(keys[field].values.flat()),
  ]);
  const data = Buffer.concat(arrays.map((array) => Buffer.from(array.buffer)));
  const firstValue = (field: Field): number[] => keys[field].values[0];

  const document = {
    asset: { version: "2.0", generator: "sky-director" },
    extensionsUsed: ["KHR_lights_punctual", "KHR_animation_pointer"],
    extensions: {
      KHR_lights_punctual: {
        lights: [
          {
            name: "Sky_key",
            type: "directional",
            color: firstValue("color"),
            intensity: firstValue("intensity")[0],
          },
        ],
      },
    },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      {
        name: "Camera",
        camera: 0,
        translation: firstValue("position"),
        rotation: firstValue("rotation"),
      },
      {
        name: "Sky_key",
        translation: firstValue("keyPosition"),
        rotation: firstValue("keyRotation"),
        extensions: { KHR_lights_punctual: { light: 0 } },
      },
    ],
    cameras: [
      {
        name: "Camera",
        type: "perspective",
        perspective: {
          yfov: firstValue("fov")[0],
          aspectRatio: aspect,
          znear: NEAR_M,
          zfar: FAR_M,
        },
      },
    ],
    animations: [
      {
        name: "film",
        samplers: FIELDS.map((_, i) => ({
          input: 2 * i,
          output: 2 * i + 1,
          interpolation: "LINEAR",
        })),
        channels: FIELDS.map((field, sampler) => ({ sampler, target: ANIMATION_TARGETS[field] })),
      },
    ],
    accessors: FIELDS.flatMap((field, i) => {
      const { times, values } = keys[field];
      const shared = { componentType: FLOAT_COMPONENT, count: times.length };
      return [
        {
          ...shared,
          bufferView: 2 * i,
          type: "SCALAR",
          min: [times[0]],
          max: [times[times.length - 1]],
        },
        { ...shared, bufferView: 2 * i + 1, type: ACCESSOR_TYPES[values[0].length] },
      ];
    }),
    bufferViews: bufferViewsOf(arrays),
    buffers: [
      {
        byteLength: data.length,
        uri: binary ? undefined : `data:application/octet-stream;base64,${data.toString("base64")}`,
      },
    ],
  };
  return binary ? packGlb(document, data) : Buffer.from(`${JSON.stringify(document, null, 2)}\n`);
}
