// The high layer: a sheet with no thickness.

struct Cirrus {
  // There is cirrus where its weather is above this.
  float threshold;
  // From 0 to 1.
  float strength;
};

// Broad patches with fibres in them. The fibres are noise drawn out along the wind aloft, and bent
// by the patches. `nearness` fades them out before they would alias.
float cirrusWeather(sampler2D weatherMap, vec2 position, float nearness) {
  // Keeps the patches from following the deck.
  const float PATCH_SHIFT = 0.37;
  const vec2 PATCH_WEIGHTS = vec2(0.55, 0.4);
  const float FIBRE_STRETCH = 4.0;
  const vec2 BROAD_BEND = vec2(0.02, 0.055);
  const float FINE_BEND = 0.006;
  const vec2 FIBRE_WEIGHTS = vec2(0.55, 0.3);
  const float FINE_FIBRE_FREQUENCY = 3.0;
  const float FAR_FIBRES = 0.35;
  vec2 patches = sampleWeather(weatherMap, position + PATCH_SHIFT).yz;
  vec2 stretched = vec2(position.x + position.y, FIBRE_STRETCH * (position.y - position.x));
  vec2 bent = stretched + BROAD_BEND * patches.x + FINE_BEND * patches.y;
  float broadFibres = sampleWeather(weatherMap, bent).w;
  float fineFibres = sampleWeather(weatherMap, bent * FINE_FIBRE_FREQUENCY).z;
  float fibres = dot(FIBRE_WEIGHTS, vec2(broadFibres, nearness * fineFibres));
  return dot(PATCH_WEIGHTS, patches) + fibres * mix(FAR_FIBRES, 1.0, nearness);
}

// `excess` is how far the weather is over the threshold, and `rise` the sine of the elevation.
float cirrusOpacity(float excess, float rise) {
  const float OPTICAL_DEPTH = 0.2;
  const float EDGE_WIDTH = 0.4;
  // Keeps the slant path finite near the horizon.
  const float MIN_RISE = 0.25;
  const vec2 HORIZON_FADE = vec2(0.01, 0.1);
  float depth = OPTICAL_DEPTH * excess * excess / (EDGE_WIDTH + excess) / (rise + MIN_RISE);
  return (1.0 - exp(-depth)) * smoothstep(HORIZON_FADE.x, HORIZON_FADE.y, rise);
}

vec4 cirrusLayer(
  Cirrus cirrus,
  Deck deck,
  sampler2D weatherMap,
  CloudLight light,
  SkyAtmosphere atmosphere,
  Ray ray
) {
  const float DETAIL_RANGE_M = 45e3;
  // A soft edge hides less than a hard one, and so starts sooner.
  const float THRESHOLD_BIAS = 0.25;
  const float ANISOTROPY = 0.7;
  const float FORWARD_WEIGHT = 0.5;
  const float EVEN_PHASE = 0.13;
  const float SKY_WEIGHT = 0.9;
  // Most of the way to it lies above the haze.
  const float HAZY_SHARE = 0.6;

  vec3 view = ray.direction;
  float distanceM = distancesToHeight(ray, max(CIRRUS_HEIGHT_M, deck.baseM + deck.thicknessM)).y;
  if (cirrus.strength == 0.0 || view.y <= 0.0 || distanceM <= 0.0) return NO_CLOUD;
  vec2 position = patternPosition(deck, ray.origin + view * distanceM).xz;
  float weather = cirrusWeather(weatherMap, position, exp(-distanceM / DETAIL_RANGE_M));
  float excess = max(0.0, weather - cirrus.threshold + THRESHOLD_BIAS);
  float opacity = cirrusOpacity(excess, view.y) * cirrus.strength;
  float phase =
    FORWARD_WEIGHT * skyHenyeyGreenstein(dot(view, light.direction), ANISOTROPY) + EVEN_PHASE;
  vec3 radiance =
    light.albedo * (light.irradianceOnCirrus * phase + SKY_WEIGHT * light.skyRadiance);
  return layerAtDistance(atmosphere, ray, radiance * opacity, opacity, HAZY_SHARE * distanceM);
}
