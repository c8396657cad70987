// Widens the glass a little, so that the two draws of a particle leave no gap at its edge. Red is
// the nearest glass within that margin. Green is only the glass here that writes no depth.
uniform highp sampler2D exactDepth;

float nearer(float a, float b) {
  return a > 0.0 && b > 0.0
    ? min(a, b)
    : max(a, b);
}

float depthAt(highp sampler2D depths, ivec2 pixel) {
  return texelFetch(depths, clamp(pixel, ivec2(0), textureSize(depths, 0) - 1), 0).r;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float here = depthAt(exactDepth, pixel);
  float widened = abs(here);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 towards = 2 * ivec2(corner & 1, corner >> 1) - 1;
    // The depth buffer knows an edge to within a pixel. Without it, the lens knows one only to
    // within a texel of its small target.
    widened = nearer(widened, abs(depthAt(exactDepth, pixel + towards)));
    widened = nearer(widened, max(0.0, depthAt(exactDepth, pixel + DOWNSCALE * towards)));
  }
  gl_FragColor = vec4(widened, max(0.0, here), 0.0, 0.0);
}
