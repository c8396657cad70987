// Puffs and flames: large soft quads that face the eye and stand upright in the world.
#include "./quad.glsl"
#include "./particle.glsl"
#include "./lighting.glsl"
#include "./volume-varyings.glsl"

uniform float aspect;
uniform float spin;
uniform float churn;
uniform float billow;

void main() {
  gl_Position = OFF_SCREEN;
  Particle particle;
  if (!findParticle(gl_VertexID / 6, particle)) return;
  vec2 radii = 0.5 * particle.size * vec2(aspect, 1.0);
  #ifdef LOOK_FLAME
  particle.place.y += 0.5 * radii.y;
  #endif
  vec4 view = modelViewMatrix * vec4(particle.place, 1.0);
  float units = length(modelViewMatrix[1].xyz);
  float thickness = sqrt(radii.x * radii.y);
  // Facing the eye, and not the picture plane, it holds still as the camera turns and meets itself
  // across a cube's faces.
  vec3 toEye = isOrthographic
    ? vec3(0.0, 0.0, -view.z) * mat3(modelViewMatrix) / (units * units)
    : skyEye - particle.place;
  float shown = smoothstep(0.3, 1.2, length(toEye) / thickness);
  if (shown <= 0.0 || metresAhead(view.xyz) < -radii.x - radii.y) return;

  // The quad's axes in sky space: right, up, and towards the eye.
  vec3 right = normalize(vec3(toEye.z + 1e-6, 0.0, -toEye.x));
  mat3 axes = mat3(right, cross(normalize(toEye), right), normalize(toEye));
  vec2 corner = quadCorner();
  vec3 place = particle.place + axes * vec3(corner * radii, 0.0);
  vec4 cornerView = modelViewMatrix * vec4(place, 1.0);
  placeVertex(projectionMatrix * cornerView);

  vec4 dice = diceOf(particle.bits, 4u);
  float churned = churn * particle.flown;
  SkyAir air = airBefore(vec3(place.x, max(place.y, 0.0), place.z));
  shown *= throughClouds(projectionMatrix * view);
  vAt = vec4(corner, place.y, place.y / min(max(skyEye.y, 0.3), 0.45 * radii.y));
  vHaze = air.added;
  vState = vec3(particle.opacity * shown, particle.presence, 1.0 / (0.45 * thickness * units));
  vDepth = vec2(-cornerView.z, skyEye.y - place.y);
  vGlow = particle.glow * air.kept * shown;

  #ifdef LOOK_FLAME
  vec2 at = corner * vec2(0.42 * aspect, 0.17);
  vTile = dice.xyyx + vec4(at, 2.1 * at) - churned * vec4(0.0, 0.26, 0.0, 0.8);
  #else
  // Two layers of detail slide across each other.
  float turned = TURN * dice.z + spin * (2.0 * dice.w - 1.0) * particle.flown;
  vec2 at =
    mat2(cos(turned), sin(turned), -sin(turned), cos(turned)) * (corner * vec2(sqrt(aspect), 1.0));
  vTile =
    dice.xyyx +
    vec4((0.13 + 0.03 * billow) * at, (0.22 + 0.2 * billow) * at) +
    churned * vec4(0.2, 0.1, -0.25, -0.5);

  // Its own cloud shades it, the more so the thicker that is.
  float thick = particle.opacity * (0.4 + 0.6 * billow);
  vDetail = vec4(
    cos(turned),
    sin(turned),
    1.0 / mix(1.3, 0.36, billow * billow * (1.0 - 0.7 * particle.spent * particle.spent)),
    thick
  );
  vec3 albedo =
    particle.color * RECIPROCAL_PI * mix(1.0, 0.88 + 0.24 * fract(37.0 * dice.x), thick);
  float open = mix(1.0, max(0.7 + 0.48 * particle.side.y, 0.2), thick);
  float sunlit = mix(1.0, smoothstep(-1.0, 0.7, dot(particle.side, skyKeyDirection)), 0.75 * thick);
  Glare glare = glareAt(place);
  Glare middle = glareAt(particle.place);
  vec3 glareFrom = middle.direction * axes;
  vec3 skyward = vec3(0.0, 1.0, 0.0) * axes;
  vec3 skylight =
    open *
    mix(
      skylightThrough(particle.place),
      mix(skyAmbientBelow, 1.25 * skyAmbient, 0.55 + 0.2 * skyward.z),
      thick
    );
  // With no key, the slope of the skylight is all that shows its form, so it is steepened and set a
  // little to one side.
  vec3 overhead = 0.95 * open * max(skyAmbient - skyAmbientBelow, 0.4 * skyAmbient);
  skyward += 0.4 * vec3(0.8, 0.0, 0.6) * axes;
  vec3 seen = albedo * airBefore(particle.place).kept;
  vFill = albedo * air.kept * (skylight + glare.light * (0.4 + 0.15 * glareFrom.z));
  vFillRight = seen * (overhead * skyward.x + 0.4 * middle.light * glareFrom.x);
  vFillUp = seen * (overhead * skyward.y + 0.4 * middle.light * glareFrom.y);
  vKey = albedo * air.kept * sunlit * keyLightAt(particle.place);
  vKeyFrom = vec4(
    skyKeyDirection * axes,
    0.25 *
      forwardScatter(particle.place) *
      mix(1.0, 0.1 + 0.5 * particle.exposed, smoothstep(0.2, 0.7, thick))
  );
  #endif
}
