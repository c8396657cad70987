// The share of a small particle that shows through the puffs and flames which the lens has drawn.
// They are taken to lie evenly round their mean depth, so that it dims smoothly as it goes in.
float throughSmoke(sampler2D particleMap, highp sampler2D meanDepthMap, vec2 uv, float depth) {
  // Half their thickness, in doublings of depth.
  const float HALF_THICKNESS = 0.25;
  const float LEAST_TRANSMITTANCE = 1e-3;
  float transmittance = max(1.0 - textureLod(particleMap, uv, 0.0).a, LEAST_TRANSMITTANCE);
  vec2 weightedLogDepth = textureLod(meanDepthMap, uv, 0.0).rg;
  float behind = log2(depth) - weightedLogDepth.x / max(weightedLogDepth.y, 1e-6);
  return mix(1.0, transmittance, smoothstep(-HALF_THICKNESS, HALF_THICKNESS, behind));
}
