// Sparks, streaks and flakes. They are shaped in pixels, so that none falls between two.
#include "./quad.glsl"
#include "./particle.glsl"
#include "./lighting.glsl"
#include "./glass.glsl"
#include "./smoke-in-front.glsl"
#include "./small-varyings.glsl"

uniform Emitter emitter;
uniform Clock clock;
uniform highp sampler2D birthTable;
uniform highp sampler2D lifeMap;
uniform FireLight fires[FIRE_LIGHTS];
// Only the lens has these.
uniform bool hasSceneDepth;
uniform sampler2D smokeMap;
uniform highp sampler2D smokeDepthMap;

// A Gaussian holds as much as a disc that is four sigmas across.
const float SIGMA_PER_SIZE = 0.25;
const float ROOT_TWO_PI = 2.5066;
// The share of the key that it gives back: evenly, and with its forward scattering.
const vec2 KEY_SHARES = vec2(0.3, 0.12);
const float LOCAL_LIGHT_SHARE = 0.5;
// A flake's outline begins to show at the first of these sigmas, in pixels, and is whole at the
// second.
const vec2 OUTLINE_SIGMAS_PX = vec2(0.8, 2.0);

struct Flake {
  // Its long axis on the screen.
  vec2 axis;
  // It narrows as it turns edge on.
  float width;
  float keyGain;
  float albedoGain;
};

Flake tumbleFlake(Emitter settings, float flightTime, vec4 random) {
  const float SLOWEST_TUMBLE = 0.3;
  const float EDGE_ON_WIDTH = 0.2;
  // One that tumbles more slowly than this is rounder, as snow is.
  const float FLAT_RAD_PER_S = 3.0;
  const float GLINT = 0.5;
  const vec2 ALBEDO_RANGE = vec2(0.7, 1.3);
  float spun = SKY_TWO_PI * random.x + settings.spinRadPerS * (2.0 * random.y - 1.0) * flightTime;
  float tumbled = settings.tumbleRadPerS * mix(SLOWEST_TUMBLE, 1.0, random.z) * flightTime;
  float facing = cos(tumbled + SKY_TWO_PI * random.w);
  float flatness = min(settings.tumbleRadPerS / FLAT_RAD_PER_S, 1.0);
  float width = mix(1.0, mix(EDGE_ON_WIDTH, 1.0, abs(facing)), flatness);
  return Flake(
    vec2(cos(spun), sin(spun)),
    width,
    1.0 + GLINT * facing,
    mix(ALBEDO_RANGE.x, ALBEDO_RANGE.y, random.y)
  );
}

// A particle fades out before it can fill the frame.
float nearFade(float distanceM, float sizeM) {
  const float GONE_M = 0.15;
  const float FADE_M = 0.35;
  const float FADE_SIZES = 6.0;
  return smoothstep(0.0, 1.0, (distanceM - GONE_M) / (FADE_M + FADE_SIZES * sizeM));
}

