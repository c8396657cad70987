#include "./frame.glsl"
#include "./noise.glsl"

// A sun: `disc` is its radiance and its radius in radians. One smaller than a pixel spreads, and
// keeps its light.
vec3 skyDisc(vec3 view, vec3 centre, vec4 disc) {
  float radius = max(2.0 * sin(0.5 * disc.w), skyPixelAngle);
  float apart = distance(view, centre);
  if (apart > radius + skyPixelAngle) return vec3(0.0);
  float inside = smoothstep(radius + 0.7 * skyPixelAngle, radius - 0.7 * skyPixelAngle, apart);
  float limb = 0.6 + 0.6 * sqrt(max(0.0, 1.0 - apart * apart / (radius * radius)));
  return disc.rgb * inside * limb * min(1.0, disc.w * disc.w / (radius * radius));
}

// A disc that has broken into billows. `fire` is the colour of its cool parts and its turbulence.
// It gives its light, and how much it hides of the sky behind it.
vec4 skyFireball(vec3 view, vec3 centre, vec4 disc, vec4 fire, float churn) {
  float radius = 2.0 * sin(0.5 * disc.w);
  float apart = distance(view, centre) / radius;
  if (apart > 1.35) return vec4(0.0);
  vec3 across = normalize(vec3(-centre.z, 0.0, centre.x) + vec3(1e-6, 0.0, 0.0));
  vec2 face = vec2(dot(view, across), dot(view, cross(across, centre))) / radius;
  // On a ball a little wider than the disc, so that billows crowd towards the limb without pinching
  // at it.
  vec3 ball = vec3(face, sqrt(max(0.02, 1.85 - apart * apart)));
  vec3 rise = vec3(0.0, -churn, 0.4 * churn);
  float large = skyBillow((ball + rise) * 0.2);
  float middle = skyBillow((ball + 0.16 * large + 1.5 * rise) * 0.44);
  vec3 small = ball + 0.1 * middle + 2.0 * rise;
  float fine = skyBillow(small * 1.2) + 0.4 * skyBillow(small.yzx * 3.2);

  float edge = 1.0 + fire.w * (0.2 * large + 0.17 * middle + 0.06 * fine);
  float soft = 0.7 * skyPixelAngle / radius + 0.028 * fire.w;
  float inside = smoothstep(edge + soft, edge - soft, apart);
  float facing = sqrt(max(0.0, 1.0 - apart * apart / (edge * edge)));
  // A billow's crown has met the air and cooled to a crust, and the core shows in the creases
  // between them.
  float crust = smoothstep(
    -0.5,
    0.5,
    0.55 * large + 0.85 * middle + 0.3 * fine + 0.13 * face.y + 0.3 * (0.68 - facing)
  );
  float heat = (1.0 - crust) * (0.7 + 0.4 * facing) - 0.16 * fine;
  vec3 glow = pow(max(fire.rgb, 1e-4), vec3(1.35 * fire.w * (1.0 - heat)));
  // The air round it glows too, so that it does not stand on the sky like a cut-out.
  float corona = 0.5 * exp(-11.0 * max(0.0, apart - edge)) * smoothstep(1.35, 1.15, apart);
  return vec4(
    disc.rgb * mix(corona * pow(max(fire.rgb, 1e-4), vec3(fire.w)), glow, inside),
    inside
  );
}
