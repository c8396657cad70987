#include "./soft-fragment.glsl"

uniform float billow;

// How far the fine layer is bent by the broad one: for wisps, and for billows.
const vec2 WARP = vec2(0.3, 0.02);
// The density falls to 0 at the quad's edge at least this steeply.
const float RIM_STEEPNESS = 6.0;
// Creases are darker than crowns: with their depth, at the most, and the most that a crown gains.
const vec3 CREASE_SHADING = vec3(1.3, -0.6, 0.4);
// The share of the fill's slope that a thin puff shows, and the darkest that the slope makes it.
const float THIN_RELIEF = 0.3;
const float MIN_FILL = 0.3;
// A puff that only glows still counts for the mean depth.
const float MIN_DEPTH_WEIGHT = 0.05;
// A glow shows in the creases: on average, and with their depth.
const vec2 GLOW_SHARE = vec2(0.5, 2.0);

// About 0: the height of its detail. Wisps are the ridges of the smooth noise, which curl as the
// layers slide.
float detailHeight(vec4 broad, vec4 fine, float billowiness) {
  const float BROAD_WISPS = 0.45;
  const float RIDGE_HEIGHT = 0.17;
  const float RIDGE_SLOPE = 1.1;
  const float RIDGE_WIDTH = 0.03;
  const float FINE_BILLOWS = 0.4;
  float wisps = BROAD_WISPS * broad.a + RIDGE_HEIGHT - RIDGE_SLOPE * max(abs(fine.a), RIDGE_WIDTH);
  return mix(wisps, broad.r + FINE_BILLOWS * fine.r, billowiness);
}

// Above 0 within the puff. It comes and goes from its thick parts, as smoke does.
float puffThickness(float inside, float detail, float fade) {
  const vec2 DETAIL_GAIN = vec2(1.5, 0.55);
  const float EROSION = 0.3;
  const float FADED_EROSION = 0.25;
  return inside * (1.0 + DETAIL_GAIN.x * detail) +
  DETAIL_GAIN.y * detail -
  EROSION -
  FADED_EROSION * (1.0 - fade);
}

// That of a ball, tilted by the billows. `turn` is the cosine and sine of the detail's turn.
vec3 puffNormal(vec2 corner, float inside, vec4 broad, vec4 fine, vec2 turn, float billowiness) {
  const float ROUNDNESS = 0.4;
  const vec2 RELIEF = vec2(0.4, 2.4);
  const float FINE_SLOPES = 0.45;
  const vec2 FACING = vec2(0.3, 0.8);
  vec2 slopes = (broad.gb + FINE_SLOPES * fine.gb) * mat2(turn, -turn.y, turn.x);
  vec2 tilt = ROUNDNESS * corner + mix(RELIEF.x, RELIEF.y, billowiness) * slopes;
  return normalize(vec3(tilt, mix(FACING.x, FACING.y, inside)));
}

// The share of the key that it gives back: wrapped round a solid puff, and even in a thin one.
float keyReflected(vec3 normal, vec3 toKey, float openness, float solid) {
  const float THIN = 0.4;
  const vec2 DARK_TO_LIT = vec2(0.1, 0.9);
  const vec2 WRAP = vec2(-0.6, 1.1);
  float lit = smoothstep(WRAP.x, WRAP.y, dot(normal, toKey));
  return mix(THIN, mix(DARK_TO_LIT.x, DARK_TO_LIT.y, lit) * openness, solid);
}

// Light from behind comes through its top and its thin edges.
float keyTransmitted(vec3 normal, float thickness, float solid) {
  const vec3 BLOCKING = vec3(0.55, -0.35, 0.25);
  return 1.0 - solid * clamp(dot(BLOCKING, vec3(1.0, normal.y, thickness)), 0.0, 1.0);
}

void main() {
  float opacity = vOpacity.x;
  float fade = vOpacity.y;
  float hardness = vPuff.z;
  float solid = vPuff.w;

  float inside = 1.0 - dot(vCorner.xy, vCorner.xy);
  vec4 broad = texture(billowMap, vDetailUv.xy) - 0.5;
  vec4 fine = texture(billowMap, vDetailUv.zw + mix(WARP.x, WARP.y, billow) * broad.ar) - 0.5;
  float detail = detailHeight(broad, fine, billow);
  float thickness = puffThickness(inside, detail, fade);
  if (min(thickness, inside) <= 0.0) discard;
  float density = smoothstep(0.0, 1.0, thickness * hardness) * min(RIM_STEEPNESS * inside, 1.0);
  float coverage =
    density *
    fade *
    softFade(depthBounds, hasSceneDepth, ivec2(gl_FragCoord.xy), vCorner, vOpacity, vDepth);

  vec3 normal = puffNormal(vCorner.xy, inside, broad, fine, vPuff.xy, billow);
  float openness =
    1.0 + solid * clamp(CREASE_SHADING.x * detail, CREASE_SHADING.y, CREASE_SHADING.z);
  float keyShare =
    keyReflected(normal, vToKey.xyz, openness, solid) +
    vToKey.w * keyTransmitted(normal, thickness, solid);
  vec3 fillSlope = mix(THIN_RELIEF, 1.0, solid) * (vFillRight * normal.x + vFillUp * normal.y);
  vec3 fill = max(vFill + fillSlope, MIN_FILL * vFill);
  vec3 glow = vGlow * coverage * max(GLOW_SHARE.x - GLOW_SHARE.y * detail, 0.0);
  writeDepth(vDepth.x, coverage * max(opacity, MIN_DEPTH_WEIGHT));
  writeParticle(fill * openness + vKey * keyShare + vInscatter, coverage * opacity, glow);
}
