// The frame's uniforms. A shader's main calls skyReadFrame(), and hands on what it returns.
//
// An "offset" is a point in sky space, less the eye. Whatever may land in a host's own shader has
// a name that begins with "sky".
#include "./frame-layout.ts"

// The clear sky: see sky-view-lut.glsl.
uniform sampler2D skyViewLut;
// The transmittance of the clouds towards the key, from points on the ground.
uniform sampler2D skyCloudShadowMap;
// The clouds as the drawing camera sees them: their inscatter, and in alpha their transmittance.
uniform sampler2D skyCloudMap;

vec3 skyOffsetFromView(SkyCamera camera, vec3 viewPosition) {
  return camera.skyFromView * viewPosition;
}

// The matrix is a rotation and one scale, so its transpose over that scale squared is its inverse.
vec3 skyViewFromOffset(SkyCamera camera, vec3 offset) {
  mat3 skyFromView = camera.skyFromView;
  return offset * skyFromView / dot(skyFromView[0], skyFromView[0]);
}
