// The twin of src/model/atmosphere, which explains the maths. Lengths are in kilometres, and a vec4
// holds four wavelengths. Its constants come as defines.
uniform vec4 skyMedium[5];
uniform highp sampler2D skyBounce;
#define skyGas skyMedium[0]
#define skyHazeLoss skyMedium[1]
#define skyHazeScattering skyMedium[2]
#define skyOzone skyMedium[3]
#define skyHazeForward skyMedium[4]

// Heights stand in for radii wherever they are subtracted, since a float holds 6371 km only to half
// a metre.
float skyHeightAlong(float mu, float distance) {
  const float origin = PLANET_RADIUS_KM + EYE_HEIGHT_KM;
  float gain = distance * (distance + 2.0 * origin * mu);
  return EYE_HEIGHT_KM + gain / (sqrt(origin * origin + gain) + origin);
}

vec2 skyRisingColumns(float height, float mu) {
  const vec2 scaleHeights = vec2(RAYLEIGH_SCALE_HEIGHT_KM, MIE_SCALE_HEIGHT_KM);
  vec2 root = sqrt(1.5707963 * (PLANET_RADIUS_KM + height) / scaleHeights);
  vec2 y = root * mu;
  return scaleHeights *
  exp(-height / scaleHeights) *
  root *
  2.911 /
  (1.911 * y + sqrt(y * y + 8.474));
}

float skyLengthBelow(float height, float mu, float ceiling) {
  float along = (PLANET_RADIUS_KM + height) * mu;
  float squared = max(
    0.0,
    (ceiling - height) * (2.0 * PLANET_RADIUS_KM + ceiling + height) + along * along
  );
  float chord =
    squared * inversesqrt(squared + 2.0 * PLANET_RADIUS_KM * clamp(height - ceiling, 1e-9, 12.0));
  return max(0.0, chord - along) - max(0.0, -chord - along);
}

vec4 skyTransmittance(float height, float mu) {
  vec2 columns = skyRisingColumns(height, abs(mu));
  float clearance = 1.0;
  if (mu < 0.0) {
    float radius = PLANET_RADIUS_KM + height;
    float lowest = height - radius * mu * mu / (1.0 + sqrt(max(0.0, 1.0 - mu * mu)));
    clearance = clamp(1.0 + lowest / (-0.006 * radius * mu), 0.0, 1.0);
    columns = 2.0 * skyRisingColumns(max(lowest, 0.0), 0.0) - columns;
  }
  float ozone =
    skyLengthBelow(height, mu, OZONE_TOP_KM) - skyLengthBelow(height, mu, OZONE_BASE_KM);
  return clearance * exp(-skyGas * columns.x - skyHazeLoss * columns.y - skyOzone * ozone);
}

vec4 skyBounced(float height, float mu) {
  vec2 last = vec2(textureSize(skyBounce, 0) - 1);
  float root = sign(mu) * (sqrt(abs(mu) + 0.02) - sqrt(0.02));
  vec2 at =
    last *
    vec2(
      clamp((root + WARPED_MU_BELOW) / (WARPED_MU_BELOW + WARPED_MU_ABOVE), 0.0, 1.0),
      sqrt(clamp((height - EYE_HEIGHT_KM) / (ATMOSPHERE_HEIGHT_KM - 1.0), 0.0, 1.0))
    );
  ivec2 cell = ivec2(min(at, last - 1.0));
  at -= vec2(cell);
  vec4 below = mix(
    texelFetch(skyBounce, cell, 0),
    texelFetch(skyBounce, cell + ivec2(1, 0), 0),
    at.x
  );
  vec4 above = mix(
    texelFetch(skyBounce, cell + ivec2(0, 1), 0),
    texelFetch(skyBounce, cell + 1, 0),
    at.x
  );
  return exp(mix(below, above, at.y));
}

// The light that arrives along `view` from one sun at `light`, as a share of that sun.
vec4 skyPhysical(vec3 view, vec3 light) {
  float cosAngle = dot(view, light);
  float gasPhase = 0.0596831 * (1.0 + cosAngle * cosAngle);
  vec4 g2 = skyHazeForward * skyHazeForward;
  vec4 spread = 1.0 + g2 - 2.0 * skyHazeForward * cosAngle;
  vec4 hazePhase = 2.0 * gasPhase * (1.0 - g2) / ((2.0 + g2) * spread * sqrt(spread));

  float whole = skyLengthBelow(EYE_HEIGHT_KM, view.y, ATMOSPHERE_HEIGHT_KM);
  float near = 0.0;
  float nearHeight = EYE_HEIGHT_KM;
  vec4 through = vec4(1.0);
  vec4 sum = vec4(0.0);
  for (float i = 1.0; i <= SKY_VIEW_STEPS; i++) {
    float far = whole * i * i / (SKY_VIEW_STEPS * SKY_VIEW_STEPS);
    float middle = 0.5 * (near + far);
    float height = skyHeightAlong(view.y, middle);
    float farHeight = skyHeightAlong(view.y, far);
    vec2 amounts =
      exp(-height / vec2(RAYLEIGH_SCALE_HEIGHT_KM, MIE_SCALE_HEIGHT_KM)) * (far - near);
    float ozone =
      max(0.0, min(farHeight + 1e-3, OZONE_TOP_KM) - max(nearHeight, OZONE_BASE_KM)) /
      (farHeight + 1e-3 - nearHeight) *
      (far - near);
    vec4 depth = skyGas * amounts.x + skyHazeLoss * amounts.y + skyOzone * ozone;
    vec4 kept = exp(-depth);
    vec4 seen =
      through * mix(vec4(1.0), (1.0 - kept) / max(depth, 1e-3), greaterThan(depth, vec4(1e-3)));
    vec4 gas = seen * skyGas * amounts.x;
    vec4 haze = seen * skyHazeScattering * amounts.y;
    float mu =
      ((PLANET_RADIUS_KM + EYE_HEIGHT_KM) * light.y + middle * cosAngle) /
      (PLANET_RADIUS_KM + height);
    sum +=
      skyTransmittance(height, mu) * (gas * gasPhase + haze * hazePhase) +
      skyBounced(height, mu) * (gas + haze);
    through *= kept;
    near = far;
    nearHeight = farHeight;
  }
  return sum;
}
