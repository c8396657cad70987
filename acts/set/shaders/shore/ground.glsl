// What the sand, the sea and the reflections share about one pixel of the shore.

// Where the pixel is.
struct Site {
  // The world's x and z.
  vec2 place;
  // The width of the pixel on the ground.
  float footprintM;
  // The four noises, in tiles of about 100 m and of about 15 m.
  vec4 broad;
  vec4 fine;
  // Metres out from the still waterline, and from the water's edge of this moment.
  float offshoreM;
  float pastEdgeM;
  // How far the last wave has run up the sand, which is the difference of those two.
  float swashM;
  // The share of the pixel that is sea.
  float sea;
};

// What the pixel is made of.
struct Ground {
  vec3 albedo;
  float roughness;
  // The rise along x and z.
  vec2 slope;
  // The share of the pixel that is sea or pool.
  float water;
  // How much it mirrors, from 0 to 1, and the mip level at which the mirror is read.
  float gloss;
  float blur;
  // How much of it is glowing coals, from 0 to 1.
  float coals;
};

const float STILL_WATER_ROUGHNESS = 0.07;
const Ground STILL_WATER = Ground(vec3(0.0), STILL_WATER_ROUGHNESS, vec2(0.0), 1.0, 1.0, 0.0, 0.0);

Site siteAt(sampler2D noiseTile, vec2 place, float time, float tide) {
  Site site;
  site.place = place;
  site.footprintM = length(fwidth(place));
  site.broad = noiseAt(noiseTile, place * vec2(0.0057, 0.0125));
  site.fine = noiseAt(noiseTile, place * vec2(0.05, 0.083));
  site.offshoreM = metresOffshore(place, tide);

  // The thin sheet of each wave runs up the sand and drains back.
  const float SWASH_M = 1.5;
  const float SWASH_LAG_RAD = 1.2;
  float runUpM = SWASH_M * sin(PI2 * swellPhase(place, 0.0, time) - SWASH_LAG_RAD);
  site.swashM = runUpM + 0.8 * site.broad.y + 0.22 * site.fine.x;
  site.pastEdgeM = site.offshoreM + site.swashM;
  float softnessM = 0.04 + 0.5 * site.footprintM;
  site.sea = smoothstep(-softnessM, softnessM, site.pastEdgeM);
  return site;
}

// The slopes along u and v, and the height, each with a standard deviation of about 1.
// Two sharper taps down the pixel keep detail at a grazing angle. Drivers differ in their own
// anisotropic filters, and llvmpipe's can take minutes.
vec3 reliefAt(sampler2D tile, vec2 uv) {
  float level = mipLevelOf(uv * vec2(textureSize(tile, 0)));
  #ifdef DRAFT
  const float SHARPENING_LEVELS = 0.5;
  vec3 texel = textureLod(tile, uv, level - SHARPENING_LEVELS).rgb;
  return 2.0 * TILE_DEVIATIONS * texel - TILE_DEVIATIONS;
  #else
  const float SHARPENING_LEVELS = 1.3;
  vec2 quarterPixel = 0.25 * dFdy(uv);
  vec3 upper = textureLod(tile, uv + quarterPixel, level - SHARPENING_LEVELS).rgb;
  vec3 lower = textureLod(tile, uv - quarterPixel, level - SHARPENING_LEVELS).rgb;
  return TILE_DEVIATIONS * (upper + lower) - TILE_DEVIATIONS;
  #endif
}
