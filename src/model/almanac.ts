import { Body, Equator, Horizon, MakeTime, Observer, Refraction, Rotation_EQJ_HOR } from "astronomy-engine";
import { CH } from "../timeline/layout.js";
import type { Timeline } from "../timeline/timeline.js";
import { RAD_PER_DEG, wrap } from "./math.js";

type Place = NonNullable<Timeline["place"]>;

const MOON_RADIUS_AU = 1737.4 / 149_597_870.7;

/** Fills in the sun proxy and the moon, where the timeline has not, as they appear from `place`: refracted. */
export function placeByAlmanac(values: Float64Array, place: Place, dateMs: number): void {
  // Days from J2000, since a Date would round a slow time-lapse to whole milliseconds.
  const time = MakeTime(dateMs / 86_400_000 - 10_957.5);
  const observer = new Observer(place.latitude, wrap(place.longitude + 180, 360) - 180, 0);
  const sun = Equator(Body.Sun, time, observer, true, true);
  const moon = Equator(Body.Moon, time, observer, true, true);
  const fill = (offset: number, value: number): void => {
    if (Number.isNaN(values[offset])) values[offset] = value;
  };
  for (const [body, channels] of [[sun, CH.sky.sunProxy], [moon, CH.sky.moon]] as const) {
    const { azimuth, altitude } = Horizon(time, observer, body.ra, body.dec);
    fill(channels.azimuth, azimuth);
    fill(channels.elevation, altitude + Refraction("normal", altitude));
  }
  const cosElongation = (sun.vec.x * moon.vec.x + sun.vec.y * moon.vec.y + sun.vec.z * moon.vec.z) / (sun.dist * moon.dist);
  const elongation = Math.acos(Math.min(1, Math.max(-1, cosElongation))) / (2 * Math.PI);
  fill(CH.sky.moon.phase, wrap(moon.ra - sun.ra, 24) < 12 ? elongation : 1 - elongation);
  fill(CH.sky.moon.radius, Math.asin(MOON_RADIUS_AU / moon.dist) / RAD_PER_DEG);
}

/** The rotation from J2000 equatorial axes to ours, by columns, at a real place and date. */
export function starsAtDate(place: Place, dateMs: number, out: Float64Array): void {
  const { rot } = Rotation_EQJ_HOR(MakeTime(dateMs / 86_400_000 - 10_957.5), new Observer(place.latitude, place.longitude, 0));
  // Its horizontal axes are north, west and up.
  for (let axis = 0; axis < 3; axis++) out.set([-rot[axis][1], rot[axis][2], -rot[axis][0]], axis * 3);
}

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
