import { GeoMoon, MakeTime, Observer, ObserverVector, Refraction, RotateVector, Rotation_ECT_EQJ, Rotation_EQJ_HOR, SunPosition, type AstroTime, type Vector } from "astronomy-engine";
import type { Vec3 } from "../timeline/color.js";
import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { azimuthOf, clamp, dot, elevationOf, RAD_PER_DEG, wrap } from "./math.js";
import { settle } from "./state.js";

type Place = NonNullable<Timeline["place"]>;

const MOON_RADIUS_AU = 1737.4 / 149_597_870.7;

const skyFromEquator = new Float64Array(9);
const sun: Vec3 = [0, 0, 0];
const moon: Vec3 = [0, 0, 0];

/** Days from J2000, since a Date would round a slow time-lapse to whole milliseconds. */
const timeOf = (dateMs: number): AstroTime => MakeTime(dateMs / 86_400_000 - 10_957.5);
const observerAt = ({ latitude, longitude }: Place): Observer => new Observer(latitude, wrap(longitude + 180, 360) - 180, 0);

function writeRotation(time: AstroTime, observer: Observer, out: Float64Array): void {
  const { rot } = Rotation_EQJ_HOR(time, observer);
  // Its horizontal axes are north, west and up.
  for (let axis = 0; axis < 3; axis++) {
    out[axis * 3] = -rot[axis][1];
    out[axis * 3 + 1] = rot[axis][2];
    out[axis * 3 + 2] = -rot[axis][0];
  }
}

/** Writes the way from `eye` to `body` in our axes, and gives the body's channels its bearing. Returns its length. */
function sight(body: Vector, eye: Vector, out: Vec3, values: Float64Array, channels: { azimuth: number; elevation: number }): number {
  for (let i = 0; i < 3; i++) out[i] = skyFromEquator[i] * (body.x - eye.x) + skyFromEquator[3 + i] * (body.y - eye.y) + skyFromEquator[6 + i] * (body.z - eye.z);
  const elevation = elevationOf(out[0], out[1], out[2]);
  settle(values, channels.azimuth, azimuthOf(out[0], out[2]));
  settle(values, channels.elevation, elevation + Refraction("normal", elevation));
  return Math.sqrt(dot(out, out));
}

/** Fills in the sun proxy and the moon, where the timeline has not, as they appear from `place`: refracted. */
export function placeByAlmanac(values: Float64Array, place: Place, dateMs: number): void {
  const time = timeOf(dateMs);
  const observer = observerAt(place);
  writeRotation(time, observer, skyFromEquator);
  // `Equator` would find both, but it takes any body, and so brings Pluto's tables into every page.
  const eye = ObserverVector(time, observer, false);
  const toSun = RotateVector(Rotation_ECT_EQJ(time), SunPosition(time).vec);
  const toMoon = GeoMoon(time);
  const sunDistance = sight(toSun, eye, sun, values, CH.sky.sunProxy);
  const moonDistance = sight(toMoon, eye, moon, values, CH.sky.moon);
  const elongation = Math.acos(clamp(dot(sun, moon) / (sunDistance * moonDistance), -1, 1)) / (2 * Math.PI);
  const isWaxing = toSun.x * (toMoon.y - eye.y) > toSun.y * (toMoon.x - eye.x);
  settle(values, CH.sky.moon.phase, isWaxing ? elongation : 1 - elongation);
  settle(values, CH.sky.moon.radius, Math.asin(MOON_RADIUS_AU / moonDistance) / RAD_PER_DEG);
}

/** The rotation from J2000 equatorial axes to ours, by columns, at a real place and date. */
export const starsAtDate = (place: Place, dateMs: number, out: Float64Array): void => writeRotation(timeOf(dateMs), observerAt(place), out);

/** The same rotation, for stars turned by hand: `turnDeg` is the right ascension on the meridian. */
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
