import { hash01 } from "../../model/hash.js";
import { colorOfKelvin } from "../../timeline/color.js";
import {
  BLUEST,
  FAINTEST_MAGNITUDE,
  LATITUDE_BASE,
  MOST_LONGITUDE,
  REDDEST,
  STARS,
  STEPS_PER_COLOR_INDEX,
  STEPS_PER_MAGNITUDE,
} from "./catalogue.packed";
import { milkyWayAt } from "./milky-way.js";
import { once, unpack } from "./packed.js";

/** The attributes of shaders/sky/stars.vert.glsl: three numbers a star, and four. */
export interface StarField {
  directions: number[];
  lights: number[];
}

interface Star {
  /** The galactic longitude, as a share of a turn from the anticentre. */
  turn: number;
  sinLatitude: number;
  magnitude: number;
  color: number[];
  isGrain: boolean;
}

/** A star's colour from its B-V index, paled as the eye sees it at night. */
function colorOfIndex(bv: number): number[] {
  const SATURATION = 0.75;
  // Ballesteros's formula (2012).
  const kelvin = 4600 * (1 / (0.92 * bv + 1.7) + 1 / (0.92 * bv + 0.62));
  const color = colorOfKelvin(kelvin);
  return color.map((channel) => (channel / color[1]) ** SATURATION);
}

function addStar(field: StarField, { turn, sinLatitude, magnitude, color, isGrain }: Star): void {
  const PEAK_AT_MAGNITUDE_0 = 5;
  // Film holds a narrower range than the sky has, where this is 2.5.
  const MAGNITUDE_RATIO = 2.1;
  const longitude = (turn - 0.5) * 2 * Math.PI;
  const cosLatitude = Math.sqrt(1 - sinLatitude * sinLatitude);
  const peak = PEAK_AT_MAGNITUDE_0 * MAGNITUDE_RATIO ** -magnitude;
  field.directions.push(
    cosLatitude * Math.cos(longitude),
    cosLatitude * Math.sin(longitude),
    sinLatitude,
  );
  field.lights.push(color[0] * peak, color[1] * peak, color[2] * peak, isGrain ? 1 : 0);
}

function addRealStars(field: StarField, palette: number[][]): void {
  const PLANES = 5;
  const numbers = unpack(STARS);
  const count = numbers.length / PLANES;
  const [longitudeSteps, colors, latitudesHigh, latitudesLow, brightnesses] = Array.from(
    { length: PLANES },
    (_, plane) => numbers.subarray(plane * count),
  );
  let longitude = 0;
  for (let i = 0; i < count; i++) {
    longitude += longitudeSteps[i];
    const fromSouthPole =
      (LATITUDE_BASE * latitudesHigh[i] + latitudesLow[i]) / (LATITUDE_BASE ** 2 - 1);
    addStar(field, {
      turn: longitude / MOST_LONGITUDE,
      sinLatitude: Math.sin((fromSouthPole - 0.5) * Math.PI),
      magnitude: FAINTEST_MAGNITUDE - brightnesses[i] / STEPS_PER_MAGNITUDE,
      color: palette[colors[i]],
      isGrain: false,
    });
  }
}

/** Faint points that give the Milky Way its grain. They are not real stars. */
function addGrains(field: StarField, palette: number[][]): void {
  const COUNT = 14_000;
  // The chance that a point is kept: anywhere, and with the Milky Way's brightness.
  const CHANCE = 0.16;
  const CHANCE_BY_GLOW = 1.5;
  const FAINTEST = 6.9;
  const MAGNITUDE_RANGE = 1.3;
  const whiteToYellow = palette.slice(2, 8);
  for (let i = 0, added = 0; added < COUNT; i++) {
    const turn = hash01(i, 1);
    const sinLatitude = 2 * hash01(i, 2) - 1;
    const glow = Math.abs(sinLatitude) < 0.5 ? milkyWayAt(turn, sinLatitude) : 0;
    if (hash01(i, 3) > CHANCE + CHANCE_BY_GLOW * glow) {
      continue;
    }
    const magnitude = FAINTEST - MAGNITUDE_RANGE * hash01(i, 4) ** 2;
    addStar(field, {
      turn,
      sinLatitude,
      magnitude,
      color: whiteToYellow[i % whiteToYellow.length],
      isGrain: true,
    });
    added++;
  }
}

/** The real stars, and then the grains. */
export const starField = once(() => {
  const colorCount = Math.round((REDDEST - BLUEST) * STEPS_PER_COLOR_INDEX) + 1;
  const palette = Array.from({ length: colorCount }, (_, step) =>
    colorOfIndex(BLUEST + step / STEPS_PER_COLOR_INDEX),
  );
  const field: StarField = { directions: [], lights: [] };
  addRealStars(field, palette);
  addGrains(field, palette);
  return field;
});
