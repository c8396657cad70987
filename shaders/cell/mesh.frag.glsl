// Follows a material's own fragment shader. That leaves its unlit, linear colour in gl_FragColor,
// and sets skyHostNormal and skyHostEmission if it has them.
#include "./occlusion.glsl"

uniform vec3 skyCellTint;
uniform float skyCellOpacity;
uniform float skyCellLuminosity;
varying vec3 vSkyCellOffset;
varying vec3 vSkyCellClipXyw;

// The radiance of a white, matt surface under the key and the sky. One with no normal takes the
// mean over all of them.
vec3 skyCellDiffuse(SkyFrame frame, vec3 viewNormal) {
  SkyLights lights = frame.lights;
  if (viewNormal == vec3(0.0)) return (lights.ambientAbove + 0.25 * lights.keyIrradiance) / SKY_PI;
  vec3 normal = normalize(skyOffsetFromView(frame.camera, viewNormal));
  vec3 ambient = mix(lights.ambientBelow, lights.ambientAbove, 0.5 + 0.5 * normal.y);
  return (ambient + lights.keyIrradiance * max(dot(normal, lights.keyDirection), 0.0)) / SKY_PI;
}

// The cell has the whole depth buffer to itself, and clears it before the world is drawn.
float skyCellDepth(float distanceM) {
  const float SKY_LOG2_FARTHEST_M = 40.0;
  float depth = log2(1.0 + distanceM) / SKY_LOG2_FARTHEST_M;
  #ifdef USE_REVERSED_DEPTH_BUFFER
  return 1.0 - depth;
  #else
  return depth;
  #endif
}

void main() {
  skyHostMain();
  SkyFrame frame = skyReadFrame();
  float distanceM = length(vSkyCellOffset);
  vec3 direction = vSkyCellOffset / distanceM;
  vec3 lighting =
    skyCellLuminosity + max(1.0 - skyCellLuminosity, 0.0) * skyCellDiffuse(frame, skyHostNormal);
  vec3 radiance = skyCellLimit(
    skyCellObject,
    gl_FragColor.rgb * skyCellTint * lighting + skyHostEmission
  );

  vec4 clouds = skyCellClouds(skyCloudMap, vSkyCellClipXyw.xy / vSkyCellClipXyw.z, skyCellIsInCube);
  float fogM = skyCellFogM(skyCellObject, frame.air, distanceM);
  SkyScattering occlusion = skyOcclusion(frame, skyViewLut, clouds, direction, fogM);
  radiance *= occlusion.transmittance;
  #ifndef SKY_CELL_IS_ADDITIVE
  radiance += occlusion.inscatter;
  #endif

  float alpha =
    skyCellOpacity * skyCellAboveHorizon(skyCellObject, frame.camera.pixelAngle, direction);
  #ifndef SKY_CELL_IS_OPAQUE
  alpha *= gl_FragColor.a;
  #endif
  if (alpha <= 0.0) discard;
  gl_FragColor = vec4(radiance, alpha);
  gl_FragDepth = skyCellDepth(distanceM);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
