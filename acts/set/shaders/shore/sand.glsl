// The tidal flat: rippled sand, its pools, and the litter and ash on it.

// The length of POOLS in ../../shore.ts.
const int POOL_COUNT = 5;
// The ripples run 20 degrees off the shore.
const mat2 RIPPLES_FROM_WORLD = mat2(vec2(0.94, 0.34), vec2(-0.34, 0.94));

vec3 ripplesAt(sampler2D rippleTile, Site site) {
  const float TILE_M = 6.5;
  vec2 uv = RIPPLES_FROM_WORLD * site.place / TILE_M;
  return reliefAt(rippleTile, uv + 0.012 * site.fine.xy + 0.05 * site.broad.xy);
}

// A pool is its x, z, radius and depth.
float radiiFrom(vec4 pool, vec2 place) {
  return distance(place, pool.xy) / pool.z;
}

// How strong the ripples are, from 0 to 1. They fade up the beach, in the swash and on the dry bar.
float rippleStrength(Site site, float beach, vec4 bar) {
  float patches = 0.25 + 0.75 * smoothstep(-1.2, 0.4, site.broad.y + 0.5 * site.fine.y);
  float clearOfSwash = 1.0 - smoothstep(-7.0, 1.0, site.pastEdgeM);
  float clearOfBar = mix(0.4, 1.0, smoothstep(0.6, 1.5, radiiFrom(bar, site.place)));
  return patches * (1.0 - beach) * clearOfSwash * clearOfBar;
}

// The sand's height over the water table, without its ripples. At about 2 it is fully dry.
float sandLevel(Site site, float beach, vec4 pools[POOL_COUNT]) {
  float banks = 0.62 * site.broad.x + 0.2 * site.fine.x + 0.42;
  float dipToSea = 0.45 * smoothstep(-14.0, 0.0, site.offshoreM);
  float level = banks + 3.0 * beach - dipToSea;
  for (int i = 0; i < POOL_COUNT; i++) {
    float bed = 0.2 * site.fine.x - pools[i].w;
    level = mix(bed, level, smoothstep(0.3, 1.6, radiiFrom(pools[i], site.place)));
  }
  return level;
}

// Grains and shell, which a draft leaves out.
float speckleAt(sampler2D noiseTile, vec2 place) {
  #ifdef DRAFT
  return 0.0;
  #else
  return noiseAt(noiseTile, place * 0.9).w;
  #endif
}

// Needles and wrack lie in drifts along the top of the beach.
float litterAt(Site site) {
  float inlandM = metresInland(site.place) + 4.0 * site.fine.x + 3.0 * site.broad.w;
  return smoothstep(-13.0, -5.0, inlandM);
}

// The litter burns down to coals.
float coalsAt(Site site, float time, float fireStart) {
  float alight = smoothstep(fireStart + 6.0, fireStart + 16.0, time);
  float patches = smoothstep(0.2, 1.8, site.fine.z + 0.6 * site.fine.w);
  return litterAt(site) * alight * patches * (1.0 - site.sea);
}

Ground sandAt(Site site, vec3 ripples, float speckle, vec4 pools[POOL_COUNT], float ash) {
  const vec3 WET_ALBEDO = vec3(0.095, 0.075, 0.056);
  const vec3 DRY_ALBEDO = vec3(0.34, 0.27, 0.19);
  const vec3 LITTER_ALBEDO = vec3(0.035, 0.026, 0.015);
  const float WET_ROUGHNESS = 0.42;
  const float DRY_ROUGHNESS = 0.9;
  const float BLUR_LEVELS = 3.2;

  float beach = smoothstep(-24.0, -4.0, metresInland(site.place) + 2.5 * site.broad.y);
  float rippled = rippleStrength(site, beach, pools[0]);
  float height = sandLevel(site, beach, pools) + 0.24 * rippled * ripples.z;
  // Far off, where ripples are smaller than a pixel, the water in their troughs is a share of it.
  float softness = 0.025 + 0.3 * rippled * smoothstep(0.03, 0.25, site.footprintM);
  float pool = 1.0 - smoothstep(-softness, softness, height);
  float dry = smoothstep(0.25, 1.9, height);

  float litter = litterAt(site);
  float aboveWater = smoothstep(-0.6, 0.9, height + 0.3 * site.fine.w + 0.2 * speckle);
  float ashCover = ash * (1.0 - 0.8 * litter) * aboveWater;
  float mottle = 1.0 + 0.08 * site.fine.y + 0.1 * speckle;
  float poolTransmittance = 0.55 * exp(2.2 * min(height, 0.0));
  vec3 albedo = mix(WET_ALBEDO, DRY_ALBEDO, dry) * mottle;
  albedo = mix(albedo, LITTER_ALBEDO, litter);
  albedo = mix(albedo, ASH_ALBEDO, ashCover);

  vec2 rippleSlope = 0.11 * rippled * ripples.xy * RIPPLES_FROM_WORLD;
  float matte = max(dry, ashCover);

  Ground sand;
  sand.albedo = albedo * mix(1.0, poolTransmittance, pool);
  sand.slope = (1.0 - pool) * (rippleSlope + 0.007 * site.fine.wy + 0.007 * speckle);
  sand.roughness = mix(mix(WET_ROUGHNESS, DRY_ROUGHNESS, matte), STILL_WATER_ROUGHNESS, pool);
  sand.gloss = mix(0.5 * (1.0 - matte) * (1.0 - matte), 1.0, pool);
  sand.blur = BLUR_LEVELS * (1.0 - pool);
  sand.water = max(site.sea, pool);
  sand.coals = 0.0;
  return sand;
}
