// Ray-marches the deck. Steps shrink as they near a cloud and start from its surface, so that
// neighbouring pixels agree, and there is no jitter to hide.

const float FARTHEST_M = 70e3;
// The march stops when so little light is left.
const float MIN_TRANSMITTANCE = 0.02;

// The distances at which a ray enters the deck and leaves it.
vec2 deckSpan(Deck deck, Ray ray) {
  vec2 base = distancesToHeight(ray, deck.baseM);
  vec2 top = distancesToHeight(ray, deck.baseM + deck.thicknessM);
  bool isUnder = ray.origin.y < deck.baseM;
  bool leavesByBase = !isUnder && base.x > 0.0 && base.x < base.y;
  float enterM = isUnder ? base.y : max(top.x, 0.0);
  float leaveM = leavesByBase ? base.x : top.y;
  return vec2(enterM, min(FARTHEST_M, leaveM));
}

// Steps grow with distance, as the budget runs out, and behind what is already nearly opaque.
float shortestStepM(Deck deck, float distanceM, float budgetUsed, float transmittance) {
  const float EDGES_PER_STEP = 0.5;
  const float GROWTH_PER_M = 0.006;
  const float LATE_GROWTH = 7.0;
  // A soft cloud can take longer steps, unless it has the finest billows, which they would slice.
  const float FINEST_BILLOW_M = 55.0;
  float edgeM = OCTAVES > 2.0 ? min(deck.edgeWidthM, FINEST_BILLOW_M) : deck.edgeWidthM;
  float hurry = 1.0 + LATE_GROWTH * budgetUsed * budgetUsed * budgetUsed;
  return STEP_SCALE *
  (EDGES_PER_STEP * edgeM + GROWTH_PER_M * distanceM) *
  hurry *
  (2.0 - transmittance);
}

// The share of the way along a step at which to light it: the middle of its cloud, or as deep into
// that as the eye can see.
float visiblePartOfStep(float fromInsideM, float toInsideM, float fullOpticalDepth) {
  const float VISIBLE_DEPTH = 1.2;
  float surface = fromInsideM / (fromInsideM - toInsideM);
  float enters = fromInsideM < 0.0 ? surface : 0.0;
  float leaves = toInsideM < 0.0 ? surface : 1.0;
  return enters + min(0.5 * (leaves - enters), VISIBLE_DEPTH / fullOpticalDepth);
}

// `texelAngle` is the radians across one texel of the map that is being drawn.
vec4 deckLayer(
  Deck deck,
  sampler2D weatherMap,
  sampler3D billowNoise,
  CloudLight light,
  SkyFrame frame,
  Ray ray,
  float texelAngle
) {
  // The smaller billows fade out between these distances.
  const vec2 DETAIL_FADE_M = vec2(9e3, 42e3);
  // An edge is never sharper than the map can hold, so far clouds do not step. A blurred cloud is
  // swollen by a share of the blur, or it would shrink.
  const float BLUR_TEXELS = 5.0;
  const float BLUR_SWELLING = 0.12;
  const float MIN_LIT_OPACITY = 0.001;
  // The distance to a cloud is rough, so a step covers only this share of it.
  const float SAFE_SHARE = 0.6;
  const float OVERSHOOT_M = 0.01;
  const float FAR_FADE_M = 0.6 * FARTHEST_M;

  vec2 span = deckSpan(deck, ray);
  if (deck.extinctionPerM == 0.0 || span.x >= span.y) return NO_CLOUD;

  vec3 phases = cloudPhases(dot(ray.direction, light.direction));
  vec3 inscatter = vec3(0.0);
  float transmittance = 1.0;
  float weightedDistanceM = 0.0;
  float distanceM = span.x;
  float stepM = 0.0;
  float lastInsideM = -1.0;
  for (float i = 0.0; i < MARCH_STEPS; i++) {
    float detail = 1.0 - smoothstep(DETAIL_FADE_M.x, DETAIL_FADE_M.y, distanceM / deck.scale);
    CloudSample cloud = sampleCloud(
      deck,
      weatherMap,
      billowNoise,
      pointOnRay(ray, distanceM),
      OCTAVES,
      detail
    );
    float blurM = BLUR_TEXELS * texelAngle * distanceM;
    cloud.insideM += BLUR_SWELLING * blurM;
    float fullOpticalDepth = deck.extinctionPerM * stepM;
    float density = meanDensity(lastInsideM, cloud.insideM, deck.edgeWidthM + blurM);
    float stepOpacity = transmittance * (1.0 - exp(-fullOpticalDepth * density));
    if (stepOpacity > MIN_LIT_OPACITY) {
      float along = visiblePartOfStep(lastInsideM, cloud.insideM, fullOpticalDepth);
      vec3 litPoint = pointOnRay(ray, distanceM - stepM * (1.0 - along));
      CloudSample lit = CloudSample(
        mix(lastInsideM, cloud.insideM, along),
        cloud.overheadM,
        cloud.crown
      );
      inscatter +=
        stepOpacity *
        cloudRadiance(
          deck,
          weatherMap,
          billowNoise,
          light,
          frame.lights,
          litPoint,
          lit,
          phases,
          detail
        );
      weightedDistanceM += stepOpacity * distanceM;
      transmittance -= stepOpacity;
    }
    if (transmittance < MIN_TRANSMITTANCE || distanceM >= span.y) break;
    float shortestM = shortestStepM(deck, distanceM, i / MARCH_STEPS, transmittance);
    stepM = min(max(shortestM, -SAFE_SHARE * cloud.insideM), span.y - distanceM + OVERSHOOT_M);
    distanceM += stepM;
    lastInsideM = cloud.insideM;
  }

  float marchedOpacity = 1.0 - transmittance;
  if (marchedOpacity == 0.0) return NO_CLOUD;
  float meanDistanceM = weightedDistanceM / marchedOpacity;
  // What the march left out is made up, so that a thick cloud hides even the sun.
  float opacity = min(1.0, marchedOpacity / (1.0 - MIN_TRANSMITTANCE));
  opacity *= 1.0 - smoothstep(FAR_FADE_M, FARTHEST_M, meanDistanceM);
  return layerAtDistance(
    frame.atmosphere,
    ray,
    inscatter * opacity / marchedOpacity,
    opacity,
    meanDistanceM
  );
}
