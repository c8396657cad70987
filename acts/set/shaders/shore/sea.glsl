// The water's small waves, and the sea with its foam.

// The slope of the smallest waves, which pools have too.
vec2 chopAt(sampler2D waveTile, vec2 place, float time) {
  const float TILE_M = 11.0;
  const vec2 TILES_PER_S = vec2(0.011, 0.043);
  return reliefAt(waveTile, place / TILE_M + TILES_PER_S * time).xy;
}

// How much of the chop the wind raises on still water.
float breezeAt(Site site, float time, float blastTime, float ash) {
  const float CALM = 0.0016;
  float gusts = 0.002 * smoothstep(0.3, 1.5, site.broad.y);
  float blast = 0.03 * exp(-0.45 * abs(time - blastTime - 0.6));
  float fallingAsh = 0.004 * ash;
  return CALM + gusts + blast + fallingAsh;
}

// The slope of the open sea's longer waves.
vec2 rollersAt(sampler2D waveTile, vec2 place, float time) {
  const vec2 TILE_M = vec2(61.0, 47.0);
  const vec2 TILES_PER_S = vec2(-0.004, 0.017);
  vec2 slope = reliefAt(waveTile, place / TILE_M + TILES_PER_S * time).xy;
  #ifndef DRAFT
  const vec2 LONG_TILE_M = vec2(410.0, 330.0);
  const vec2 LONG_TILES_PER_S = vec2(0.0, 0.006);
  slope += 0.8 * reliefAt(waveTile, place / LONG_TILE_M + LONG_TILES_PER_S * time).xy;
  #endif
  return slope;
}

// Foam is left behind each breaking crest, and lines the edge of the swash.
float foamAt(sampler2D noiseTile, Site site, vec2 chop, float time, float ash) {
  float phase = swellPhase(site.place, site.offshoreM, time);
  float behindCrest = fract(phase + 0.06 + 0.02 * site.fine.x);
  float surfZone = 1.0 - smoothstep(9.0, 24.0, site.offshoreM + 5.0 * site.broad.x);
  float breaking = surfZone * smoothstep(0.0, 0.05, behindCrest) * exp(-3.4 * behindCrest);
  float atEdge = 1.1 * exp(-1.6 * max(site.pastEdgeM, 0.0));
  float inShallows = 0.3 * (1.0 - smoothstep(2.0, 12.0, site.pastEdgeM));
  float amount = max(1.25 * breaking, max(atEdge, inShallows));

  // The pattern rides in and out with the swash.
  vec2 carried = vec2(site.place.x, site.pastEdgeM + 0.4 * site.swashM);
  vec4 pattern = noiseAt(noiseTile, carried * vec2(0.15, 0.13) + 0.008 * chop);
  float level = 0.75 * pattern.z + 0.45 * pattern.w + 4.2 * amount - 2.6;
  return smoothstep(-0.5, 1.5 + site.footprintM, level) * (1.0 - 0.75 * ash);
}

// How rough the sea is, from 0 at its edge to 1 in deep water. Water thick with ash lies flat.
float seaStateAt(Site site, float ash) {
  return smoothstep(-1.0, 14.0, site.pastEdgeM) * (1.0 - ash);
}

vec2 seaSlopeAt(sampler2D waveTile, Site site, vec2 chop, float seaState, float time, float ash) {
  vec2 chopSlope = (0.008 + 0.05 * seaState) * chop;
  vec2 rollerSlope = (0.008 + 0.045 * seaState) * rollersAt(waveTile, site.place, time);
  vec2 swellSlope = vec2(0.0, swellAt(site.place, site.offshoreM, time, ash).y);
  return chopSlope + rollerSlope + swellSlope;
}

// Lays the sea over its share of the pixel.
void flood(inout Ground ground, Site site, vec2 slope, float foam, float seaState, float ash) {
  const vec3 SHALLOW_ALBEDO = vec3(0.045, 0.042, 0.034);
  const vec3 DEEP_ALBEDO = vec3(0.004, 0.014, 0.02);
  const vec3 FOAM_ALBEDO = vec3(0.8);
  const float FOAM_ROUGHNESS = 0.8;
  float depth = smoothstep(0.0, 5.0, site.pastEdgeM);
  vec3 waterAlbedo = mix(SHALLOW_ALBEDO, DEEP_ALBEDO, depth) * (1.0 - 0.85 * ash);
  vec3 albedo = mix(waterAlbedo, mix(FOAM_ALBEDO, ASH_ALBEDO, ash), foam);
  // Waves that are smaller than a pixel show as roughness and blur.
  float waterRoughness = 0.16 + 0.14 * smoothstep(0.1, 4.0, site.footprintM);
  float blur = seaState * (0.6 + 1.6 * smoothstep(0.2, 5.0, site.footprintM));

  ground.albedo = mix(ground.albedo, albedo, site.sea);
  ground.slope = mix(ground.slope, slope, site.sea);
  ground.roughness = mix(ground.roughness, mix(waterRoughness, FOAM_ROUGHNESS, foam), site.sea);
  ground.gloss = mix(ground.gloss, 1.0 - foam, site.sea);
  ground.blur = mix(ground.blur, blur, site.sea);
}

// Of far waves the eye sees only the sides that face it, so their mean slope is not 0.
vec2 slopeFacingEye(vec3 point, vec3 eye, float waves) {
  const float MEAN_SLOPE = 0.085;
  float distanceM = distance(point, eye);
  float far = smoothstep(5.0, 90.0, distanceM);
  return waves * (point.xz - eye.xz) / distanceM * MEAN_SLOPE * far;
}
