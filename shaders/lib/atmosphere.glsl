// Hillaire's atmosphere (2020), seen from the ground. Its twin is src/model/atmosphere, which
// explains the maths. Lengths are in kilometres, a vec4 holds four wavelengths, and `mu` is the
// cosine of a ray's angle from the zenith.
#include "./phase.glsl"

// Coefficients per kilometre, where each substance is densest.
struct Medium {
  vec4 rayleighScattering;
  vec4 mieExtinction;
  vec4 mieScattering;
  vec4 ozoneAbsorption;
  vec4 mieAnisotropy;
};

// A vec2 of densities or columns holds Rayleigh in x, and Mie in y.
const vec2 SCALE_HEIGHTS_KM = vec2(RAYLEIGH_SCALE_HEIGHT_KM, MIE_SCALE_HEIGHT_KM);
const float EYE_RADIUS_KM = PLANET_RADIUS_KM + EYE_HEIGHT_KM;

float rayleighPhase(float cosTheta) {
  return 3.0 / (16.0 * SKY_PI) * (1.0 + cosTheta * cosTheta);
}

float cornetteShanksPhase(float cosTheta, float g) {
  return skyHenyeyGreenstein(cosTheta, g) * 1.5 * (1.0 + cosTheta * cosTheta) / (2.0 + g * g);
}

vec4 opticalDepth(Medium medium, vec2 columnsKm, float ozoneKm) {
  return medium.rayleighScattering * columnsKm.x +
  medium.mieExtinction * columnsKm.y +
  medium.ozoneAbsorption * ozoneKm;
}

// The height of a point on a ray from the eye. Heights stand in for radii wherever they are
// subtracted, since a float holds the planet's radius only to half a metre.
float heightAlongRay(float mu, float distanceKm) {
  float radiusSquaredGain = distanceKm * (distanceKm + 2.0 * EYE_RADIUS_KM * mu);
  float radius = sqrt(EYE_RADIUS_KM * EYE_RADIUS_KM + radiusSquaredGain);
  return EYE_HEIGHT_KM + radiusSquaredGain / (radius + EYE_RADIUS_KM);
}

// Chapman's function: the kilometres at ground-level density that equal a rising ray.
vec2 risingColumnsKm(float heightKm, float mu) {
  vec2 levelRatio = sqrt(SKY_HALF_PI * (PLANET_RADIUS_KM + heightKm) / SCALE_HEIGHTS_KM);
  vec2 y = levelRatio * mu;
  vec2 overheadKm = SCALE_HEIGHTS_KM * exp(-heightKm / SCALE_HEIGHTS_KM);
  return overheadKm *
  levelRatio *
  CHAPMAN_FIT_A /
  (CHAPMAN_FIT_B * y + sqrt(y * y + CHAPMAN_FIT_C));
}

// The kilometres that a ray spends below the height `ceilingKm`.
float lengthBelowKm(float heightKm, float mu, float ceilingKm) {
  float pastLowestKm = (PLANET_RADIUS_KM + heightKm) * mu;
  float radiiSquaredGap = (ceilingKm - heightKm) * (2.0 * PLANET_RADIUS_KM + ceilingKm + heightKm);
  float discriminant = max(0.0, radiiSquaredGap + pastLowestKm * pastLowestKm);
  float blur = 2.0 * PLANET_RADIUS_KM * clamp(heightKm - ceilingKm, 1e-9, SHELL_BLUR_KM);
  float halfChordKm = discriminant * inversesqrt(discriminant + blur);
  return max(0.0, halfChordKm - pastLowestKm) - max(0.0, -halfChordKm - pastLowestKm);
}

vec4 transmittanceToLight(Medium medium, float heightKm, float mu) {
  vec2 columnsKm = risingColumnsKm(heightKm, abs(mu));
  float unshadowed = 1.0;
  if (mu < 0.0) {
    // The ray dips before it rises, and may meet the planet.
    float radius = PLANET_RADIUS_KM + heightKm;
    float lowestKm = heightKm - radius * mu * mu / (1.0 + sqrt(max(0.0, 1.0 - mu * mu)));
    unshadowed = clamp(1.0 + lowestKm / (-PENUMBRA_RAD * radius * mu), 0.0, 1.0);
    columnsKm = 2.0 * risingColumnsKm(max(lowestKm, 0.0), 0.0) - columnsKm;
  }
  float ozoneKm =
    lengthBelowKm(heightKm, mu, OZONE_TOP_KM) - lengthBelowKm(heightKm, mu, OZONE_BASE_KM);
  return unshadowed * exp(-opticalDepth(medium, columnsKm, ozoneKm));
}