void main() {
  gl_Position = SKY_OFF_SCREEN;
  SkyFrame frame = skyReadFrame();
  Particle particle;
  if (
    !findParticle(
      emitter,
      clock,
      birthTable,
      lifeMap,
      frame.camera.eye,
      gl_VertexID / QUAD_VERTICES,
      particle
    )
  )
    return;
  if (particle.hasLanded) {
    particle.position.y = 0.5 * particle.size;
    particle.tail.y = particle.position.y;
  }

  vec4 headView = modelViewMatrix * vec4(particle.position, 1.0);
  vec4 tailView = modelViewMatrix * vec4(particle.tail, 1.0);
  float nearestM = -max(headView.z, tailView.z) / unitsPerMetre(modelViewMatrix);
  if (nearestM <= 0.0) return;
  vec4 headClip = projectionMatrix * headView;
  vec4 tailClip = projectionMatrix * tailView;
  vec2 halfViewport = 0.5 * frame.camera.viewportSize;
  vec2 headPx = headClip.xy / headClip.w * halfViewport;
  vec2 tailPx = tailClip.xy / tailClip.w * halfViewport;
  float pixelsPerM = clipPerMetre(projectionMatrix, modelViewMatrix, headClip) * halfViewport.y;
  // Along its trail, and across.
  vec2 sigmaPx = vec2(SIGMA_PER_SIZE * particle.size * pixelsPerM);
  vec2 boundsPx = halfViewport + REACH_SIGMAS * (sigmaPx + SKY_MIN_SIGMA_PX);
  if (any(greaterThan(min(headPx, tailPx), boundsPx))) return;
  if (any(lessThan(max(headPx, tailPx), -boundsPx))) return;

  float trailPx = distance(headPx, tailPx);
  vec2 axis = trailPx > 1e-3 ? (headPx - tailPx) / trailPx : vec2(1.0, 0.0);
  float keyShare = KEY_SHARES.x + KEY_SHARES.y * forwardScattering(frame, particle.position);
  vec4 random = random4(particle.seed, FOR_SPRITE);
  #ifdef TYPE_FLAKE
  Flake flake = tumbleFlake(emitter, particle.flightTime, random);
  axis = flake.axis;
  sigmaPx.y *= flake.width;
  keyShare *= flake.keyGain;
  particle.color *= flake.albedoGain;
  #endif

  // It dims by as much as it is drawn too wide and, unless it is a streak, smeared along its trail.
  vec2 drawnSigmaPx = sqrt(sigmaPx * sigmaPx + SKY_MIN_SIGMA_PX * SKY_MIN_SIGMA_PX);
  #ifdef TYPE_STREAK
  float visibility = sigmaPx.y / drawnSigmaPx.y;
  #else
  float drawnArea = drawnSigmaPx.y * (drawnSigmaPx.x + trailPx / ROOT_TWO_PI);
  float visibility = 2.0 * sigmaPx.x * sigmaPx.y / drawnArea;
  #endif
  visibility *=
    particle.fade * cloudTransmittance(skyCloudMap, headClip) * nearFade(nearestM, particle.size);
  if (hasSceneDepth) {
    vec2 uv = 0.5 + 0.5 * headPx / halfViewport;
    visibility *= throughSmoke(smokeMap, smokeDepthMap, uv, -headView.z);
  }
  #ifdef GROUND_FADE
  visibility *= smoothstep(-particle.size, 0.0, max(particle.position.y, particle.tail.y));
  #endif

  vec3 irradiance = skylightOnThin(frame, skyViewLut, particle.position);
  irradiance += keyShare * keyIrradianceAt(frame, skyCloudShadowMap, particle.position);
  irradiance += LOCAL_LIGHT_SHARE * localLightAt(fires, frame.lights, particle.position).irradiance;
  SkyScattering scattering = scatteringBefore(
    frame,
    skyViewLut,
    particle.position,
    emitter.airShare
  );
  vBody = vec4(
    skyScatter(scattering, particle.color * irradiance / SKY_PI),
    particle.opacity * visibility
  );
  vGlow = particle.glow * scattering.transmittance * visibility;
  float trailSigmas = trailPx / drawnSigmaPx.x;
  vShape = vec4(
    trailSigmas,
    smoothstep(OUTLINE_SIGMAS_PX.x, OUTLINE_SIGMAS_PX.y, sigmaPx.x),
    random.zw
  );

  vec2 corner = quadCorner(gl_VertexID);
  bool isHead = corner.x > 0.0;
  vFromHead = corner * REACH_SIGMAS - vec2(isHead ? 0.0 : trailSigmas, 0.0);
  vec4 end = isHead ? headClip : tailClip;
  vec2 reachPx = corner * REACH_SIGMAS * drawnSigmaPx;
  vec2 cornerPx = reachPx.x * axis + reachPx.y * vec2(-axis.y, axis.x);
  writePosition(end + vec4(cornerPx / halfViewport * end.w, 0.0, 0.0));
  // Its shape is measured in pixels, so it must not be interpolated in perspective.
  gl_Position /= gl_Position.w;
  #ifdef HAS_GLASS
  vGlassProbe = vec4(gl_Position.xyw, isHead ? -headView.z : -tailView.z);
  #endif
}
