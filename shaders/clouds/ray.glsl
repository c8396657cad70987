// A line of sight over a round planet. The ground curves away, so a layer comes down to the
// horizon.
#include "../lib/aerial-perspective.glsl"

// A layer is its inscatter, and in alpha its transmittance.
const vec4 NO_CLOUD = vec4(0.0, 0.0, 0.0, 1.0);

struct Ray {
  vec3 origin;
  vec3 direction;
  // The clear sky behind the clouds.
  vec3 skyRadiance;
};

// Its y is the height above the ground there.
vec3 pointOnRay(Ray ray, float distanceM) {
  float dropM = distanceM * distanceM / (2.0 * PLANET_RADIUS_M);
  return ray.origin + ray.direction * distanceM + vec3(0.0, dropM, 0.0);
}

// The near and far distances at which a ray is at a height. If it never is, both are where it
// comes closest.
vec2 distancesToHeight(Ray ray, float heightM) {
  float rise = ray.direction.y;
  float gap = 2.0 * (heightM - ray.origin.y) / PLANET_RADIUS_M;
  float root = sqrt(max(0.0, rise * rise + gap));
  // For a rising ray, the quotient avoids subtracting two numbers that are nearly the same.
  float far = rise > 0.0 ? gap / (rise + root) : root - rise;
  return PLANET_RADIUS_M * vec2(-rise - root, far);
}

// A layer of `opacity` and `inscatter` at `distanceM`, faded into the sky by the atmosphere.
vec4 layerAtDistance(
  SkyAtmosphere atmosphere,
  Ray ray,
  vec3 inscatter,
  float opacity,
  float distanceM
) {
  // Clouds take less of the haze than is true, which keeps their form readable.
  const float HAZE_SHARE = 0.7;
  // An authored sky has no atmosphere, and its clouds must still recede.
  const float FADE_M = 70e3;
  float climbM = ray.direction.y * distanceM;
  vec3 transmittance = skyAtmosphereTransmittance(
    atmosphere,
    ray.origin.y,
    climbM,
    HAZE_SHARE * distanceM
  );
  transmittance *= exp(-distanceM / FADE_M);
  return vec4(mix(ray.skyRadiance * opacity, inscatter, transmittance), 1.0 - opacity);
}
