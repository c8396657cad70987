// A `band` is tiled over the world, and the copy of each particle that is nearest the eye is drawn.

// Some small particles are in smaller tiles, which fill the foreground.
vec3 bandTileM(vec3 extent, float random) {
  const vec2 RUNNING_SHARES = vec2(0.6, 0.9);
  const vec2 SMALLER_TILES = vec2(0.4, 0.16);
  vec3 tileM = max(extent, 1e-3);
  #ifndef IS_SOFT
  if (random >= RUNNING_SHARES.x)
    tileM *= random < RUNNING_SHARES.y ? SMALLER_TILES.x : SMALLER_TILES.y;
  #endif
  return tileM;
}

// The metres that lift a particle into the tile round the eye. It fades at the floor and ceiling.
float wrapHeight(float heightM, float baseM, float tileM, float eyeHeightM, inout float fade) {
  const float BELOW_BASE = 0.15;
  const vec2 FADES = vec2(0.08, 0.15);
  float floorM = max(baseM - BELOW_BASE * tileM, eyeHeightM - 0.5 * tileM);
  float tiles = (heightM - floorM) / tileM;
  fade *= smoothstep(0.0, FADES.x, fract(tiles)) * smoothstep(0.0, FADES.y, 1.0 - fract(tiles));
  return -floor(tiles) * tileM;
}

// The same in X and Z. It fades in a circle, so that the tile's corners never show.
vec2 wrapLevel(vec2 position, vec2 tileM, vec2 eye, inout float fade) {
  const float FADE_FROM = 0.33;
  vec2 fromEye = (position - eye) / tileM;
  vec2 wholeTiles = floor(fromEye + 0.5);
  fade *= 1.0 - smoothstep(FADE_FROM, 0.5, length(fromEye - wholeTiles));
  return position - wholeTiles * tileM;
}
