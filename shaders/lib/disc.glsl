#include "./frame.glsl"
#include "./noise.glsl"

// A sun: `disc` is its radiance and its radius in radians. One smaller than a pixel spreads, and keeps its light.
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
  // On a ball a little wider than the disc, so that billows crowd towards the limb without pinching at it.
  vec3 ball = vec3(face, sqrt(max(0.02, 1.85 - apart * apart)));
  vec3 rise = vec3(0.0, -churn, 0.4 * churn);
  float large = skyBillow((ball + rise) * 0.25);
  float middle = skyBillow((ball + 0.16 * large + 1.25 * rise) * 0.6);
  float fine = skyBillow((ball + 0.09 * middle + 1.5 * rise) * 1.6);
  float bulge = large + 0.55 * middle + 0.22 * fine;

  float edge = 1.0 + fire.w * 0.3 * bulge;
  float soft = 0.7 * skyPixelAngle / radius + 0.012 * fire.w;
  float inside = smoothstep(edge + soft, edge - soft, apart);
  float facing = sqrt(max(0.0, 1.0 - apart * apart / (edge * edge)));
  // A billow's crown has met the air and cooled, and the core shows in the creases between them.
  float heat = clamp(0.12 + 0.62 * facing - 0.5 * large - 0.62 * middle - 0.42 * fine - 0.16 * face.y, 0.0, 1.25);
  vec3 glow = pow(max(fire.rgb, 1e-4), vec3(1.35 * fire.w * (1.0 - heat)));
  return vec4(disc.rgb * glow, 1.0) * inside;
}
