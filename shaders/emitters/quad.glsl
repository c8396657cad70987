// What the vertex shaders of particles and bolts share.
#include <common>
#include <logdepthbuf_pars_vertex>

const vec4 OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);

// The corner of its quad that this vertex is, from -1 to 1 each way.
vec2 quadCorner() {
  return vec2((ivec2(0x16, 0x34) >> gl_VertexID % 6) & 1) * 2.0 - 1.0;
}

// Sets the vertex at a clip position. Beyond the far plane it is drawn on that plane, as the sky
// is.
void placeVertex(vec4 clip) {
  gl_Position = clip;
  #include <logdepthbuf_vertex>
  #ifdef USE_REVERSED_DEPTH_BUFFER
  gl_Position.z = max(clip.z, 1e-12 * clip.w);
  #else
  gl_Position.z = min(clip.z, 0.9999995 * clip.w);
  #endif
}

// The share of the screen's half height that a metre covers at a clip position.
float clipsAMetre(vec4 clip) {
  return abs(projectionMatrix[1][1]) * length(modelViewMatrix[1].xyz) / clip.w;
}

// Metres along the view to a point in view space.
float metresAhead(vec3 view) {
  return -view.z / length(modelViewMatrix[1].xyz);
}
