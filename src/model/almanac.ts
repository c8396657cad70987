import {
  GeoMoon,
  MakeTime,
  Observer,
  ObserverVector,
  Refraction,
  RotateVector,
  Rotation_ECT_EQD,
  Rotation_EQJ_EQD,
  SiderealTime,
  SunPosition,
} from "astronomy-engine";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { azimuthOf, clamp, dot, elevationOf, RAD_PER_DEG } from "./math.js";
import { settle } from "./state.js";

type Place = NonNullable<Timeline["place"]>;

const MOON_RADIUS_AU = 1737.4 / 149_597_870.7;
const DAY_MS = 86_400_000;
/**
 * The almanac is read this far apart, and mixed between. That moves the moon by under 0.001
 * degrees.
 */
const PAGE_MS = 3 * 3_600_000;

/**
 * Where each number of a page lies. Vectors are in AU from the Earth's centre, on the equator of
 * the date.
 */
const PAGE = {
  sun: 0,
  moon: 3,
  equatorFromJ2000: 6,
  meridianDeg: 15,
  eyeFromAxis: 16,
  eyeFromEquator: 17,
  length: 18,
} as const;

/** The last even page and the last odd one. */
const pages = [0, 1].map(() => ({
  number: NaN,
  place: undefined as Place | undefined,
  data: new Float64Array(PAGE.length),
}));
const now = new Float64Array(PAGE.length);
const skyFromEquator = new Float64Array(9);
const sun: Vec3 = [0, 0, 0];
const moon: Vec3 = [0, 0, 0];

function pageOf(place: Place, number: number): Float64Array {
  const page = pages[number & 1];
  if (page.number === number && page.place === place) {
    return page.data;
  }
  // Days from J2000.
  const time = MakeTime((number * PAGE_MS) / DAY_MS - 10_957.5);
  const equatorFromJ2000 = Rotation_EQJ_EQD(time);
  // `Equator` would find both, but it takes any body, and so brings Pluto's tables into every page.
  const bodies = [
    RotateVector(Rotation_ECT_EQD(time), SunPosition(time).vec),
    RotateVector(equatorFromJ2000, GeoMoon(time)),
  ];
  const eye = ObserverVector(time, new Observer(place.latitude, 0, 0), true);
  page.data.set([
    ...bodies.flatMap(({ x, y, z }) => [x, y, z]),
    ...equatorFromJ2000.rot.flat(),
    15 * SiderealTime(time) + place.longitude,
    Math.hypot(eye.x, eye.y),
    eye.z,
  ]);
  return Object.assign(page, { number, place }).data;
}

/** Sets `now` and `skyFromEquator`. */
function turnTo(place: Place, dateMs: number): void {
  const number = Math.floor(dateMs / PAGE_MS);
  const along = (dateMs - number * PAGE_MS) / PAGE_MS;
  const early = pageOf(place, number);
  const late = pageOf(place, number + 1);
  for (let i = 0; i < PAGE.length; i++) {
    now[i] = early[i] + (late[i] - early[i]) * along;
  }
  if (late[PAGE.meridianDeg] < early[PAGE.meridianDeg]) {
    now[PAGE.meridianDeg] += 360 * along;
  }
  starsAtTurn(place.latitude, now[PAGE.meridianDeg], skyFromEquator);
}

/**
 * Writes the way from the eye to the body at `at` in our axes, and gives the body's channels its
 * bearing.
 */
function sight(
  at: number,
  out: Vec3,
  values: Float64Array,
  channels: { azimuth: number; elevation: number },
): void {
  const x = now[at] - now[PAGE.eyeFromAxis] * Math.cos(now[PAGE.meridianDeg] * RAD_PER_DEG);
  const y = now[at + 1] - now[PAGE.eyeFromAxis] * Math.sin(now[PAGE.meridianDeg] * RAD_PER_DEG);
  const z = now[at + 2] - now[PAGE.eyeFromEquator];
  for (let i = 0; i < 3; i++) {
    out[i] = skyFromEquator[i] * x + skyFromEquator[3 + i] * y + skyFromEquator[6 + i] * z;
  }
  const elevation = elevationOf(out[0], out[1], out[2]);
  settle(values, channels.azimuth, azimuthOf(out[0], out[2]));
  settle(values, channels.elevation, elevation + Refraction("normal", elevation));
}

/**
 * Fills in the sun proxy and the moon, where the timeline has not, as they appear from `place`:
 * refracted.
 */
export function placeByAlmanac(values: Float64Array, place: Place, dateMs: number): void {
  turnTo(place, dateMs);
  sight(PAGE.sun, sun, values, CH.sky.sunProxy);
  sight(PAGE.moon, moon, values, CH.sky.moon);
  const moonDistance = Math.sqrt(dot(moon, moon));
  const elongation =
    Math.acos(clamp(dot(sun, moon) / (Math.sqrt(dot(sun, sun)) * moonDistance), -1, 1)) /
    (2 * Math.PI);
  // A waxing moon is east of the sun: their cross product points to the pole.
  let east = 0;
  for (let i = 0; i < 3; i++) {
    east +=
      skyFromEquator[6 + i] *
      (sun[(i + 1) % 3] * moon[(i + 2) % 3] - sun[(i + 2) % 3] * moon[(i + 1) % 3]);
  }
  settle(values, CH.sky.moon.phase, east > 0 ? elongation : 1 - elongation);
  settle(values, CH.sky.moon.radius, Math.asin(MOON_RADIUS_AU / moonDistance) / RAD_PER_DEG);
}

/** The rotation from J2000 equatorial axes to ours, by columns, at a real place and date. */
export function starsAtDate(place: Place, dateMs: number, out: Float64Array): void {
  turnTo(place, dateMs);
  for (let axis = 0, at: number = PAGE.equatorFromJ2000; axis < 3; axis++, at += 3) {
    for (let i = 0; i < 3; i++) {
      out[axis * 3 + i] =
        skyFromEquator[i] * now[at] +
        skyFromEquator[3 + i] * now[at + 1] +
        skyFromEquator[6 + i] * now[at + 2];
    }
  }
}

/**
 * The same rotation, for stars turned by hand: `turnDeg` is the right ascension on the meridian.
 */
export function starsAtTurn(latitudeDeg: number, turnDeg: number, out: Float64Array): void {
  const sinLatitude = Math.sin(latitudeDeg * RAD_PER_DEG);
  const cosLatitude = Math.cos(latitudeDeg * RAD_PER_DEG);
  for (let axis = 0; axis < 2; axis++) {
    const hourAngle = (turnDeg - 90 * axis) * RAD_PER_DEG;
    out[axis * 3] = -Math.sin(hourAngle);
    out[axis * 3 + 1] = Math.cos(hourAngle) * cosLatitude;
    out[axis * 3 + 2] = Math.cos(hourAngle) * sinLatitude;
  }
  out[6] = 0;
  out[7] = sinLatitude;
  out[8] = -cosLatitude;
}
