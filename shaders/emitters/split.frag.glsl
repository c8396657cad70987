#include "../lib/depth.glsl"
#include "./cell.glsl"

uniform sampler2D whereMap;
uniform vec3 depthRange;

// For each cell: the depth that parts its near samples from its far ones, as the buffer holds it,
// and, if it has an outline, the depth that parts its texels.
void main() {
  vec2 span = vec2(1e12, 0.0);
  vec2 where = vec2(0.0);
  float nearestTexel = 1e12;
  float leastSlope = 1e12;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 texel = texelOf(ivec2(gl_FragCoord.xy), corner);
    vec2 own = texelFetch(depthMap, texel, 0).xy;
    span = vec2(min(span.x, own.x), max(span.y, own.y));
    nearestTexel = min(nearestTexel, own.y);
    leastSlope = min(leastSlope, 1.0 / own.x - 1.0 / own.y);
    where += texelFetch(whereMap, texel, 0).xy;
  }
  float split = span.x * min(sqrt(span.y / span.x), 1.6);
  // Ground at a grazing angle spans a wide range of depth too, but slopes alike under every texel.
  bool isPlane = 4.0 * leastSlope > 1.0 / span.x - 1.0 / span.y;
  bool hasOutline = span.y > OUTLINE * span.x && nearestTexel < split && !isPlane;
  // Otherwise all that is near is thinner than a texel. It is covered if it lies behind the
  // volumes' mean depth.
  if (!hasOutline)
    split = min(
      exp2(where.x / max(where.y, 1e-7)),
      min(nearestTexel, depthRange.y) / (OUTLINE * OUTLINE)
    );
  gl_FragColor = vec4(
    skyStoredDepth(max(split, depthRange.x), depthRange),
    hasOutline
      ? split
      : 0.0,
    0.0,
    1.0
  );
}
