// For things that are infinitely far away. They are drawn before the world with no depth, on the
// screen and into a panorama by the same code.
#include "./constants.glsl"
#include "./frame.glsl"

vec3 skyDirectionFromClip(SkyCamera camera, vec2 clip) {
  if (camera.mode == SKY_MODE_CAMERA) {
    vec2 tangents = (clip - camera.projectionShift) / camera.projectionScale;
    return normalize(skyOffsetFromView(camera, vec3(tangents, -1.0)));
  }
  // three's equirectangular layout.
  float longitude = clip.x * SKY_PI;
  float latitude = clip.y * SKY_HALF_PI;
  return vec3(cos(longitude) * cos(latitude), sin(latitude), sin(longitude) * cos(latitude));
}

// Where a direction, or an offset of any length, falls on the screen. No far plane clips it.
vec4 skyClipFromDirection(SkyCamera camera, vec3 direction) {
  vec3 view = skyViewFromOffset(camera, direction);
  vec2 onScreen = view.xy * camera.projectionScale - camera.projectionShift * view.z;
  return vec4(onScreen, -0.5 * view.z, -view.z);
}
