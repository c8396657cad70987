// A round body: a flat disc, or a sphere with a phase.
#include "./behind.glsl"
#ifdef MARIA
#include "./moon-surface.glsl"
#endif

uniform vec3 emissive;
uniform float opacity;
uniform float cellMaxBrightness;
// The face's right, its up, and the way to the eye, in sky space.
uniform mat3 globeAxes;
// The sine of the angular radius, and the metres to the centre.
uniform vec2 globeSize;
// Towards the light, in the face's axes.
uniform vec3 globeLight;
// How much of what lies behind is a skybox.
uniform float boxShare;
#ifdef GLOBE_PICTURE
uniform sampler2D globePicture;
uniform vec2 cellScroll;
#endif

varying vec3 vOffset;
varying vec3 vClip;

// The night side's glow under a full planet, as a share of the day side's. Film shows far more of
// it than a meter does.
const float EARTHSHINE = 0.004;

void main() {
  vec3 direction = normalize(vOffset);
  vec3 ray = direction * globeAxes;
  vec2 onDisc = ray.xy / globeSize.x;
  float pixel = max(length(dFdx(onDisc)), length(dFdy(onDisc)));
  float cover =
    clamp((1.0 - length(onDisc)) / pixel + 0.5, 0.0, 1.0) * cellAboveHorizon(direction) * opacity;
  onDisc /= max(1.0, length(onDisc) / max(1.0 - 0.25 * pixel, 0.5));
  vec3 normal = vec3(onDisc * (-ray.z - globeSize.x * sqrt(1.0 - dot(onDisc, onDisc))), 0.0);
  normal.z = sqrt(max(1.0 - dot(normal.xy, normal.xy), 1e-6));

  vec3 albedo = vec3(1.0);
  vec3 tilted = normal;
  #ifdef MARIA
  Ground ground = moonGround(normal, pixel / sqrt(max(normal.z, 0.1)));
  albedo = ground.albedo;
  // A slope that faces away is hidden by the ground in front of it, so the limb shows little
  // relief.
  tilted = normalize(normal - ground.slope * smoothstep(0.05, 0.7, normal.z));
  #endif
  #ifdef GLOBE_PICTURE
  #ifdef GLOBE_FLAT
  vec4 texel = texture(globePicture, 0.5 + 0.5 * onDisc + cellScroll);
  cover *= texel.a;
  #else
  vec4 texel = texture(
    globePicture,
    0.5 + vec2(atan(normal.x, normal.z) / 6.2831853, asin(normal.y) / 3.1415927) + cellScroll
  );
  #endif
  albedo = texel.rgb;
  #endif

  #ifdef GLOBE_FLAT
  float day = 1.0,
    shine = 1.0;
  #else
  // Dust follows Lommel and Seeliger's law, so a full moon is as bright at the limb as in the
  // middle.
  float day = smoothstep(-0.04 - pixel, 0.05 + pixel, dot(normal, globeLight));
  float incidence = max(dot(tilted, globeLight), 0.0);
  float shine =
    day *
    mix(
      2.0 * incidence / (incidence + max(tilted.z, 0.12)),
      incidence,
      0.3 + 0.15 * (1.0 - globeLight.z)
    );
  shine += EARTHSHINE * pow(0.5 - 0.5 * globeLight.z, 2.0);
  #endif
  vec3 face = cellCapped(emissive * albedo * shine, cellMaxBrightness);

  // The sky's own light is in front of the body, and only the stars are behind. A skybox is both,
  // so the night side lets it through.
  vec2 clip = vClip.xy / vClip.z;
  SkyAir veil = cellVeilAt(direction, clip, cellAirOver(globeSize.y));
  SkyAir dome = cellVeilAt(direction, clip, skyDistance);
  vec3 sky = skyRadiance(direction) * dome.kept + dome.added;
  gl_FragColor = vec4(
    face * veil.kept + mix(sky, veil.added, boxShare),
    cover * mix(1.0, day, boxShare)
  );
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}
