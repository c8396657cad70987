// What the fragment shaders of puffs and flames share.
#include "../lib/constants.glsl"
#include "./output.glsl"
#include "./soft-varyings.glsl"

// Red is the height of billows, green and blue are which way they face, and alpha is wisps.
uniform sampler2D billowMap;
// Only the lens has the scene's depth. The second number is the farthest under each texel.
uniform highp sampler2D depthBounds;

// Blended as the colour is, this gives the mean logarithm of the particles' depth. Only the lens's
// target has a place for it.
layout(location = 1) out highp vec4 meanDepth;

void writeDepth(float depth, float weight) {
  meanDepth = vec4(log2(depth), 1.0, 0.0, 1.0) * weight;
}

// A far wall of dust would stand on a line. Its low haze lies on the ground before it, thicker the
// nearer the wall. `gap` runs from the particle to the ground, and so is below 0.
float groundHaze(float gap, float depth, float height) {
  const float OPACITY = 0.5;
  const vec2 ONSET = vec2(0.04, 0.3);
  const float TOP = 12.0;
  float wayToWall = clamp(1.0 + gap / depth, 0.0, 1.0);
  float thickness = wayToWall * sqrt(wayToWall) * smoothstep(ONSET.x, ONSET.y, wayToWall);
  return OPACITY * thickness * (1.0 - smoothstep(0.0, TOP, height));
}

// The share of a soft particle that is in front of the scene, or of the ground plane where the
// scene's depth is not known. The last three arguments are its varyings of those names.
float softFade(
  highp sampler2D bounds,
  bool hasBounds,
  ivec2 pixel,
  vec4 corner,
  vec3 opacity,
  vec2 depth
) {
  float gap = SKY_NO_DEPTH;
  if (hasBounds) gap = texelFetch(bounds, pixel, 0).y - depth.x;
  #ifdef GROUND_PASS
  return smoothstep(0.0, 1.0, gap * opacity.z);
  #else
  if (!hasBounds) gap = depth.x * corner.z / max(depth.y, 1e-9);
  // Seen at a grazing angle, depth alone would fade it within a few pixels.
  float fade = smoothstep(0.0, 1.0, gap * opacity.z) * smoothstep(0.0, 1.0, corner.w);
  #ifdef SHAPE_FRONT
  if (hasBounds) fade = max(fade, groundHaze(gap, depth.x, corner.w));
  #endif
  return fade;
  #endif
}
