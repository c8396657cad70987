// Display values to BT.709 limited-range NV12, four bytes a texel: the rows of Y from the top, and
// then the rows of Cb and Cr. Left to convert a canvas itself, a browser's encoder picks BT.601 or
// full range.
uniform sampler2D source;

const vec3 LUMA_WEIGHTS = vec3(0.2126, 0.7152, 0.0722);
const vec2 CHROMA_SPANS = vec2(1.8556, 1.5748);
// In levels of 255: the code for zero, and the range.
const vec2 LUMA_CODES = vec2(16.0, 219.0);
const vec2 CHROMA_CODES = vec2(128.0, 224.0);

float lumaAt(sampler2D picture, ivec2 pixel) {
  float luma = dot(LUMA_WEIGHTS, texelFetch(picture, pixel, 0).rgb);
  return (LUMA_CODES.x + LUMA_CODES.y * luma) / 255.0;
}

// Chroma sits on the left pixel of its pair and between its two rows. Two linear taps weigh the
// columns 1, 2, 1.
vec2 chromaAt(sampler2D picture, vec2 corner) {
  vec2 size = vec2(textureSize(picture, 0));
  vec3 left = textureLod(picture, corner / size, 0.0).rgb;
  vec3 right = textureLod(picture, (corner + vec2(1.0, 0.0)) / size, 0.0).rgb;
  vec3 rgb = 0.5 * (left + right);
  return (CHROMA_CODES.x + CHROMA_CODES.y * (rgb.br - dot(LUMA_WEIGHTS, rgb)) / CHROMA_SPANS) /
  255.0;
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int height = textureSize(source, 0).y;
  if (texel.y < height) {
    ivec2 pixel = ivec2(4 * texel.x, height - 1 - texel.y);
    gl_FragColor = vec4(
      lumaAt(source, pixel),
      lumaAt(source, pixel + ivec2(1, 0)),
      lumaAt(source, pixel + ivec2(2, 0)),
      lumaAt(source, pixel + ivec2(3, 0))
    );
  } else {
    vec2 corner = vec2(4 * texel.x, height - 1 - 2 * (texel.y - height));
    gl_FragColor = vec4(chromaAt(source, corner), chromaAt(source, corner + vec2(2.0, 0.0)));
  }
}
