#include "./soft-fragment.glsl"

// The width of its edge, in heat: at the foot, and at the tip.
const vec2 EDGE_WIDTHS = vec2(0.35, 0.08);
// It falls to 0 at the quad's edge at least this steeply.
const float RIM_STEEPNESS = 5.0;
// It shrinks as it fades, so its opacity need fall only at the very end.
const float FADE_GAIN = 2.5;
// At its edge, with its heat, and at the most.
const vec3 TEMPERATURE = vec3(0.35, 1.1, 1.6);
const float MIN_SOOT = 0.2;
const float BRIGHTNESS = 0.6;

// Above 0 within the flame: a drop that the noise bends and tears into tongues, the more so
// towards its tip.
float flameHeat(sampler2D map, vec4 uv, vec2 corner, float fade) {
  const vec2 WARPS = vec2(0.14, 0.2);
  const vec2 FIBRE_SCALE = vec2(1.1, 2.3);
  // By the broad noise and the fine.
  const vec2 SWAY = vec2(1.3, 0.5);
  // Each of these three is at the foot, and at the tip.
  const vec2 NARROWING = vec2(1.0, 4.0);
  const vec2 CORE_HEAT = vec2(0.95, 0.45);
  const vec2 TEARING = vec2(0.7, 1.4);
  // Fine wisps, fine billows, broad billows, and the gaps between fibres.
  const vec4 NOISE_WEIGHTS = vec4(0.8, 0.4, 0.5, -1.1);
  const float NOISE_BIAS = 0.15;
  // How much of the noise reaches the drop's outline.
  const float NOISE_AT_OUTLINE = 0.6;
  const float EROSION = 0.18;
  const float FADED_EROSION = 0.6;

  vec4 broad = texture(map, uv.xy) - 0.5;
  vec4 fine = texture(map, uv.zw + WARPS.x * broad.ar) - 0.5;
  float fibres = texture(map, uv.wz * FIBRE_SCALE + WARPS.y * fine.ra).a - 0.5;
  float up = 0.5 + 0.5 * corner.y;
  float across = corner.x + up * dot(SWAY, vec2(broad.a, fine.a));
  float inside = 1.0 - corner.y * corner.y - across * across * mix(NARROWING.x, NARROWING.y, up);
  float noise = dot(NOISE_WEIGHTS, vec4(fine.a, fine.r, broad.r, abs(fibres))) + NOISE_BIAS;
  float tongues = mix(TEARING.x, TEARING.y, up) * noise * min(2.0 * inside + NOISE_AT_OUTLINE, 1.0);
  return inside * mix(CORE_HEAT.x, CORE_HEAT.y, up) +
  tongues -
  EROSION -
  FADED_EROSION * (1.0 - fade);
}

void main() {
  float opacity = vOpacity.x;
  float fade = vOpacity.y;
  float heat = flameHeat(billowMap, vDetailUv, vCorner.xy, fade);
  float edgeWidth = mix(EDGE_WIDTHS.x, EDGE_WIDTHS.y, 0.5 + 0.5 * vCorner.y);
  vec2 rim = min(RIM_STEEPNESS * (1.0 - abs(vCorner.xy)), 1.0);
  float coverage = smoothstep(0.0, edgeWidth, heat) * rim.x * rim.y * min(FADE_GAIN * fade, 1.0);
  coverage *= softFade(
    depthBounds,
    hasSceneDepth,
    ivec2(gl_FragCoord.xy),
    vCorner,
    vOpacity,
    vDepth
  );

  // Cooler gas is dimmer and redder.
  float temperature = clamp(TEMPERATURE.x + TEMPERATURE.y * heat, 0.0, TEMPERATURE.z);
  float emission = temperature * temperature;
  vec3 tint = vec3(1.0, temperature, temperature * emission);
  float alpha = coverage * opacity * min(emission + MIN_SOOT, 1.0);
  writeDepth(vDepth.x, coverage);
  writeParticle(vInscatter, alpha, vGlow * coverage * BRIGHTNESS * emission * tint);
}