// The LUT holds logarithms. It is filtered here, since not every GPU filters floats.
vec4 sampleMultipleScattering(highp sampler2D lut, float heightKm, float mu) {
  float warpedMu = sign(mu) * (sqrt(abs(mu) + MU_WARP_OFFSET) - sqrt(MU_WARP_OFFSET));
  float u = clamp((warpedMu + WARPED_MU_BELOW) / (WARPED_MU_BELOW + WARPED_MU_ABOVE), 0.0, 1.0);
  float v = sqrt(clamp((heightKm - EYE_HEIGHT_KM) / LUT_HEIGHT_KM, 0.0, 1.0));
  vec2 lastTexel = vec2(textureSize(lut, 0) - 1);
  vec2 position = lastTexel * vec2(u, v);
  ivec2 texel = ivec2(min(position, lastTexel - 1.0));
  vec2 within = position - vec2(texel);
  vec4 below = mix(texelFetch(lut, texel, 0), texelFetch(lut, texel + ivec2(1, 0), 0), within.x);
  vec4 above = mix(
    texelFetch(lut, texel + ivec2(0, 1), 0),
    texelFetch(lut, texel + 1, 0),
    within.x
  );
  return exp(mix(below, above, within.y));
}

// How much of the heights from `lowKm` to `highKm` lies in the ozone.
float ozoneShare(float lowKm, float highKm) {
  return max(0.0, min(highKm, OZONE_TOP_KM) - max(lowKm, OZONE_BASE_KM)) / (highKm - lowKm);
}

// The radiance that arrives along `view` from one sun, as a share of that sun's irradiance.
vec4 integrateInscatter(
  Medium medium,
  highp sampler2D multipleScatteringLut,
  vec3 view,
  vec3 lightDirection
) {
  // Below this optical depth a step is taken as clear, and below this climb as level.
  const float NEGLIGIBLE = 1e-3;
  float cosTheta = dot(view, lightDirection);
  float phaseRayleigh = rayleighPhase(cosTheta);
  vec4 g = medium.mieAnisotropy;
  vec4 phaseMie = vec4(
    cornetteShanksPhase(cosTheta, g.x),
    cornetteShanksPhase(cosTheta, g.y),
    cornetteShanksPhase(cosTheta, g.z),
    cornetteShanksPhase(cosTheta, g.w)
  );

  float rayKm = lengthBelowKm(EYE_HEIGHT_KM, view.y, ATMOSPHERE_HEIGHT_KM);
  float nearKm = 0.0;
  float nearHeightKm = EYE_HEIGHT_KM;
  vec4 transmittance = vec4(1.0);
  vec4 inscatter = vec4(0.0);
  for (float i = 1.0; i <= SKY_VIEW_STEPS; i++) {
    // Steps crowd at the eye, where the atmosphere is thickest.
    float farKm = rayKm * i * i / (SKY_VIEW_STEPS * SKY_VIEW_STEPS);
    float stepKm = farKm - nearKm;
    float middleKm = 0.5 * (nearKm + farKm);
    float heightKm = heightAlongRay(view.y, middleKm);
    float farHeightKm = heightAlongRay(view.y, farKm);

    vec2 columnsKm = exp(-heightKm / SCALE_HEIGHTS_KM) * stepKm;
    float ozoneKm = ozoneShare(nearHeightKm, farHeightKm + NEGLIGIBLE) * stepKm;
    vec4 depth = opticalDepth(medium, columnsKm, ozoneKm);
    vec4 stepTransmittance = exp(-depth);
    vec4 meanInStep = (1.0 - stepTransmittance) / max(depth, NEGLIGIBLE);
    vec4 toEye = transmittance * mix(vec4(1.0), meanInStep, greaterThan(depth, vec4(NEGLIGIBLE)));
    vec4 rayleigh = toEye * medium.rayleighScattering * columnsKm.x;
    vec4 mie = toEye * medium.mieScattering * columnsKm.y;

    float lightMu =
      (EYE_RADIUS_KM * lightDirection.y + middleKm * cosTheta) / (PLANET_RADIUS_KM + heightKm);
    vec4 single =
      transmittanceToLight(medium, heightKm, lightMu) * (rayleigh * phaseRayleigh + mie * phaseMie);
    vec4 multiple =
      sampleMultipleScattering(multipleScatteringLut, heightKm, lightMu) * (rayleigh + mie);
    inscatter += single + multiple;
    transmittance *= stepTransmittance;
    nearKm = farKm;
    nearHeightKm = farHeightKm;
  }
  return inscatter;
}
