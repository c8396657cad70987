// The waterline, and the waves that run in to it.

// Crests are spaced by the logarithm of the distance out, so they crowd together in the shallows.
const float SHOALING_M = 14.0;
const float CRESTS_PER_E_FOLD = 3.04;

// Metres out to sea. The bay curves south, and past its headlands all is water.
float metresOffshore(vec2 place, float tide) {
  const float HEADLAND_X_M = 320.0;
  float coves = 4.0 * sin(0.023 * place.x + 0.4);
  float cusps = 1.5 * sin(0.071 * place.x);
  float bay = 0.0006 * min(place.x * place.x, 1e5);
  float pastHeadland = 3.0 * max(0.0, abs(place.x) - HEADLAND_X_M);
  return place.y - tide + coves + cusps - bay + pastHeadland;
}

// A crest is at each whole number.
float swellPhase(vec2 place, float offshoreM, float time) {
  const float CRESTS_PER_S = 0.19;
  float crests = CRESTS_PER_E_FOLD * log(1.0 + max(offshoreM, 0.0) / SHOALING_M);
  float broadBend = 0.2 * sin(0.05 * place.x + 0.11 * offshoreM);
  float fineBend = 0.07 * sin(0.19 * place.x - 0.3 * offshoreM);
  return crests + CRESTS_PER_S * time + broadBend + fineBend;
}

// The swell's height in metres, and its slope out to sea. Ash on the water damps it.
vec2 swellAt(vec2 place, float offshoreM, float time, float ash) {
  // 2 pi CRESTS_PER_E_FOLD.
  const float RAD_PER_E_FOLD = 19.1;
  float angle = PI2 * swellPhase(place, offshoreM, time);
  float shoreFade = smoothstep(1.0, 16.0, offshoreM);
  float deepFade = 1.0 - smoothstep(40.0, 110.0, offshoreM);
  float heightM = (0.3 - 0.27 * ash) * shoreFade * deepFade;
  // The profile is this cubed, which has sharp crests and flat troughs.
  float crest = 0.5 + 0.5 * cos(angle);
  float slope = -1.5 * sin(angle) * RAD_PER_E_FOLD / (SHOALING_M + max(offshoreM, 0.0));
  return heightM * crest * crest * vec2(crest, slope);
}
