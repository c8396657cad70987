// The flat, its pools and the sea are one surface, so that the waterline can lie anywhere.
#include "./story.glsl"

// Metres out to sea. The bay curves south, and past its headlands all is water.
float offshore(vec2 place) {
  return place.y -
  tide +
  4.0 * sin(0.023 * place.x + 0.4) +
  1.5 * sin(0.071 * place.x) -
  0.0006 * min(place.x * place.x, 1e5) +
  3.0 * max(0.0, abs(place.x) - 320.0);
}

// A crest is at each whole number.
float swellPhase(vec2 place, float seaward) {
  return 3.04 * log(1.0 + max(seaward, 0.0) / 14.0) +
  0.19 * time +
  0.2 * sin(0.05 * place.x + 0.11 * seaward) +
  0.07 * sin(0.19 * place.x - 0.3 * seaward);
}

// The height of the waves that run in to the shore, and their slope.
vec2 swellAt(vec2 place, float seaward) {
  float angle = 6.2831853 * swellPhase(place, seaward);
  float height =
    (0.3 - 0.27 * ash) * smoothstep(1.0, 16.0, seaward) * smoothstep(110.0, 40.0, seaward);
  float crest = 0.5 + 0.5 * cos(angle);
  return height *
  crest *
  crest *
  vec2(crest, -1.5 * sin(angle) * 19.1 / (14.0 + max(seaward, 0.0)));
}

#ifdef IN_VERTEX
void lift(inout vec3 point) {
  point.y += swellAt(point.xz, offshore(point.xz)).x;
}
#else
uniform sampler2D ripples;
uniform sampler2D waves;
uniform sampler2D mirror;
uniform mat4 mirrorFromWorld;
// Pools that a shot depends on: x, z, radius and depth. The first is a dry bar, with low ripples.
uniform vec4 pools[5];

vec3 up;
float water;
float sea;
float gloss;
float blur;
float coals = 0.0;

// Two sharper taps down the pixel keep detail at a grazing angle. Drivers differ in their own
// anisotropic filters, and llvmpipe's can take minutes.
vec3 reliefAt(sampler2D map, vec2 uv) {
  float level = levelOf(uv * vec2(textureSize(map, 0)));
  #ifdef DRAFT
  return 6.0 * textureLod(map, uv, level - 0.5).rgb - 3.0;
  #endif
  vec2 down = 0.25 * dFdy(uv);
  return 3.0 *
    (textureLod(map, uv + down, level - 1.3).rgb + textureLod(map, uv - down, level - 1.3).rgb) -
  3.0;
}

