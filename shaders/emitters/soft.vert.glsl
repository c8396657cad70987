// Puffs and flames: large soft quads that face the eye and stand upright in the world.
#include "./quad.glsl"
#include "./particle.glsl"
#include "./lighting.glsl"
#include "./glass.glsl"
#include "./puff-lighting.glsl"
#include "./soft-varyings.glsl"

uniform Emitter emitter;
uniform Clock clock;
uniform highp sampler2D birthTable;
uniform highp sampler2D lifeMap;
uniform FireLight fires[FIRE_LIGHTS];

// It fades out as the eye comes between these many radii of it.
const vec2 NEAR_FADE_RADII = vec2(0.3, 1.2);
// It meets a surface, or the ground, over this share of its radius.
const float SOFTNESS = 0.45;
const float MIN_GROUND_FADE_M = 0.3;
// How solid a puff is with no billows, as a share of its opacity.
const float WISPY_SOLIDITY = 0.4;
const vec2 ALBEDO_RANGE = vec2(0.88, 1.12);

// Right, up, and towards the eye.
mat3 billboardAxes(vec3 toEye) {
  vec3 right = normalize(vec3(toEye.z + 1e-6, 0.0, -toEye.x));
  vec3 normal = normalize(toEye);
  return mat3(right, cross(normal, right), normal);
}

// Two layers of detail that climb a flame at different speeds.
vec4 flameDetailUv(Emitter settings, vec2 corner, float flightTime) {
  const vec2 BROAD_SCALE = vec2(0.42, 0.17);
  const float FINE_FREQUENCY = 2.1;
  const vec4 SCROLL = vec4(0.0, -0.26, 0.0, -0.8);
  vec2 uv = corner * BROAD_SCALE * vec2(settings.aspect, 1.0);
  return vec4(uv, FINE_FREQUENCY * uv) + settings.churn * flightTime * SCROLL;
}

// Two layers of detail that slide across each other. `turn` is a cosine and a sine.
vec4 puffDetailUv(Emitter settings, vec2 corner, vec2 turn, float flightTime) {
  // Of the broad layer and the fine one.
  const vec2 WISPY_SCALES = vec2(0.13, 0.22);
  const vec2 BILLOWY_SCALES = vec2(0.16, 0.42);
  const vec4 SCROLL = vec4(0.2, 0.1, -0.25, -0.5);
  vec2 uv = mat2(turn, -turn.y, turn.x) * (corner * vec2(sqrt(settings.aspect), 1.0));
  vec2 scales = mix(WISPY_SCALES, BILLOWY_SCALES, settings.billow);
  return vec4(scales.x * uv, scales.y * uv) + settings.churn * flightTime * SCROLL;
}

// Billows have crisp edges, which soften with age.
float edgeHardness(float billow, float lifeShare) {
  const vec2 EDGE_WIDTHS = vec2(1.3, 0.36);
  const float AGEING = 0.7;
  float crispness = billow * billow * (1.0 - AGEING * lifeShare * lifeShare);
  return 1.0 / mix(EDGE_WIDTHS.x, EDGE_WIDTHS.y, crispness);
}

void main() {
  gl_Position = SKY_OFF_SCREEN;
  SkyFrame frame = skyReadFrame();
  vec3 eye = frame.camera.eye;
  Particle particle;
  if (
    !findParticle(emitter, clock, birthTable, lifeMap, eye, gl_VertexID / QUAD_VERTICES, particle)
  )
    return;
  vec2 radiiM = 0.5 * particle.size * vec2(emitter.aspect, 1.0);
  float meanRadiusM = sqrt(radiiM.x * radiiM.y);
  #ifdef TYPE_FLAME
  particle.position.y += 0.5 * radiiM.y;
  #endif
  vec4 middleView = modelViewMatrix * vec4(particle.position, 1.0);
  float units = unitsPerMetre(modelViewMatrix);
  // Facing the eye, and not the picture plane, it holds still as the camera turns and meets itself
  // across a cube's faces.
  vec3 toEye = eye - particle.position;
  if (isOrthographic)
    toEye = vec3(0.0, 0.0, -middleView.z) * mat3(modelViewMatrix) / (units * units);
  float visibility = smoothstep(NEAR_FADE_RADII.x, NEAR_FADE_RADII.y, length(toEye) / meanRadiusM);
  bool isBehindEye = middleView.z / units > radiiM.x + radiiM.y;
  if (visibility <= 0.0 || isBehindEye) return;
  visibility *= cloudTransmittance(skyCloudMap, projectionMatrix * middleView);

  mat3 axes = billboardAxes(toEye);
  vec2 corner = quadCorner(gl_VertexID);
  vec3 cornerPosition = particle.position + axes * vec3(corner * radiiM, 0.0);
  vec4 cornerView = modelViewMatrix * vec4(cornerPosition, 1.0);
  writePosition(projectionMatrix * cornerView);
  #ifdef HAS_GLASS
  vGlassProbe = vec4(gl_Position.xyw, -cornerView.z);
  #endif

  vec3 aboveGround = vec3(cornerPosition.x, max(cornerPosition.y, 0.0), cornerPosition.z);
  SkyScattering scattering = scatteringBefore(frame, skyViewLut, aboveGround, emitter.airShare);
  float groundFadeM = min(max(eye.y, MIN_GROUND_FADE_M), SOFTNESS * radiiM.y);
  vCorner = vec4(corner, cornerPosition.y, cornerPosition.y / groundFadeM);
  vInscatter = scattering.inscatter;
  vOpacity = vec3(
    particle.opacity * visibility,
    particle.fade,
    1.0 / (SOFTNESS * meanRadiusM * units)
  );
  vDepth = vec2(-cornerView.z, eye.y - cornerPosition.y);
  vGlow = particle.glow * scattering.transmittance * visibility;

  // Each particle shows its own part of the billow map.
  vec4 random = random4(particle.seed, FOR_SPRITE);
  #ifdef TYPE_FLAME
  vDetailUv = random.xyyx + flameDetailUv(emitter, corner, particle.flightTime);
  #else
  float spun =
    SKY_TWO_PI * random.z + emitter.spinRadPerS * (2.0 * random.w - 1.0) * particle.flightTime;
  vec2 turn = vec2(cos(spun), sin(spun));
  float solid = particle.opacity * mix(WISPY_SOLIDITY, 1.0, emitter.billow);
  vDetailUv = random.xyyx + puffDetailUv(emitter, corner, turn, particle.flightTime);
  vPuff = vec4(turn, edgeHardness(emitter.billow, particle.lifeShare), solid);

  // The low bits of a random number serve as another.
  float shade = fract(37.0 * random.x);
  particle.color *= mix(1.0, mix(ALBEDO_RANGE.x, ALBEDO_RANGE.y, shade), solid);
  vec3 toMiddle = scatteringBefore(
    frame,
    skyViewLut,
    particle.position,
    emitter.airShare
  ).transmittance;
  PuffLight light = lightPuff(
    frame,
    skyViewLut,
    skyCloudShadowMap,
    fires,
    particle,
    cornerPosition,
    axes,
    solid,
    mat2x3(scattering.transmittance, toMiddle)
  );
  vFill = light.fill;
  vFillRight = light.fillRight;
  vFillUp = light.fillUp;
  vKey = light.key;
  vToKey = light.toKey;
  #endif
}
