import type { CellObject } from "../timeline/cell.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import { alongArc, MOON_DISTANCE_M, readCellObject, valueOf } from "./cell.js";
import { deckClosure } from "./deck.js";
import { azimuthOf, clamp, directionOf, dot, elevationOf, RAD_PER_DEG } from "./math.js";
import type { SkyState } from "./state.js";

export type HiddenBy =
  | "nothing to draw"
  | "out of its window"
  | "transparent"
  | "below the horizon"
  | "outside the view"
  | "hidden by air"
  | "hidden by cloud";

/** Where an object of the sky cell is, and why it cannot be seen. Metres and degrees. */
export interface CellProbe {
  name: string;
  centre: Vec3;
  distance: number;
  azimuth: number;
  elevation: number;
  /** Something that surrounds the eye is 360 wide. */
  angularWidth: number;
  angularHeight: number;
  /** The share of its light that the air lets through, and the clouds. */
  throughAir: number;
  throughCloud: number;
  /** Empty when it can be seen. */
  hiddenBy: HiddenBy[];
}

/** A camera in sky space: unit axes, and the tangents of half its field of view across and up. */
export interface View {
  eye: Vec3;
  right: Vec3;
  up: Vec3;
  forward: Vec3;
  tangents: [number, number];
}

/** A mesh's box, as authored but with Y up. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** What is known of the clouds in a direction. Default: only how far the deck has closed. */
export type CloudTransmittance = (direction: Vec3) => number | undefined;

interface Shape {
  offset: Vec3;
  width: number;
  height: number;
  /** Directions on it, each of which stands for what lies within `reach` degrees. */
  samples: Vec3[];
  reach: number;
}

/** As for the sightline. */
const FAINTEST = 0.05;
const RING_SAMPLES = 72;

const scaled = (vector: Readonly<Vec3>, by: number): Vec3 => [
  vector[0] * by,
  vector[1] * by,
  vector[2] * by,
];
const spanOf = (size: number, distance: number): number =>
  (2 * Math.atan2(size / 2, distance)) / RAD_PER_DEG;

const ball = (direction: Vec3, distance: number, radius: number): Shape => ({
  offset: scaled(direction, distance),
  width: 2 * radius,
  height: 2 * radius,
  samples: [direction],
  reach: radius,
});

function ring(offset: Vec3, elevation: number, height: number): Shape {
  const samples = Array.from({ length: RING_SAMPLES }, (_, i) =>
    directionOf((360 * i) / RING_SAMPLES, elevation),
  );
  return { offset, width: 360, height, samples, reach: Math.max(height / 2, 180 / RING_SAMPLES) };
}

function meshShape({ min, max }: Bounds): Shape {
  const offset = min.map((low, i) => (low + max[i]) / 2) as Vec3;
  const [wide, tall, deep] = max.map((high, i) => high - min[i]);
  if (min[0] < 0 && max[0] > 0 && min[2] < 0 && max[2] > 0) {
    const [foot, top] = [min[1], max[1]].map((y) => elevationOf(Math.max(wide, deep) / 2, y, 0));
    return ring(offset, (foot + top) / 2, top - foot);
  }
  const distance = Math.hypot(...offset);
  const width = spanOf(
    (wide * Math.abs(offset[2]) + deep * Math.abs(offset[0])) / Math.hypot(offset[0], offset[2]) ||
      wide,
    distance,
  );
  const height = spanOf(tall, distance);
  return {
    offset,
    width,
    height,
    samples: [scaled(offset, 1 / (distance || 1))],
    reach: Math.max(width, height) / 2,
  };
}

function shapeOf(
  object: CellObject,
  state: SkyState,
  bounds: Bounds | undefined,
): Shape | undefined {
  const { body, azimuth, elevation, distance } = object;
  if (body === "band") {
    return ring([0, distance * Math.sin(elevation * RAD_PER_DEG), 0], elevation, object.height);
  }
  if (body) {
    return ball(directionOf(azimuth, elevation), distance, valueOf(object.tracks.radius, state));
  }
  return bounds && meshShape(bounds);
}

/** The bearing at which an object was authored. */
export const authoredAzimuth = (object: CellObject, bounds?: Bounds): number =>
  bounds
    ? azimuthOf(bounds.min[0] + bounds.max[0], bounds.min[2] + bounds.max[2] - 1e-9)
    : object.azimuth;

