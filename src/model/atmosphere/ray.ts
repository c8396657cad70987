import {
  MIE_SCALE_HEIGHT_KM,
  OZONE_BASE_KM,
  OZONE_TOP_KM,
  PLANET_RADIUS_KM,
  RAYLEIGH_SCALE_HEIGHT_KM,
} from "./constants.js";
import { MEDIUM, type Medium } from "./medium.js";
import { distanceToTopKm } from "./transmittance.js";

/** How much of the heights from `lowKm` to `highKm` lies in the ozone. */
function ozoneShare(lowKm: number, highKm: number): number {
  const overlapKm = Math.min(highKm, OZONE_TOP_KM) - Math.max(lowKm, OZONE_BASE_KM);
  return Math.max(0, overlapKm) / (highKm - lowKm);
}

/** A ray marched through the medium, with all that does not depend on the light. */
export class Ray {
  readonly steps: number;
  /** Of the middle of each step. */
  readonly distanceKm: Float64Array;
  readonly radiusKm: Float64Array;
  /**
   * For each step and band, the scattering over the step times the transmittance back to the
   * origin. Multiplied by the light there and by the phase, it gives the step's inscatter.
   */
  readonly rayleigh: Float64Array;
  readonly mie: Float64Array;
  /** From end to end, for each band. */
  readonly transmittance = new Float64Array(4);
  originRadiusKm = 0;
  mu = 0;
  lengthKm = 0;
  hitsGround = false;

  constructor(steps: number) {
    this.steps = steps;
    this.distanceKm = new Float64Array(steps);
    this.radiusKm = new Float64Array(steps);
    this.rayleigh = new Float64Array(steps * 4);
    this.mie = new Float64Array(steps * 4);
  }

  /** Marches to the ground, or to the top of the atmosphere. */
  trace(medium: Medium, originRadiusKm: number, mu: number): this {
    // Below this optical depth a step is taken not to dim its own inscatter, which avoids 0 / 0.
    const THIN_OPTICAL_DEPTH = 1e-3;
    // Added to the top of a step, so that a level one still spans some heights.
    const HEIGHT_MARGIN_KM = 1e-3;

    const originSquared = originRadiusKm * originRadiusKm;
    const groundDiscriminant = PLANET_RADIUS_KM ** 2 - originSquared * (1 - mu * mu);
    this.originRadiusKm = originRadiusKm;
    this.mu = mu;
    this.hitsGround = mu < 0 && groundDiscriminant > 0;
    this.lengthKm = this.hitsGround
      ? -originRadiusKm * mu - Math.sqrt(groundDiscriminant)
      : distanceToTopKm(originRadiusKm, mu);
    this.transmittance.fill(1);

    let nearKm = 0;
    let nearHeightKm = originRadiusKm - PLANET_RADIUS_KM;
    for (let step = 0; step < this.steps; step++) {
      // Steps are shortest where the medium is densest: at the origin, or at the ground.
      const progress = (step + 1) / this.steps;
      const warped = this.hitsGround ? progress * (2 - progress) : progress * progress;
      const farKm = this.lengthKm * warped;
      const stepKm = farKm - nearKm;
      const middleKm = (nearKm + farKm) / 2;
      const radiusKm = Math.sqrt(originSquared + middleKm * (middleKm + 2 * originRadiusKm * mu));
      const farRadiusKm = Math.sqrt(originSquared + farKm * (farKm + 2 * originRadiusKm * mu));
      this.distanceKm[step] = middleKm;
      this.radiusKm[step] = radiusKm;

      const heightKm = radiusKm - PLANET_RADIUS_KM;
      const farHeightKm = farRadiusKm - PLANET_RADIUS_KM;
      const lowKm = Math.min(nearHeightKm, farHeightKm);
      const highKm = Math.max(nearHeightKm, farHeightKm) + HEIGHT_MARGIN_KM;
      const rayleighKm = Math.exp(-heightKm / RAYLEIGH_SCALE_HEIGHT_KM) * stepKm;
      const mieKm = Math.exp(-heightKm / MIE_SCALE_HEIGHT_KM) * stepKm;
      const ozoneKm = ozoneShare(lowKm, highKm) * stepKm;

      for (let band = 0; band < 4; band++) {
        const rayleighScattering = medium[MEDIUM.rayleighScattering + band];
        const opticalDepth =
          rayleighScattering * rayleighKm +
          medium[MEDIUM.mieExtinction + band] * mieKm +
          medium[MEDIUM.ozoneAbsorption + band] * ozoneKm;
        const stepTransmittance = Math.exp(-opticalDepth);
        const meanOverStep =
          opticalDepth > THIN_OPTICAL_DEPTH ? (1 - stepTransmittance) / opticalDepth : 1;
        const toOrigin = this.transmittance[band] * meanOverStep;
        this.rayleigh[step * 4 + band] = toOrigin * rayleighScattering * rayleighKm;
        this.mie[step * 4 + band] = toOrigin * medium[MEDIUM.mieScattering + band] * mieKm;
        this.transmittance[band] *= stepTransmittance;
      }
      nearKm = farKm;
      nearHeightKm = farHeightKm;
    }
    return this;
  }
}
