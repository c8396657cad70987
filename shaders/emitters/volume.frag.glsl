#include "../lib/depth.glsl"
#include "./output.glsl"
#include "./volume-varyings.glsl"

uniform sampler2D billowMap;
uniform highp sampler2D depthMap;
uniform vec3 depthRange;
uniform int depthStride;
uniform float billow;
uniform float aspect;

// The share of it that is in front of the scene, or of the ground plane where the scene's depth is not known.
float clearance() {
  float room = 1e12;
  if (depthStride > 0) room = skyViewDepth(texelFetch(depthMap, ivec2(gl_FragCoord.xy) * depthStride, 0).r, depthRange) - vState.z;
  #ifndef GROUND_PASS
    else if (vAt.z < vAge.z) room = vState.z * vAt.z / (vAge.z - vAt.z);
  #endif
  return smoothstep(0.0, vState.w, room);
}

#ifdef LOOK_PUFF
  void main() {
    float inside = 1.0 - dot(vAt.xy, vAt.xy);
    mat2 turn = mat2(vDetail.z, vDetail.w, -vDetail.w, vDetail.z);
    vec2 at = turn * (vAt.xy * vec2(sqrt(aspect), 1.0));
    // Two layers that slide across each other, bent as if they lay on a ball.
    at *= 1.0 - 0.2 * billow * inside;
    vec4 broad = texture(billowMap, vDetail.xy + 0.23 * at + vec2(0.2, 0.1) * vAge.x) - 0.5;
    vec4 fine = texture(billowMap, vDetail.yx + 0.52 * at - vec2(0.25, 0.5) * vAge.x + (0.16 - 0.14 * billow) * vec2(broad.a, broad.r)) - 0.5;
    if (inside <= 0.0) discard;
    float lumps = mix(broad.a + 0.6 * fine.a, broad.r + 0.4 * fine.r, billow);
    // It comes and goes from its thick parts, as smoke does.
    float body = inside * (1.0 + 1.5 * lumps) + 0.55 * lumps - 0.3 - 0.35 * (1.0 - vState.y);
    float crisp = billow * billow * (1.0 - 0.7 * vAge.y * vAge.y);
    float density = smoothstep(0.0, mix(1.15, 0.26, crisp), body) * min(6.0 * inside, 1.0);
    float shown = density * vState.y * clearance();

    vec2 facing = 0.55 * vAt.xy + (0.5 + 2.3 * billow) * ((broad.gb + 0.55 * fine.gb) * turn);
    vec3 normal = normalize(vec3(facing, 0.3 + 0.5 * inside));
    float solid = vState.x * (0.4 + 0.6 * billow);
    float open = 1.0 + solid * clamp(1.3 * lumps, -0.6, 0.4);
    float keyed = mix(0.4, smoothstep(-0.55, 1.0, dot(normal, vKeyFrom.xyz)) * open, solid) + vKeyFrom.w * (1.0 - solid * smoothstep(0.0, 0.6, body));
    vec3 fill = max(vFill + (0.3 + 0.7 * solid) * (vFillRight * normal.x + vFillUp * normal.y), 0.15 * vFill);
    writeParticle(fill * open + vKey * keyed + vHaze, shown * vState.x, vGlow * shown * max(0.5 - 2.0 * lumps, 0.0));
  }
#else
  void main() {
    float up = 0.5 + 0.5 * vAt.y;
    vec2 at = vAt.xy * vec2(0.3 * aspect, 0.13);
    vec4 broad = texture(billowMap, vDetail.xy + at - vec2(0.0, 0.26 * vAge.x)) - 0.5;
    vec4 fine = texture(billowMap, vDetail.yx + 2.1 * at - vec2(0.0, 0.8 * vAge.x) + 0.14 * vec2(broad.a, broad.r)) - 0.5;
    // A drop that the noise bends and tears into tongues, the more so towards its tip.
    float across = vAt.x + up * (1.3 * broad.a + 0.5 * fine.a);
    float inside = 1.0 - vAt.y * vAt.y - across * across * (1.0 + 3.0 * up);
    float heat = inside * (1.1 - 0.6 * up) + (0.35 + 0.75 * up) * (fine.a + 0.6 * broad.r) - 0.15 - 0.6 * (1.0 - vState.y);
    vec2 margin = min(5.0 * (1.0 - abs(vAt.xy)), 1.0);
    float shown = smoothstep(0.0, mix(0.45, 0.12, up), heat) * margin.x * margin.y * min(2.5 * vState.y, 1.0) * clearance();
    // Cooler gas is dimmer and redder.
    float core = clamp(0.3 + heat, 0.0, 1.4);
    writeParticle(vHaze, shown * vState.x, vGlow * shown * 0.6 * core * core * vec3(1.0, core, core * core));
  }
#endif