function isInView({ right, up, forward, tangents }: View, direction: Vec3, reach: number): boolean {
  const beyond = (axis: Vec3, tangent: number): number =>
    (Math.abs(dot(direction, axis)) - tangent * dot(direction, forward)) / Math.hypot(1, tangent);
  return (
    Math.max(beyond(right, tangents[0]), beyond(up, tangents[1]), -dot(direction, forward)) <=
    Math.sin(Math.min(reach, 90) * RAD_PER_DEG)
  );
}

/** The share of light that the height fog leaves along a ray from the eye. */
function throughAir(
  { values }: SkyState,
  eyeHeight: number,
  rise: number,
  distance: number,
): number {
  const { extinction, heightFalloff, start, skyDistance } = CH.air;
  const span = Math.max(0, Math.min(distance, values[skyDistance]) - values[start]);
  const climb = values[heightFalloff] * Math.max(rise, 0) * span;
  const thickness = Math.exp(
    -values[heightFalloff] * Math.max(0, eyeHeight + rise * values[start]),
  );
  return Math.exp(
    -values[extinction] * span * thickness * (climb > 0 ? -Math.expm1(-climb) / climb : 1),
  );
}

function probeShape(
  name: string,
  shape: Shape,
  takesAir: boolean,
  hiddenBy: HiddenBy[],
  { state, view, clouds }: ProbeContext,
): CellProbe {
  const { offset, samples, reach } = shape;
  const distance = Math.hypot(...offset);
  const highest = samples.reduce((best, each) => (each[1] > best[1] ? each : best));
  const air = takesAir
    ? throughAir(state, view.eye[1], highest[1], shape.width === 360 ? Infinity : distance)
    : 1;
  const cloud =
    highest[1] <= 0
      ? 1
      : ((samples.length === 1 ? clouds?.(highest) : undefined) ?? 1 - deckClosure(state.values));
  if (Math.asin(clamp(highest[1], -1, 1)) / RAD_PER_DEG + shape.height / 2 < 0) {
    hiddenBy.push("below the horizon");
  }
  if (!samples.some((direction) => isInView(view, direction, reach))) {
    hiddenBy.push("outside the view");
  }
  if (air < FAINTEST) {
    hiddenBy.push("hidden by air");
  }
  if (cloud < FAINTEST) {
    hiddenBy.push("hidden by cloud");
  }
  const centre = offset.map((part, i) => part + view.eye[i]) as Vec3;
  const bearing = {
    azimuth: azimuthOf(offset[0], offset[2]),
    elevation: elevationOf(...(shape.width === 360 ? highest : offset)),
  };
  return {
    name,
    centre,
    distance,
    ...bearing,
    angularWidth: shape.width,
    angularHeight: shape.height,
    throughAir: air,
    throughCloud: cloud,
    hiddenBy,
  };
}

export interface ProbeContext {
  state: SkyState;
  view: View;
  clouds?: CloudTransmittance;
}

export function probeMoon(context: ProbeContext): CellProbe {
  const { values } = context.state;
  const { azimuth, elevation, radius, brightness } = CH.sky.moon;
  return probeShape(
    "moon",
    ball(directionOf(values[azimuth], values[elevation]), MOON_DISTANCE_M, values[radius]),
    true,
    values[brightness] > 0 ? [] : ["transparent"],
    context,
  );
}

/** `bounds` are those of the object's mesh, if it has one with anything to draw. */
export function probeObject(
  object: CellObject,
  bounds: Bounds | undefined,
  context: ProbeContext,
): CellProbe {
  const shape = shapeOf(object, context.state, bounds);
  if (!shape) {
    return {
      name: object.name,
      centre: [...context.view.eye],
      distance: 0,
      azimuth: 0,
      elevation: 0,
      angularWidth: 0,
      angularHeight: 0,
      throughAir: 1,
      throughCloud: 1,
      hiddenBy: ["nothing to draw"],
    };
  }
  const now = readCellObject(object, context.state);
  for (const point of [shape.offset, ...shape.samples]) {
    alongArc(point, object, now, authoredAzimuth(object, bounds));
  }
  const hiddenBy: HiddenBy[] = [
    ...(now.visible ? [] : (["out of its window"] as const)),
    ...(now.opacity > 0 ? [] : (["transparent"] as const)),
  ];
  return probeShape(object.name, shape, object.fog, hiddenBy, context);
}
