/**
 * How long a runner would have taken at top speed to go as far as it has in `seconds`, having set
 * off from rest. It is the integral of 1 - exp(-t / `timeConstantS`).
 */
export function secondsAtTopSpeed(seconds: number, timeConstantS: number): number {
  return seconds - timeConstantS * (1 - Math.exp(-seconds / timeConstantS));
}
