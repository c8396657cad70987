import type { Vec3 } from "../../timeline/color.js";
import { MEDIUM, type Medium } from "./medium.js";
import type { MultipleScatteringLut } from "./multiple-scattering.js";
import { miePhase, rayleighPhase } from "./phase.js";
import type { Ray } from "./ray.js";
import { rgbFromBands } from "./spectrum.js";
import { transmittanceToLight } from "./transmittance.js";

const lightTransmittance = new Float64Array(4);
const logMultipleScattering = new Float64Array(4);
const phaseMie = new Float64Array(4);
const inscatter = new Float64Array(4);

/**
 * The radiance, in cd/m2 for one sun, that arrives along a traced ray from a light at `lightMu`.
 */
export function integrateInscatter(
  medium: Medium,
  multipleScatteringLut: Pick<MultipleScatteringLut, "addLogRadiance">,
  ray: Ray,
  lightMu: number,
  cosTheta: number,
  out: Vec3,
): Vec3 {
  const phaseRayleigh = rayleighPhase(cosTheta);
  for (let band = 0; band < 4; band++) {
    phaseMie[band] = miePhase(cosTheta, medium[MEDIUM.mieAnisotropy + band]);
  }
  inscatter.fill(0);
  for (let step = 0; step < ray.steps; step++) {
    const radiusKm = ray.radiusKm[step];
    const localLightMu =
      (ray.originRadiusKm * lightMu + ray.distanceKm[step] * cosTheta) / radiusKm;
    transmittanceToLight(medium, radiusKm, localLightMu, lightTransmittance);
    logMultipleScattering.fill(0);
    multipleScatteringLut.addLogRadiance(radiusKm, localLightMu, 1, logMultipleScattering);
    for (let band = 0; band < 4; band++) {
      const rayleigh = ray.rayleigh[step * 4 + band];
      const mie = ray.mie[step * 4 + band];
      const single = lightTransmittance[band] * (rayleigh * phaseRayleigh + mie * phaseMie[band]);
      const multiple = Math.exp(logMultipleScattering[band]) * (rayleigh + mie);
      inscatter[band] += single + multiple;
    }
  }
  return rgbFromBands(inscatter, out);
}
