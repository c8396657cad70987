import { PerspectiveCamera, Quaternion } from "three";
import { poseCamera } from "../director/pose.js";
import { RAD_PER_DEG } from "../model/math.js";
import { createPose, type CameraPose } from "../model/shot.js";
import type { SkyModel } from "../model/sky-model.js";
import { frameCount, secondsAt, type Rate } from "../time/rate.js";
import type { Window } from "./curve.js";
import { cutFrames } from "./samples.js";

const MOST_FRAMES = 1_000_000;
const FLOAT = 5126;
const TYPES: Record<number, string> = { 1: "SCALAR", 3: "VEC3", 4: "VEC4" };
/**
 * Metres from the origin at which the key's node stands. A directional light has no place; this one
 * makes it easy to find.
 */
const KEY_DISTANCE = 10;

const pointer = (to: string): object => ({
  path: "pointer",
  extensions: { KHR_animation_pointer: { pointer: to } },
});

const TARGETS = {
  position: { node: 0, path: "translation" },
  rotation: { node: 0, path: "rotation" },
  fov: pointer("/cameras/0/perspective/yfov"),
  keyPosition: { node: 1, path: "translation" },
  keyRotation: { node: 1, path: "rotation" },
  color: pointer("/extensions/KHR_lights_punctual/lights/0/color"),
  intensity: pointer("/extensions/KHR_lights_punctual/lights/0/intensity"),
};

type Field = keyof typeof TARGETS;
type Sample = Record<Field, number[]>;

