// The sky that a timeline paints by hand. Its twin is `authoredRadiance` in src/model/authored.ts.

struct AuthoredSky {
  vec3 zenithColor;
  vec3 horizonColor;
  float horizonHeightDeg;
  vec3 bandColor;
  float bandHeightDeg;
  vec3 aureoleColor;
  float aureoleRadiusDeg;
  float discRadiusDeg;
};

vec3 authoredRadiance(AuthoredSky sky, vec3 view, vec3 sunDirection) {
  const float ZENITH_DEG = 90.0;
  float elevationDeg = degrees(asin(clamp(view.y, 0.0, 1.0)));
  float atZenith = exp(-ZENITH_DEG / sky.horizonHeightDeg);
  float horizonWeight = (exp(-elevationDeg / sky.horizonHeightDeg) - atZenith) / (1.0 - atZenith);
  float bandWeight = exp(-elevationDeg / sky.bandHeightDeg) * (1.0 - elevationDeg / ZENITH_DEG);
  vec3 gradient = mix(
    mix(sky.zenithColor, sky.horizonColor, horizonWeight),
    sky.bandColor,
    bandWeight
  );

  float fromSunDeg = degrees(acos(clamp(dot(view, sunDirection), -1.0, 1.0)));
  float fromLimb = max(0.0, fromSunDeg - sky.discRadiusDeg) / sky.aureoleRadiusDeg;
  float falloff = exp(AUREOLE_ROUNDING - length(vec2(fromLimb, AUREOLE_ROUNDING)));
  return gradient + falloff * (AUREOLE_OVERHEAD + horizonWeight) * sky.aureoleColor;
}
