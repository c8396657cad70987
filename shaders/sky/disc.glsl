// The discs of suns. Distances on the sky are chords between unit directions.
#include "../lib/billows.glsl"

struct Disc {
  vec3 direction;
  vec3 radiance;
  float radiusRad;
};

// What breaks a disc into billows.
struct Fireball {
  // The colour of its cool parts.
  vec3 edgeColor;
  // From 0, a plain disc, to 1.
  float turbulence;
  // How far it has boiled, in radii.
  float churn;
};

// An edge is smoothed over this many pixels to each side.
const float EDGE_PIXELS = 0.7;

float chordOf(float angleRad) {
  return 2.0 * sin(0.5 * angleRad);
}

// A disc that is smaller than a pixel spreads, and keeps its light.
vec3 discRadiance(Disc disc, vec3 view, float pixelAngle) {
  // At the limb, and what the middle adds. Their mean over the disc is 1.
  const vec2 LIMB_DARKENING = vec2(0.6, 0.6);
  float radius = max(chordOf(disc.radiusRad), pixelAngle);
  float fromCentre = distance(view, disc.direction);
  if (fromCentre > radius + pixelAngle) return vec3(0.0);
  float edge = EDGE_PIXELS * pixelAngle;
  float coverage = 1.0 - smoothstep(radius - edge, radius + edge, fromCentre);
  float facing = sqrt(max(0.0, 1.0 - fromCentre * fromCentre / (radius * radius)));
  float spreading = min(1.0, disc.radiusRad * disc.radiusRad / (radius * radius));
  return disc.radiance * coverage * (LIMB_DARKENING.x + LIMB_DARKENING.y * facing) * spreading;
}

// Large, middling and fine billows at a point on a ball. The smaller ones rise faster, and each
// size is bent by the one before.
vec3 fireballBillows(sampler3D billowNoise, vec3 onBall, float churn) {
  const vec4 FREQUENCIES = vec4(0.2, 0.44, 1.2, 3.2);
  const vec3 RISE_DIRECTION = vec3(0.0, -1.0, 0.4);
  const vec2 RISE_SPEEDS = vec2(1.5, 2.0);
  const vec2 WARP = vec2(0.16, 0.1);
  const float FINEST_WEIGHT = 0.4;
  vec3 rise = RISE_DIRECTION * churn;
  float large = sampleBillows(billowNoise, (onBall + rise) * FREQUENCIES.x);
  float middling = sampleBillows(
    billowNoise,
    (onBall + WARP.x * large + RISE_SPEEDS.x * rise) * FREQUENCIES.y
  );
  vec3 warped = onBall + WARP.y * middling + RISE_SPEEDS.y * rise;
  float fine = sampleBillows(billowNoise, warped * FREQUENCIES.z);
  float finest = sampleBillows(billowNoise, warped.yzx * FREQUENCIES.w);
  return vec3(large, middling, fine + FINEST_WEIGHT * finest);
}

// From about 0, a cooled crust, to 1, the core. A billow's crown has met the air and cooled, and
// the core shows in the creases. `facing` is 1 in the middle and 0 at the limb.
float fireballHeat(vec3 billows, float up, float facing) {
  const vec3 CRUST_BY_BILLOW = vec3(0.55, 0.85, 0.3);
  const float CRUST_AT_TOP = 0.13;
  const float CRUST_AT_LIMB = 0.3;
  const float MEAN_FACING = 0.68;
  const vec2 CORE_HEAT = vec2(0.7, 1.1);
  const float FINE_COOLING = 0.16;
  float cooling =
    dot(CRUST_BY_BILLOW, billows) + CRUST_AT_TOP * up + CRUST_AT_LIMB * (MEAN_FACING - facing);
  float crust = smoothstep(-0.5, 0.5, cooling);
  return (1.0 - crust) * mix(CORE_HEAT.x, CORE_HEAT.y, facing) - FINE_COOLING * billows.z;
}

// `background`, with a disc that has broken into billows in front of it. Lengths are in its radii.
vec3 overFireball(
  vec3 background,
  Disc disc,
  Fireball fireball,
  sampler3D billowNoise,
  vec3 view,
  float pixelAngle
) {
  // Where the corona begins to fade out, and where it ends.
  const vec2 CORONA_REACH = vec2(1.15, 1.35);
  const float CORONA_BRIGHTNESS = 0.5;
  const float CORONA_FALLOFF = 11.0;
  // The ball is wider than the disc, so that billows crowd towards the limb without pinching at it.
  const float BALL_RADIUS_SQUARED = 1.85;
  const vec3 OUTLINE_BY_BILLOW = vec3(0.2, 0.17, 0.06);
  const float OUTLINE_SOFTNESS = 0.028;
  const float CRUST_SATURATION = 1.35;
  const float OPACITY = 0.9;

  float radius = chordOf(disc.radiusRad);
  float fromCentre = distance(view, disc.direction) / radius;
  if (fromCentre > CORONA_REACH.y) return background;
  vec3 right = normalize(vec3(1e-6 - disc.direction.z, 0.0, disc.direction.x));
  vec2 onFace = vec2(dot(view, right), dot(view, cross(right, disc.direction))) / radius;
  float depth = sqrt(max(0.02, BALL_RADIUS_SQUARED - fromCentre * fromCentre));
  vec3 billows = fireballBillows(billowNoise, vec3(onFace, depth), fireball.churn);

  float turbulence = fireball.turbulence;
  float outline = 1.0 + turbulence * dot(OUTLINE_BY_BILLOW, billows);
  float softness = EDGE_PIXELS * pixelAngle / radius + OUTLINE_SOFTNESS * turbulence;
  float coverage = 1.0 - smoothstep(outline - softness, outline + softness, fromCentre);
  float facing = sqrt(max(0.0, 1.0 - fromCentre * fromCentre / (outline * outline)));
  float heat = fireballHeat(billows, onFace.y, facing);
  vec3 edgeColor = max(fireball.edgeColor, 1e-4);
  vec3 body = pow(edgeColor, vec3(CRUST_SATURATION * turbulence * (1.0 - heat)));

  // The sky round it glows too, so that it does not stand there like a cut-out.
  float corona = CORONA_BRIGHTNESS * exp(-CORONA_FALLOFF * max(0.0, fromCentre - outline));
  corona *= 1.0 - smoothstep(CORONA_REACH.x, CORONA_REACH.y, fromCentre);
  vec3 tint = mix(corona * pow(edgeColor, vec3(turbulence)), body, coverage);
  return background * (1.0 - OPACITY * turbulence * coverage) + disc.radiance * tint;
}
