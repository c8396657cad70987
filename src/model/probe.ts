import type { CellObject } from "../timeline/cell.js";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import {
  alongArc,
  clockOf,
  MOON_DISTANCE_M,
  readCellObject,
  valueOf,
  type CellObjectReport,
} from "./cell.js";
import { deckClosure } from "./deck.js";
import { azimuthOf, clamp, directionOf, dot, elevationOf, RAD_PER_DEG } from "./math.js";
import type { SkyState } from "./state.js";

export type HiddenBy =
  | "nothing to draw"
  | "switched off"
  | "out of its window"
  | "transparent"
  | "gives no light"
  | "in its new phase"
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

/** An object as the eye sees it. */
interface Shape {
  /** Metres from the eye to its centre. */
  offset: Vec3;
  /** Degrees. */
  width: number;
  height: number;
  /** Directions on it, each of which stands for what lies within `sampleRadiusDeg`. */
  samples: Vec3[];
  sampleRadiusDeg: number;
}

/** A transmittance under this hides an object. It is the 5% that ends a sightline. */
const MIN_TRANSMITTANCE = 0.05;
const RING_SAMPLES = 72;
/** Danjon's limit: no crescent shows within this many degrees of the new phase. */
const THINNEST_CRESCENT_DEG = 7;

const ALL_SHOWN = { cell: true, air: true, clouds: true };

const scaled = (vector: Readonly<Vec3>, by: number): Vec3 => [
  vector[0] * by,
  vector[1] * by,
  vector[2] * by,
];
const angularSizeDeg = (size: number, distance: number): number =>
  (2 * Math.atan2(size / 2, distance)) / RAD_PER_DEG;

const sphereShape = (direction: Vec3, distance: number, radius: number): Shape => ({
  offset: scaled(direction, distance),
  width: 2 * radius,
  height: 2 * radius,
  samples: [direction],
  sampleRadiusDeg: radius,
});

function ringShape(offset: Vec3, elevation: number, height: number): Shape {
  const samples = Array.from({ length: RING_SAMPLES }, (_, i) =>
    directionOf((360 * i) / RING_SAMPLES, elevation),
  );
  return {
    offset,
    width: 360,
    height,
    samples,
    sampleRadiusDeg: Math.max(height / 2, 180 / RING_SAMPLES),
  };
}

function meshShape({ min, max }: Bounds): Shape {
  const offset = min.map((low, i) => (low + max[i]) / 2) as Vec3;
  const [wide, tall, deep] = max.map((high, i) => high - min[i]);
  const surroundsEye = min[0] < 0 && max[0] > 0 && min[2] < 0 && max[2] > 0;
  if (surroundsEye) {
    const [foot, top] = [min[1], max[1]].map((y) => elevationOf(Math.max(wide, deep) / 2, y, 0));
    return ringShape(offset, (foot + top) / 2, top - foot);
  }
  const distance = Math.hypot(...offset);
  const [x, , z] = offset;
  // The box's width across the line of sight. One straight overhead has no such line, and gives
  // NaN.
  const across = (wide * Math.abs(z) + deep * Math.abs(x)) / Math.hypot(x, z);
  const width = angularSizeDeg(across || wide, distance);
  const height = angularSizeDeg(tall, distance);
  return {
    offset,
    width,
    height,
    samples: [scaled(offset, 1 / (distance || 1))],
    sampleRadiusDeg: Math.max(width, height) / 2,
  };
}

function shapeOf(
  object: CellObject,
  state: SkyState,
  bounds: Bounds | undefined,
): Shape | undefined {
  const { body, azimuth, elevation, distance } = object;
  if (body === "band") {
    return ringShape(
      [0, distance * Math.sin(elevation * RAD_PER_DEG), 0],
      elevation,
      object.height,
    );
  }
  if (body) {
    return sphereShape(
      directionOf(azimuth, elevation),
      distance,
      valueOf(object.tracks.radius, state),
    );
  }
  return bounds && meshShape(bounds);
}

/** The bearing at which an object was authored. */
export const authoredAzimuth = (object: CellObject, bounds?: Bounds): number =>
  bounds
    ? azimuthOf(bounds.min[0] + bounds.max[0], bounds.min[2] + bounds.max[2] - 1e-9)
    : object.azimuth;

function isInView(
  { right, up, forward, tangents }: View,
  direction: Vec3,
  sampleRadiusDeg: number,
): boolean {
  const ahead = dot(direction, forward);
  // The sine of the angle by which the direction is outside a pair of the frustum's planes.
  const outside = (axis: Vec3, tangent: number): number =>
    (Math.abs(dot(direction, axis)) - tangent * ahead) / Math.hypot(1, tangent);
  const furthest = Math.max(outside(right, tangents[0]), outside(up, tangents[1]), -ahead);
  return furthest <= Math.sin(Math.min(sampleRadiusDeg, 90) * RAD_PER_DEG);
}

