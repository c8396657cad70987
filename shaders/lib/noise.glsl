// Made from the timeline's seed by src/rig/clouds/noise.ts. Both repeat every 1.
uniform highp sampler3D skyBillows;
uniform sampler2D skyWeather;

// Heaped balls with creases between them, from -0.5 to 0.5.
float skyBillow(vec3 place) {
  return textureLod(skyBillows, place, 0.0).r - 0.5;
}

// Four fields with a mean of 0 and a deviation of 1: where clouds stand, how tall they grow, and
// two of fine fibres.
vec4 skyWeatherAt(vec2 place) {
  return textureLod(skyWeather, place, 0.0);
}
