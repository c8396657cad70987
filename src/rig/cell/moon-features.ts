import { hash01 } from "../../model/hash.js";
import { RAD_PER_DEG } from "../../model/math.js";

/** Degrees: latitude, longitude east, radius, and for a crater how far its rays reach. */
type Feature = readonly [latitude: number, longitude: number, radius: number, rays?: number];

/** The near side's dark plains. An irregular one is several circles, which run together. */
// prettier-ignore
const MARIA: readonly Feature[] = [
  // Imbrium, Iridum
  [34, -17, 15.5], [44.5, -31.5, 3.6],
  // Serenitatis, Somniorum
  [27, 18, 10], [38, 31, 3.8],
  // Tranquillitatis, Asperitatis, Nectaris
  [9, 28, 9], [9, 38, 6.5], [-4, 27, 3.4], [-15.2, 35, 5],
  // Crisium, Undarum
  [17, 59, 8], [4, 67, 2.4],
  // Fecunditatis
  [-2, 50, 7.5], [-13, 52, 5.2],
  // Nubium, Humorum, Cognitum, Epidemiarum
  [-21, -15, 8.5], [-24.4, -39, 6], [-10, -24, 6], [-28, -27, 2.6],
  // Vaporum, Medii, Aestuum, Insularum
  [13.3, 3.6, 4.4], [3, 0, 2.6], [10, -8, 4.4], [0, -16, 5], [5, -30, 7.5],
  // Procellarum
  [20, -56, 13.5], [2, -52, 10], [36, -56, 9.5], [49, -52, 6], [-7, -40, 6.5], [20, -37, 7],
  // Frigoris
  [55, -39, 4.6], [58, -27, 4.2], [60, -15, 3.8], [59.5, -3, 3.8], [58, 8, 4], [56.5, 19, 4.2],
  [55, 31, 4],
  // Marginis, Smythii, Australe, Grimaldi, Plato
  [13, 86, 4.5], [-1, 87, 5.5], [-46, 88, 6], [-5.2, -68.6, 2.8], [51.6, -9.4, 1.6],
];

const CRATERS: readonly Feature[] = [
  [-43.3, -11.2, 1.5, 58], // Tycho
  [9.6, -20.1, 1.6, 21], // Copernicus
  [8.1, -38, 0.6, 11], // Kepler
  [23.7, -47.4, 0.9, 7], // Aristarchus
  [16.1, 46.8, 0.6, 10], // Proclus
  [-8.9, 61, 2, 8], // Langrenus
  [-32.5, 54.2, 1.2, 20], // Stevinus
  [-24.7, -65.3, 0.7, 13], // Byrgius
  [73.4, -10, 0.9, 20], // Anaxagoras
  [-58.4, -14.4, 3.8], // Clavius
  [-9.2, -1.8, 2.5], // Ptolemaeus
  [-11.4, 26.4, 1.7], // Theophilus
  [29.7, -4, 1.35], // Archimedes
  [51.6, -9.4, 1.7], // Plato
];

export const FEATURE_COUNTS = { MARE_COUNT: MARIA.length, CRATER_COUNT: CRATERS.length };

/** The same features, scattered over another world. Few are wasted on its far side. */
function scatter(features: readonly Feature[], seed: number): Feature[] {
  const MAX_LONGITUDE = 150;
  return features.map(([, , radius], i) => {
    const latitude = Math.asin(2 * hash01(seed, i, features.length) - 1) / RAD_PER_DEG;
    return [latitude, MAX_LONGITUDE * (2 * hash01(seed, i) - 1), radius];
  });
}

/** Each as a point on the unit sphere, and its radius in radians. */
function toVectors(features: readonly Feature[]): Float32Array {
  const vectors = features.flatMap((feature) => {
    const [latitude, longitude, radius] = feature.map((degrees = 0) => degrees * RAD_PER_DEG);
    const level = Math.cos(latitude);
    return [level * Math.sin(longitude), Math.sin(latitude), level * Math.cos(longitude), radius];
  });
  return Float32Array.from(vectors);
}

/** The `MoonFeatures` of shaders/cell/moon-surface.glsl. Seed 0 is our moon. */
export function moonFeatures(seed: number): Record<string, Float32Array | number> {
  const NOISE_RANGE = 100;
  return {
    maria: toVectors(seed === 0 ? MARIA : scatter(MARIA, seed)),
    craters: toVectors(seed === 0 ? CRATERS : scatter(CRATERS, seed)),
    rayReach: Float32Array.from(CRATERS, ([, , , rays = 0]) => rays * RAD_PER_DEG),
    seed: NOISE_RANGE * hash01(seed),
  };
}
