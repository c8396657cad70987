uniform float heatReach;
uniform vec4 heatAngles;

// Waves that rise at different speeds, each bent by the others, so that no stripe or period shows.
void mainUv(inout vec2 uv) {
  vec2 at = vec2((uv.x - 0.5) * aspect, uv.y);
  float swell = sin(at.x * 13.0 + at.y * 17.0 - heatAngles.x);
  float plume = sin(at.x * 41.0 - at.y * 11.0 + 1.9 * swell + heatAngles.y);
  float ripple = sin(at.y * 131.0 + at.x * 23.0 + 2.6 * plume - heatAngles.z);
  float quiver = sin(at.y * 83.0 - at.x * 59.0 + 2.2 * swell + 0.9 * ripple - heatAngles.w);
  uv +=
    heatReach *
    (0.7 + 0.3 * swell) *
    vec2((0.6 * ripple + 0.4 * quiver) / aspect, 0.7 * quiver + 0.3 * plume);
}
