// What the vertex shaders of particles and bolts share. They have no attributes: each six vertices
// are a quad.
#include <common>
#include <logdepthbuf_pars_vertex>
#include "../lib/constants.glsl"

const int QUAD_VERTICES = 6;

// From -1 to 1 each way.
vec2 quadCorner(int vertex) {
  // Bit n says whether vertex n is on the right, and whether it is at the top.
  const ivec2 CORNER_BITS = ivec2(0x16, 0x34);
  return vec2((CORNER_BITS >> vertex % QUAD_VERTICES) & 1) * 2.0 - 1.0;
}

// Sets gl_Position. What lies beyond the far plane is drawn on that plane, as the sky is.
void writePosition(vec4 clip) {
  gl_Position = clip;
  #include <logdepthbuf_vertex>
  #ifdef USE_REVERSED_DEPTH_BUFFER
  gl_Position.z = max(clip.z, 1e-12 * clip.w);
  #else
  gl_Position.z = min(clip.z, 0.9999995 * clip.w);
  #endif
}

// The scene's units in a metre.
float unitsPerMetre(mat4 viewFromSky) {
  return length(viewFromSky[1].xyz);
}

// The share of the screen's half height that a metre covers at a clip position.
float clipPerMetre(mat4 clipFromView, mat4 viewFromSky, vec4 clip) {
  return abs(clipFromView[1][1]) * unitsPerMetre(viewFromSky) / clip.w;
}
