// The twin of authoredRadiance in src/model/authored.ts. A colour's fourth number is its reach in
// degrees.
uniform vec3 skyZenith;
uniform vec4 skyHorizonColor;
uniform vec4 skyBand;
uniform vec4 skyAureole;

vec3 skyAuthored(vec3 view, vec3 sun, float discRadiusDeg) {
  float elevation = degrees(asin(clamp(view.y, 0.0, 1.0)));
  float overhead = exp(-90.0 / skyHorizonColor.w);
  float low = (exp(-elevation / skyHorizonColor.w) - overhead) / (1.0 - overhead);
  float band = exp(-elevation / skyBand.w) * (1.0 - elevation / 90.0);
  float apart =
    max(0.0, degrees(acos(clamp(dot(view, sun), -1.0, 1.0))) - discRadiusDeg) / skyAureole.w;
  float glow = exp(0.2 - sqrt(apart * apart + 0.04)) * (0.5 + low);
  return mix(mix(skyZenith, skyHorizonColor.rgb, low), skyBand.rgb, band) + glow * skyAureole.rgb;
}
