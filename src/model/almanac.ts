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
import * as SAMPLE from "./almanac-layout.js";
import { azimuthOf, clamp, dot, elevationOf, RAD_PER_DEG } from "./math.js";
import { fillDefault } from "./state.js";

type GeoPosition = NonNullable<Timeline["place"]>;

/**
 * The ephemeris is sampled this far apart, and interpolated. That moves the moon by under 0.001
 * degrees.
 */
const SAMPLE_INTERVAL_MS = 3 * 3_600_000;

/** The last sample with an even index, and the last with an odd one. */
const cache = [0, 1].map(() => ({
  index: NaN,
  place: undefined as GeoPosition | undefined,
  data: new Float64Array(SAMPLE.length),
}));
const current = new Float64Array(SAMPLE.length);
const skyFromEquator = new Float64Array(9);
const sun: Vec3 = [0, 0, 0];
const moon: Vec3 = [0, 0, 0];

function sampleAt(place: GeoPosition, index: number): Float64Array {
  const DAY_MS = 86_400_000;
  const DAYS_FROM_1970_TO_J2000 = 10_957.5;
  const DEG_PER_SIDEREAL_HOUR = 15;

  const sample = cache[index & 1];
  if (sample.index === index && sample.place === place) {
    return sample.data;
  }
  const time = MakeTime((index * SAMPLE_INTERVAL_MS) / DAY_MS - DAYS_FROM_1970_TO_J2000);
  const equatorFromJ2000 = Rotation_EQJ_EQD(time);
  // `Equator` would find both, but it takes any body, and so brings Pluto's tables into every
  // bundle.
  const bodies = [
    RotateVector(Rotation_ECT_EQD(time), SunPosition(time).vec),
    RotateVector(equatorFromJ2000, GeoMoon(time)),
  ];
  const eye = ObserverVector(time, new Observer(place.latitude, 0, 0), true);
  sample.data.set([
    ...bodies.flatMap(({ x, y, z }) => [x, y, z]),
    ...equatorFromJ2000.rot.flat(),
    DEG_PER_SIDEREAL_HOUR * SiderealTime(time) + place.longitude,
    Math.hypot(eye.x, eye.y),
    eye.z,
  ]);
  sample.index = index;
  sample.place = place;
  return sample.data;
}

/** Sets `current` and `skyFromEquator`. */
function interpolateTo(place: GeoPosition, dateMs: number): void {
  const index = Math.floor(dateMs / SAMPLE_INTERVAL_MS);
  const progress = (dateMs - index * SAMPLE_INTERVAL_MS) / SAMPLE_INTERVAL_MS;
  const early = sampleAt(place, index);
  const late = sampleAt(place, index + 1);
  for (let i = 0; i < SAMPLE.length; i++) {
    current[i] = early[i] + (late[i] - early[i]) * progress;
  }
  // Sidereal time wraps once a day.
  if (late[SAMPLE.meridianDeg] < early[SAMPLE.meridianDeg]) {
    current[SAMPLE.meridianDeg] += 360 * progress;
  }
  starsAtTurn(place.latitude, current[SAMPLE.meridianDeg], skyFromEquator);
}

/**
 * Writes the way from the eye to the body at `at` in our axes, and gives the body's channels its
 * bearing.
 */
function placeBody(
  at: number,
  out: Vec3,
  values: Float64Array,
  channels: { azimuth: number; elevation: number },
): void {
  const meridianRad = current[SAMPLE.meridianDeg] * RAD_PER_DEG;
  const x = current[at] - current[SAMPLE.eyeFromAxis] * Math.cos(meridianRad);
  const y = current[at + 1] - current[SAMPLE.eyeFromAxis] * Math.sin(meridianRad);
  const z = current[at + 2] - current[SAMPLE.eyeFromEquator];
  for (let i = 0; i < 3; i++) {
    out[i] = skyFromEquator[i] * x + skyFromEquator[3 + i] * y + skyFromEquator[6 + i] * z;
  }
  const elevation = elevationOf(out[0], out[1], out[2]);
  fillDefault(values, channels.azimuth, azimuthOf(out[0], out[2]));
  fillDefault(values, channels.elevation, elevation + Refraction("normal", elevation));
}

/**
 * Fills in the sun proxy and the moon, where the timeline has not, as they appear from `place`:
 * refracted.
 */
export function placeByAlmanac(values: Float64Array, place: GeoPosition, dateMs: number): void {
  const MOON_RADIUS_KM = 1737.4;
  const KM_PER_AU = 149_597_870.7;

  interpolateTo(place, dateMs);
  placeBody(SAMPLE.sun, sun, values, CH.sky.sunProxy);
  placeBody(SAMPLE.moon, moon, values, CH.sky.moon);
  const moonDistanceAu = Math.sqrt(dot(moon, moon));
  const cosElongation = dot(sun, moon) / (Math.sqrt(dot(sun, sun)) * moonDistanceAu);
  const elongationTurns = Math.acos(clamp(cosElongation, -1, 1)) / (2 * Math.PI);
  // A waxing moon is east of the sun: their cross product points to the pole.
  let towardsPole = 0;
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    towardsPole += skyFromEquator[6 + i] * (sun[j] * moon[k] - sun[k] * moon[j]);
  }
  fillDefault(values, CH.sky.moon.phase, towardsPole > 0 ? elongationTurns : 1 - elongationTurns);
  const moonRadiusRad = Math.asin(MOON_RADIUS_KM / KM_PER_AU / moonDistanceAu);
  fillDefault(values, CH.sky.moon.radius, moonRadiusRad / RAD_PER_DEG);
}

/** The rotation from J2000 equatorial axes to ours, by columns, at a real place and date. */
export function starsAtDate(place: GeoPosition, dateMs: number, out: Float64Array): void {
  interpolateTo(place, dateMs);
  for (let axis = 0; axis < 3; axis++) {
    const at = SAMPLE.equatorFromJ2000 + axis * 3;
    for (let i = 0; i < 3; i++) {
      out[axis * 3 + i] =
        skyFromEquator[i] * current[at] +
        skyFromEquator[3 + i] * current[at + 1] +
        skyFromEquator[6 + i] * current[at + 2];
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
