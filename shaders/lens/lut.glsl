// A 1D table, then a 3D one. A size of 0 leaves one out. Each low and high are the inputs that a
// table's first and last entries stand for.
uniform highp sampler2D lutCurves;
uniform float lutCurvesSize;
uniform vec3 lutCurvesLow;
uniform vec3 lutCurvesHigh;
uniform highp sampler3D lutLattice;
uniform float lutLatticeSize;
uniform vec3 lutLatticeLow;
uniform vec3 lutLatticeHigh;
uniform float lutAmount;

// From 0 at a table's first entry to size - 1 at its last.
vec3 lutPosition(vec3 color, vec3 low, vec3 high, float size) {
  return clamp((color - low) / (high - low), 0.0, 1.0) * (size - 1.0);
}

// The entries run on from row to row.
vec3 lutCurveEntry(highp sampler2D curves, float index) {
  int width = textureSize(curves, 0).x;
  return texelFetch(curves, ivec2(int(index) % width, int(index) / width), 0).rgb;
}

// They are 32-bit floats, which a phone cannot filter.
vec3 lutSampleCurves(highp sampler2D curves, vec3 position) {
  vec3 result;
  for (int c = 0; c < 3; c++) {
    vec3 below = lutCurveEntry(curves, floor(position[c]));
    vec3 above = lutCurveEntry(curves, ceil(position[c]));
    result[c] = mix(below[c], above[c], fract(position[c]));
  }
  return result;
}

void mainImage(const vec4 inputColor, const vec2 uv, out vec4 outputColor) {
  vec3 graded = inputColor.rgb;
  if (lutCurvesSize > 0.0) {
    vec3 onCurves = lutPosition(graded, lutCurvesLow, lutCurvesHigh, lutCurvesSize);
    graded = lutSampleCurves(lutCurves, onCurves);
  }
  if (lutLatticeSize > 0.0) {
    vec3 inLattice = lutPosition(graded, lutLatticeLow, lutLatticeHigh, lutLatticeSize);
    graded = textureLod(lutLattice, (inLattice + 0.5) / lutLatticeSize, 0.0).rgb;
  }
  outputColor = vec4(mix(inputColor.rgb, clamp(graded, 0.0, 1.0), lutAmount), inputColor.a);
}
