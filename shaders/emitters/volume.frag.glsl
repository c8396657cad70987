#include "./output.glsl"
#include "./volume-varyings.glsl"

uniform sampler2D billowMap;
uniform highp sampler2D depthMap;
uniform bool hasDepth;
uniform float billow;

// Blended as the colour is, this gives the mean logarithm of the volumes' depth. Only the lens's
// target has a place for it.
layout(location = 1) out highp vec4 where;

void writeWhere(float weight) {
  where = vec4(log2(vDepth.x), 1.0, 0.0, 1.0) * weight;
}

// The share of it that is in front of the scene, or of the ground plane where the scene's depth is
// not known.
float clearance() {
  float room = 1e12;
  if (hasDepth) room = texelFetch(depthMap, ivec2(gl_FragCoord.xy), 0).y - vDepth.x;
  #ifdef GROUND_PASS
  return smoothstep(0.0, 1.0, room * vState.z);
  #else
  if (!hasDepth) room = vDepth.x * vAt.z / max(vDepth.y, 1e-9);
  // Seen at a grazing angle, depth alone would fade it within a few pixels.
  float clear = smoothstep(0.0, 1.0, room * vState.z) * smoothstep(0.0, 1.0, vAt.w);
  #ifdef SHAPE_FRONT
  // A far wall would still stand on a line. Its low haze lies on the ground before it, thicker the
  // nearer the wall.
  float reached = clamp(1.0 + room / vDepth.x, 0.0, 1.0);
  if (hasDepth)
    clear = max(
      clear,
      0.5 *
        reached *
        sqrt(reached) *
        smoothstep(0.04, 0.3, reached) *
        (1.0 - smoothstep(0.0, 12.0, vAt.w))
    );
  #endif
  return clear;
  #endif
}

#ifdef LOOK_PUFF
void main() {
  float inside = 1.0 - dot(vAt.xy, vAt.xy);
  vec4 broad = texture(billowMap, vTile.xy) - 0.5;
  vec4 fine = texture(billowMap, vTile.zw + (0.3 - 0.28 * billow) * broad.ar) - 0.5;
  // Wisps are the ridges of the smooth noise, which curl as the layers slide.
  float wisps = 0.45 * broad.a + 0.17 - 1.1 * max(abs(fine.a), 0.03);
  float lumps = mix(wisps, broad.r + 0.4 * fine.r, billow);
  // It comes and goes from its thick parts, as smoke does.
  float body = inside * (1.0 + 1.5 * lumps) + 0.55 * lumps - 0.3 - 0.25 * (1.0 - vState.y);
  if (min(body, inside) <= 0.0) discard;
  float density = smoothstep(0.0, 1.0, body * vDetail.z) * min(6.0 * inside, 1.0);
  float shown = density * vState.y * clearance();

  vec2 facing =
    0.4 * vAt.xy +
    (0.4 + 2.0 * billow) * ((broad.gb + 0.45 * fine.gb) * mat2(vDetail.xy, -vDetail.y, vDetail.x));
  vec3 normal = normalize(vec3(facing, 0.3 + 0.5 * inside));
  float solid = vDetail.w;
  float open = 1.0 + solid * clamp(1.3 * lumps, -0.6, 0.4);
  float keyed =
    mix(0.4, (0.1 + 0.8 * smoothstep(-0.6, 1.1, dot(normal, vKeyFrom.xyz))) * open, solid) +
    vKeyFrom.w * (1.0 - solid * clamp(0.55 - 0.35 * normal.y + 0.25 * body, 0.0, 1.0));
  vec3 fill = max(
    vFill + (0.3 + 0.7 * solid) * (vFillRight * normal.x + vFillUp * normal.y),
    0.3 * vFill
  );
  writeWhere(shown * max(vState.x, 0.05));
  writeParticle(
    fill * open + vKey * keyed + vHaze,
    shown * vState.x,
    vGlow * shown * max(0.5 - 2.0 * lumps, 0.0)
  );
}
#else
void main() {
  float up = 0.5 + 0.5 * vAt.y;
  vec4 broad = texture(billowMap, vTile.xy) - 0.5;
  vec4 fine = texture(billowMap, vTile.zw + 0.14 * broad.ar) - 0.5;
  float fibres = texture(billowMap, vTile.wz * vec2(1.1, 2.3) + 0.2 * fine.ra).a - 0.5;
  // A drop that the noise bends and tears into tongues, the more so towards its tip.
  float across = vAt.x + up * (1.3 * broad.a + 0.5 * fine.a);
  float inside = 1.0 - vAt.y * vAt.y - across * across * (1.0 + 3.0 * up);
  float heat =
    inside * (0.95 - 0.5 * up) +
    (0.7 + 0.7 * up) *
      (0.8 * fine.a + 0.4 * fine.r + 0.5 * broad.r + 0.15 - 1.1 * abs(fibres)) *
      min(2.0 * inside + 0.6, 1.0) -
    0.18 -
    0.6 * (1.0 - vState.y);
  vec2 margin = min(5.0 * (1.0 - abs(vAt.xy)), 1.0);
  float shown =
    smoothstep(0.0, mix(0.35, 0.08, up), heat) *
    margin.x *
    margin.y *
    min(2.5 * vState.y, 1.0) *
    clearance();
  // Cooler gas is dimmer and redder.
  float core = clamp(0.35 + 1.1 * heat, 0.0, 1.6);
  writeWhere(shown);
  writeParticle(
    vHaze,
    shown * vState.x * min(core * core + 0.2, 1.0),
    vGlow * shown * 0.6 * core * core * vec3(1.0, core, core * core * core)
  );
}
#endif
