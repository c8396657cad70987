// The fog that the timeline asks for in front of each surface: its colour, and in alpha its
// opacity.
#include "../lib/aerial-perspective.glsl"
#include "../lib/backdrop.glsl"
#include "../lib/depth.glsl"

uniform sampler2D depthMap;
uniform vec3 depthRange;
varying vec2 vClip;

void main() {
  SkyFrame frame = skyReadFrame();
  float depth = skyViewDepth(texelFetch(depthMap, ivec2(gl_FragCoord.xy), 0).r, depthRange);
  vec3 direction = skyDirectionFromClip(frame.camera, vClip);
  float distanceM = depth / abs(skyViewFromOffset(frame.camera, direction).z);
  float fogM = min(distanceM, frame.air.skyDistanceM);
  float opacity = 1.0 - skyFogTransmittance(frame.air, frame.camera.eye.y, direction, fogM);
  vec3 horizon = skyHorizonRadiance(skyViewLut, direction);
  vec3 color = skyFogColor(frame.air, frame.lights.keyDirection, direction, horizon);
  gl_FragColor = vec4(color, depth < SKY_NO_DEPTH ? opacity : 0.0);
}
