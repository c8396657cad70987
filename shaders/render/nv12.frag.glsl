// Display values to BT.709 limited-range NV12, four bytes a texel: the rows of Y from the top, then
// the rows of Cb and Cr. Left to convert a canvas itself, a browser's encoder picks BT.601 or full
// range.
uniform sampler2D source;
uniform vec2 size;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

float lumaAt(ivec2 pixel) {
  return (16.0 + 219.0 * dot(LUMA, texelFetch(source, pixel, 0).rgb)) / 255.0;
}

// Chroma sits on the left pixel of its pair and between its two rows: two linear taps weigh the
// columns 1, 2, 1.
vec2 chromaAt(vec2 corner) {
  vec3 rgb =
    0.5 *
    (textureLod(source, corner / size, 0.0).rgb +
      textureLod(source, (corner + vec2(1.0, 0.0)) / size, 0.0).rgb);
  return (128.0 + 224.0 * (rgb.br - dot(LUMA, rgb)) / vec2(1.8556, 1.5748)) / 255.0;
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int height = int(size.y);
  if (texel.y < height) {
    ivec2 pixel = ivec2(4 * texel.x, height - 1 - texel.y);
    gl_FragColor = vec4(
      lumaAt(pixel),
      lumaAt(pixel + ivec2(1, 0)),
      lumaAt(pixel + ivec2(2, 0)),
      lumaAt(pixel + ivec2(3, 0))
    );
  } else {
    vec2 corner = vec2(4 * texel.x, height - 1 - 2 * (texel.y - height));
    gl_FragColor = vec4(chromaAt(corner), chromaAt(corner + vec2(2.0, 0.0)));
  }
}
