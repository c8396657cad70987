import {
  MIE_SCALE_HEIGHT_KM,
  OZONE_BASE_KM,
  OZONE_TOP_KM,
  PLANET_RADIUS_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
} from "./constants.js";
import { distanceToTop, MEDIUM, type Medium } from "./medium.js";

/** A line of sight cut into steps, with all that does not depend on the light. */
export class Ray {
  readonly steps: number;
  readonly distance: Float64Array;
  readonly radius: Float64Array;
  /**
   * For each step and band, the share of light there that is scattered and gets back to the origin.
   */
  readonly gas: Float64Array;
  readonly haze: Float64Array;
  /** What is left at the far end, for each band. */
  readonly through = new Float64Array(4);
  origin = 0;
  mu = 0;
  length = 0;
  hitsGround = false;

  constructor(steps: number) {
    this.steps = steps;
    this.distance = new Float64Array(steps);
    this.radius = new Float64Array(steps);
    this.gas = new Float64Array(steps * 4);
    this.haze = new Float64Array(steps * 4);
  }

  /** Leaves from `origin` km from the planet's centre, at `mu` = sin(elevation). */
  trace(medium: Medium, origin: number, mu: number): this {
    const toGround = PLANET_RADIUS_KM ** 2 - origin * origin * (1 - mu * mu);
    this.origin = origin;
    this.mu = mu;
    this.hitsGround = mu < 0 && toGround > 0;
    this.length = this.hitsGround ? -origin * mu - Math.sqrt(toGround) : distanceToTop(origin, mu);
    this.through.fill(1);

    let nearHeight = origin - PLANET_RADIUS_KM;
    for (let step = 0, near = 0; step < this.steps; step++) {
      // Steps crowd where the air is thick: at the eye, or at the ground that the ray ends on.
      const progress = (step + 1) / this.steps;
      const far = this.length * (this.hitsGround ? progress * (2 - progress) : progress * progress);
      const middle = (near + far) / 2;
      const radius = Math.sqrt(origin * origin + middle * (middle + 2 * origin * mu));
      const farHeight =
        Math.sqrt(origin * origin + far * (far + 2 * origin * mu)) - PLANET_RADIUS_KM;
      const gas = Math.exp((PLANET_RADIUS_KM - radius) / RAYLEIGH_SCALE_HEIGHT_KM) * (far - near);
      const haze = Math.exp((PLANET_RADIUS_KM - radius) / MIE_SCALE_HEIGHT_KM) * (far - near);
      const ozone =
        ozoneShare(Math.min(nearHeight, farHeight), Math.max(nearHeight, farHeight) + 1e-3) *
        (far - near);
      this.distance[step] = middle;
      this.radius[step] = radius;
      for (let band = 0; band < 4; band++) {
        const depth =
          medium[MEDIUM.rayleighScattering + band] * gas +
          medium[MEDIUM.mieExtinction + band] * haze +
          medium[MEDIUM.ozoneAbsorption + band] * ozone;
        const kept = Math.exp(-depth);
        const seen = this.through[band] * (depth > 1e-3 ? (1 - kept) / depth : 1);
        this.gas[step * 4 + band] = seen * medium[MEDIUM.rayleighScattering + band] * gas;
        this.haze[step * 4 + band] = seen * medium[MEDIUM.mieScattering + band] * haze;
        this.through[band] *= kept;
      }
      near = far;
      nearHeight = farHeight;
    }
    return this;
  }
}

/** How much of the heights from `low` to `high` lies in the ozone. */
const ozoneShare = (low: number, high: number): number =>
  Math.max(0, Math.min(high, OZONE_TOP_KM) - Math.max(low, OZONE_BASE_KM)) / (high - low);