/** Returns a function that gives the camera and the key at one time after another. */
function createSampler(model: SkyModel): (t: number) => Sample {
  const [camera, light] = [new PerspectiveCamera(), new PerspectiveCamera()];
  const before = new Quaternion();
  /**
   * q and -q are one rotation, but a reader that blends them part by part needs neighbours on one
   * side.
   */
  const turn = (node: PerspectiveCamera, pose: CameraPose): number[] => {
    before.copy(node.quaternion);
    poseCamera(node, pose);
    const { x, y, z, w } = node.quaternion;
    if (before.dot(node.quaternion) < 0) {
      node.quaternion.set(-x, -y, -z, -w);
    }
    return node.quaternion.toArray();
  };
  return (t) => {
    const shot = model.shot(t);
    const key = model.key(t);
    // A glTF colour stops at 1, and a glTF light shines along its own -Z, as a camera looks.
    const peak = Math.max(1, ...key.color);
    return {
      position: shot.position,
      rotation: turn(camera, shot),
      fov: [shot.fov * RAD_PER_DEG],
      keyPosition: key.direction.map((part) => part * KEY_DISTANCE),
      keyRotation: turn(light, {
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
class Keys {
  readonly times: number[] = [];
  readonly values: number[][] = [];

  add(t: number, value: number[]): void {
    const repeats = (back: number): boolean =>
      this.values.at(-back)?.every((part, i) => part === value[i]) ?? false;
    // glTF's times are 32-bit floats, and must rise.
    if (Math.fround(t) <= this.times[this.times.length - 1]) {
      return;
    }
    const at = this.times.length - (repeats(1) && repeats(2) ? 1 : 0);
    this.times[at] = Math.fround(t);
    this.values[at] = value;
  }
}

function keysOf(model: SkyModel, fps: Rate, { from, to }: Window): Record<Field, Keys> {
  const { duration } = model.timeline;
  const first = frameCount(from, fps);
  const last = Math.max(first, Math.min(frameCount(to + 1e-6, fps), frameCount(duration, fps)) - 1);
  if (last - first >= MOST_FRAMES) {
    throw new RangeError(
      `That is ${last - first + 1} frames, and an export holds at most ${MOST_FRAMES}. Narrow it with --from and --to.`,
    );
  }
  const cuts = cutFrames(model.timeline, fps);
  const fields = Object.keys(TARGETS) as Field[];
  const keys = Object.fromEntries(fields.map((field) => [field, new Keys()])) as Record<
    Field,
    Keys
  >;
  const sampleAt = createSampler(model);
  for (let frame = first; frame <= last; frame++) {
    const sample = sampleAt(secondsAt(frame, fps));
    for (const field of fields) {
      keys[field].add(secondsAt(frame, fps), sample[field]);
      // The frame before a cut is held, so that motion blur or a faster rate does not fly the
      // camera between shots.
      if (cuts.has(frame + 1) && frame < last) {
        keys[field].add(secondsAt(frame + 0.95, fps), sample[field]);
      }
    }
  }
  return keys;
}

function glbOf(document: object, data: Buffer): Buffer {
  const json = Buffer.from(JSON.stringify(document));
  const padded = Buffer.concat([json, Buffer.alloc(-json.length & 3, " ")]);
  const word = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
  const chunks = Buffer.concat([
    word(padded.length),
    Buffer.from("JSON"),
    padded,
    word(data.length),
    Buffer.from("BIN\0"),
    data,
  ]);
  return Buffer.concat([Buffer.from("glTF"), word(2), word(12 + chunks.length), chunks]);
}

export interface GltfOptions {
  binary: boolean;
  fps: Rate;
  window: Window;
  aspect: number;
}

/**
 * The camera and the key light as an animated glTF file, with a key at every frame where they move.
 */
export function exportGltf(model: SkyModel, { binary, fps, window, aspect }: GltfOptions): Buffer {
  const keys = keysOf(model, fps, window);
  const fields = Object.keys(keys) as Field[];
  const arrays = fields.flatMap((field) => [
    Float32Array.from(keys[field].times),
    Float32Array.from(keys[field].values.flat()),
  ]);
  const data = Buffer.concat(arrays.map((array) => Buffer.from(array.buffer)));
  const opening = (field: Field): number[] => keys[field].values[0];
  let end = 0;

  const document = {
    asset: { version: "2.0", generator: "sky-director" },
    extensionsUsed: ["KHR_lights_punctual", "KHR_animation_pointer"],
    extensions: {
      KHR_lights_punctual: {
        lights: [
          {
            name: "Sky_key",
            type: "directional",
            color: opening("color"),
            intensity: opening("intensity")[0],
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
        translation: opening("position"),
        rotation: opening("rotation"),
      },
      {
        name: "Sky_key",
        translation: opening("keyPosition"),
        rotation: opening("keyRotation"),
        extensions: { KHR_lights_punctual: { light: 0 } },
      },
    ],
    cameras: [
      {
        name: "Camera",
        type: "perspective",
        perspective: { yfov: opening("fov")[0], aspectRatio: aspect, znear: 0.1, zfar: 30_000 },
      },
    ],
    animations: [
      {
        name: "film",
        samplers: fields.map((_, i) => ({
          input: 2 * i,
          output: 2 * i + 1,
          interpolation: "LINEAR",
        })),
        channels: fields.map((field, sampler) => ({ sampler, target: TARGETS[field] })),
      },
    ],
    accessors: fields.flatMap((field, i) => {
      const { times, values } = keys[field];
      const shared = { componentType: FLOAT, count: times.length };
      return [
        {
          ...shared,
          bufferView: 2 * i,
          type: "SCALAR",
          min: [times[0]],
          max: [times[times.length - 1]],
        },
        { ...shared, bufferView: 2 * i + 1, type: TYPES[values[0].length] },
      ];
    }),
    bufferViews: arrays.map(({ byteLength }) => ({
      buffer: 0,
      byteOffset: (end += byteLength) - byteLength,
      byteLength,
    })),
    buffers: [
      {
        byteLength: data.length,
        uri: binary ? undefined : `data:application/octet-stream;base64,${data.toString("base64")}`,
      },
    ],
  };
  return binary ? glbOf(document, data) : Buffer.from(`${JSON.stringify(document, null, 2)}\n`);
}
