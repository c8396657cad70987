// Phase functions, per steradian. `cosTheta` is between the view and the way to the light.

export const rayleighPhase = (cosTheta: number): number =>
  (3 / (16 * Math.PI)) * (1 + cosTheta * cosTheta);

/** Cornette-Shanks, with anisotropy `g`. */
export function miePhase(cosTheta: number, g: number): number {
  const base = 1 + g * g - 2 * g * cosTheta;
  return (2 * rayleighPhase(cosTheta) * (1 - g * g)) / ((2 + g * g) * base * Math.sqrt(base));
}