/** The transmittance of the height fog along a ray from the eye. `mu` is its sine of elevation. */
function airTransmittance(
  { values }: SkyState,
  eyeHeightM: number,
  mu: number,
  distanceM: number,
): number {
  const { extinction, heightFalloff, start, skyDistance } = CH.air;
  const lengthM = Math.max(0, Math.min(distanceM, values[skyDistance]) - values[start]);
  const startHeightM = Math.max(0, eyeHeightM + mu * values[start]);
  const startDensity = Math.exp(-values[heightFalloff] * startHeightM);
  const scaleHeights = values[heightFalloff] * Math.max(mu, 0) * lengthM;
  const meanShare = scaleHeights > 0 ? -Math.expm1(-scaleHeights) / scaleHeights : 1;
  return Math.exp(-values[extinction] * lengthM * startDensity * meanShare);
}

function probeShape(
  name: string,
  shape: Shape,
  takesAir: boolean,
  hiddenBy: HiddenBy[],
  { state, view, clouds, shown = ALL_SHOWN }: ProbeContext,
): CellProbe {
  const { offset, samples, sampleRadiusDeg } = shape;
  const distance = Math.hypot(...offset);
  const highest = samples.reduce((best, each) => (each[1] > best[1] ? each : best));
  const mu = highest[1];
  const isRing = shape.width === 360;
  const airDistance = isRing ? Infinity : distance;
  const air = takesAir && shown.air ? airTransmittance(state, view.eye[1], mu, airDistance) : 1;
  let cloud = 1;
  if (mu > 0 && shown.clouds) {
    const measured = samples.length === 1 ? clouds?.(highest) : undefined;
    cloud = measured ?? 1 - deckClosure(state.values);
  }
  const topDeg = Math.asin(clamp(mu, -1, 1)) / RAD_PER_DEG + shape.height / 2;
  if (!shown.cell) {
    hiddenBy.unshift("switched off");
  }
  if (topDeg < 0) {
    hiddenBy.push("below the horizon");
  }
  if (!samples.some((direction) => isInView(view, direction, sampleRadiusDeg))) {
    hiddenBy.push("outside the view");
  }
  if (air < MIN_TRANSMITTANCE) {
    hiddenBy.push("hidden by air");
  }
  if (cloud < MIN_TRANSMITTANCE) {
    hiddenBy.push("hidden by cloud");
  }
  const centre = offset.map((part, i) => part + view.eye[i]) as Vec3;
  return {
    name,
    centre,
    distance,
    azimuth: azimuthOf(offset[0], offset[2]),
    elevation: elevationOf(...(isRing ? highest : offset)),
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
  /** Which parts of the rig are switched on. Default: all. */
  shown?: Readonly<typeof ALL_SHOWN>;
}

/** `cosine` is that of a body's angle from its new phase. */
const isNew = (cosine: number): boolean => cosine > Math.cos(THINNEST_CRESCENT_DEG * RAD_PER_DEG);

/**
 * Why a disc or a sphere is dark. It then has the sky's own colour, whereas a dark band or mesh
 * still shows as a shape.
 */
function darknessOf(
  { body, tracks }: CellObject,
  { luminosity, maxBrightness }: CellObjectReport,
  direction: Vec3,
  state: SkyState,
): HiddenBy[] {
  const reasons: HiddenBy[] = [];
  const color: Vec3 = [0, 0, 0];
  tracks.color.writeAt(clockOf(tracks.color, state), color);
  if (luminosity * maxBrightness * Math.max(...color) === 0) {
    reasons.push("gives no light");
  }
  const { azimuth, elevation } = CH.sky.sunProxy;
  const phaseCosine = tracks.phase
    ? Math.cos(2 * Math.PI * valueOf(tracks.phase, state))
    : dot(direction, directionOf(state.values[azimuth], state.values[elevation]));
  if (body === "sphere" && isNew(phaseCosine)) {
    reasons.push("in its new phase");
  }
  return reasons;
}

export function probeMoon(context: ProbeContext): CellProbe {
  const { values } = context.state;
  const { azimuth, elevation, radius, brightness, phase } = CH.sky.moon;
  const direction = directionOf(values[azimuth], values[elevation]);
  const shape = sphereShape(direction, MOON_DISTANCE_M, values[radius]);
  const hiddenBy: HiddenBy[] = values[brightness] > 0 ? [] : ["transparent"];
  if (isNew(Math.cos(2 * Math.PI * values[phase]))) {
    hiddenBy.push("in its new phase");
  }
  return probeShape("moon", shape, true, hiddenBy, context);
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
  const hiddenBy: HiddenBy[] = [];
  if (!now.visible) {
    hiddenBy.push("out of its window");
  }
  if (now.opacity <= 0) {
    hiddenBy.push("transparent");
  }
  if (object.body === "disc" || object.body === "sphere") {
    hiddenBy.push(...darknessOf(object, now, shape.samples[0], context.state));
  }
  return probeShape(object.name, shape, object.fog, hiddenBy, context);
}
