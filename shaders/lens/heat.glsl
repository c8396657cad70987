// As a share of the frame's height.
uniform float heatAmplitude;
uniform vec4 heatPhases;

// Four waves that rise at different speeds, each bent by the others, so that no stripe or period
// shows.
void mainUv(inout vec2 uv) {
  // Radians across the frame's height, in x and in y.
  const vec2 SWELL = vec2(13.0, 17.0);
  const vec2 PLUME = vec2(41.0, -11.0);
  const vec2 RIPPLE = vec2(23.0, 131.0);
  const vec2 QUIVER = vec2(-59.0, 83.0);
  const vec4 BENDS = vec4(1.9, 2.6, 2.2, 0.9);
  const float SWELL_DEPTH = 0.3;
  const vec2 SIDEWAYS = vec2(0.6, 0.4);
  const vec2 UPWARDS = vec2(0.7, 0.3);
  vec2 point = vec2((uv.x - 0.5) * aspect, uv.y);
  float swell = sin(dot(point, SWELL) - heatPhases.x);
  float plume = sin(dot(point, PLUME) + BENDS.x * swell + heatPhases.y);
  float ripple = sin(dot(point, RIPPLE) + BENDS.y * plume - heatPhases.z);
  float quiver = sin(dot(point, QUIVER) + BENDS.z * swell + BENDS.w * ripple - heatPhases.w);
  vec2 shift = vec2(
    dot(SIDEWAYS, vec2(ripple, quiver)) / aspect,
    dot(UPWARDS, vec2(quiver, plume))
  );
  uv += heatAmplitude * mix(1.0, swell, SWELL_DEPTH) * shift;
}