void surface(inout vec3 albedo, inout float roughness) {
  vec2 place = vPlace.xz;
  float metres = distance(vPlace, cameraPosition);
  float footprint = length(fwidth(place));
  vec4 broad = grainAt(place * vec2(0.0057, 0.0125));
  vec4 near = grainAt(place * vec2(0.05, 0.083));
  float seaward = offshore(place);
  float beach = smoothstep(-24.0, -4.0, inland(place) + 2.5 * broad.y);

  // The thin sheet of each wave runs up the sand and drains back.
  float swash = 1.5 * sin(6.2831853 * swellPhase(place, 0.0) - 1.2) + 0.8 * broad.y + 0.22 * near.x;
  float edge = seaward + swash;
  sea = smoothstep(-0.04 - 0.5 * footprint, 0.04 + 0.5 * footprint, edge);

  vec2 slope = vec2(0.0);
  float foam = 0.0;
  water = sea;
  albedo = vec3(0.0);
  roughness = 0.07;
  gloss = 1.0;
  blur = 0.0;
  vec3 ripple = reliefAt(
    ripples,
    mat2(
       0.94,  0.34,
      -0.34,  0.94
    ) *
      place /
      6.5 +
      0.012 * near.xy +
      0.05 * broad.xy
  );
  if (sea < 1.0) {
    float rippled =
      (0.25 + 0.75 * smoothstep(-1.2, 0.4, broad.y + 0.5 * near.y)) *
      (1.0 - beach) *
      smoothstep(1.0, -7.0, edge) *
      mix(0.4, 1.0, smoothstep(0.6, 1.5, distance(place, pools[0].xy) / pools[0].z));
    float level =
      0.62 * broad.x + 0.2 * near.x + 0.42 + 3.0 * beach - 0.45 * smoothstep(-14.0, 0.0, seaward);
    for (int i = 0; i < 5; i++)
      level = mix(
        level,
        0.2 * near.x - pools[i].w,
        smoothstep(1.6, 0.3, distance(place, pools[i].xy) / pools[i].z)
      );
    // Far off, where ripples are smaller than a pixel, the water in their troughs is a share of it.
    float soft = 0.025 + 0.3 * rippled * smoothstep(0.03, 0.25, footprint);
    float height = level + 0.24 * rippled * ripple.z;
    float pool = smoothstep(soft, -soft, height);
    float dry = smoothstep(0.25, 1.9, height);
    #ifdef DRAFT
    float speck = 0.0;
    #else
    float speck = grainAt(place * 0.9).w;
    #endif
    albedo =
      mix(vec3(0.095, 0.075, 0.056), vec3(0.34, 0.27, 0.19), dry) *
      (1.0 + 0.08 * near.y + 0.1 * speck);
    // Needles and wrack lie in drifts along the top of the beach, and burn down to coals.
    float litter = smoothstep(-13.0, -5.0, inland(place) + 4.0 * near.x + 3.0 * broad.w);
    albedo = mix(albedo, vec3(0.035, 0.026, 0.015), litter);
    coals =
      litter *
      smoothstep(fireStart + 6.0, fireStart + 16.0, time) *
      smoothstep(0.2, 1.8, near.z + 0.6 * near.w) *
      (1.0 - sea);
    float settled =
      ash * (1.0 - 0.8 * litter) * smoothstep(-0.6, 0.9, height + 0.3 * near.w + 0.2 * speck);
    albedo = mix(albedo, ASH, settled) * mix(1.0, 0.55 * exp(2.2 * min(height, 0.0)), pool);
    slope =
      (1.0 - pool) *
      (0.11 *
        rippled *
        ripple.xy *
        mat2(
           0.94,  0.34,
          -0.34,  0.94
        ) +
        0.007 * near.wy +
        0.007 * speck);
    dry = max(dry, settled);
    roughness = mix(mix(0.42, 0.9, dry), 0.07, pool);
    gloss = mix(0.5 * (1.0 - dry) * (1.0 - dry), 1.0, pool);
    blur = 3.2 * (1.0 - pool);
    water = max(sea, pool);
  }

  vec3 chop = reliefAt(waves, place / 11.0 + vec2(0.011, 0.043) * time);
  float breeze =
    0.0016 +
    0.002 * smoothstep(0.3, 1.5, broad.y) +
    0.03 * exp(-0.45 * abs(time - blastTime - 0.6)) +
    0.004 * ash;
  slope += water * breeze * chop.xy;
  if (sea > 0.0) {
    float deep = smoothstep(-1.0, 14.0, edge);
    vec2 rolls = reliefAt(waves, place / vec2(61.0, 47.0) + vec2(-0.004, 0.017) * time).xy;
    #ifndef DRAFT
    rolls += 0.8 * reliefAt(waves, place / vec2(410.0, 330.0) + vec2(0.0, 0.006) * time).xy;
    #endif
    // Water thick with ash lies flat.
    deep *= 1.0 - ash;
    vec2 seaSlope =
      (0.008 + 0.05 * deep) * chop.xy +
      (0.008 + 0.045 * deep) * rolls +
      vec2(0.0, swellAt(place, seaward).y);

    // Foam is left behind each breaking crest, and lines the edge of the swash.
    float behind = fract(swellPhase(place, seaward) + 0.06 + 0.02 * near.x);
    float breaking =
      smoothstep(24.0, 9.0, seaward + 5.0 * broad.x) *
      smoothstep(0.0, 0.05, behind) *
      exp(-3.4 * behind);
    float froth = max(
      1.25 * breaking,
      max(1.1 * exp(-1.6 * max(edge, 0.0)), 0.3 * smoothstep(12.0, 2.0, edge))
    );
    vec4 lace = grainAt(vec2(place.x, edge + 0.4 * swash) * vec2(0.15, 0.13) + 0.008 * chop.xy);
    foam =
      smoothstep(-0.5, 1.5 + footprint, 0.75 * lace.z + 0.45 * lace.w + 4.2 * froth - 2.6) *
      (1.0 - 0.75 * ash);

    vec3 body =
      mix(vec3(0.045, 0.042, 0.034), vec3(0.004, 0.014, 0.02), smoothstep(0.0, 5.0, edge)) *
      (1.0 - 0.85 * ash);
    albedo = mix(albedo, mix(body, mix(vec3(0.8), ASH, ash), foam), sea);
    slope = mix(slope, seaSlope, sea);
    roughness = mix(roughness, mix(0.16 + 0.14 * smoothstep(0.1, 4.0, footprint), 0.8, foam), sea);
    gloss = mix(gloss, 1.0 - foam, sea);
    blur = mix(blur, deep * (0.6 + 1.6 * smoothstep(0.2, 5.0, footprint)), sea);
    // Of far waves the eye sees only the sides that face it.
    slope +=
      sea * deep * (place - cameraPosition.xz) / metres * 0.085 * smoothstep(5.0, 90.0, metres);
  }
  up = normalize(vec3(-slope.x, 1.0, -slope.y));
}

// The mirror holds sky, trees and fire together, so it stands in for the environment wherever it
// has the answer.
void reflections(inout ReflectedLight light, vec3 albedo) {
  vec3 view = normalize(vPlace - cameraPosition);
  vec3 bounce = reflect(view, up);
  bounce.y = abs(bounce.y);
  vec4 clip = mirrorFromWorld * vec4(vec3(vPlace.x, 0.0, vPlace.z) + bounce * 45.0, 1.0);
  vec2 uv = clip.xy / clip.w;
  vec2 smear = vec2(0.0, 0.0045 * blur);
  vec3 seen = textureLod(mirror, uv + smear, blur).rgb;
  #ifndef DRAFT
  seen = 0.5 * (seen + textureLod(mirror, uv - smear, blur).rgb);
  #endif
  // Brighter than true water when seen from above, so that a pool can hold the stars.
  float fresnel = mix(0.36, 0.04 + 0.4 * ash, sea) * water + 0.03;
  fresnel += (1.0 - fresnel) * pow(1.0 - clamp(dot(-view, up), 0.0, 1.0), 5.0);
  float known = smoothstep(0.62, 0.5, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
  light.indirectSpecular = mix(
    light.indirectSpecular * mix(0.5, 1.0, gloss),
    seen * fresnel * gloss,
    known * smoothstep(0.0, 0.2, gloss)
  );
  // The mirror has the key's own disc in it already.
  light.directSpecular = min(light.directSpecular * mix(0.6 * (1.0 - water), 0.12, sea), 12.0);
  light.indirectDiffuse +=
    albedo * fireGlow(vPlace) * max(0.0, 1.1 - 3.0 * up.z) + fireColor(0.4 * coals);
}
#endif
