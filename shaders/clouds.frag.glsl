// The clouds along one line of sight: the light that they add, and the share of the sky behind that
// shows.
#include "./lib/backdrop.glsl"
#include "./lib/air.glsl"
#include "./lib/cloud-light.glsl"

uniform vec3 beamOnCirrus;
// The weather above which there is cirrus, and its strength.
uniform vec2 cirrus;
uniform float shafts;
uniform float texelAngle;
varying vec2 vClip;

const float PLANET_M = 6371e3;
const float CIRRUS_M = 8000.0;
const float FARTHEST_M = 70e3;

// The ground curves away, so that a layer comes down to the horizon.
vec3 pointAt(vec3 view, float metres) {
  return skyEye + view * metres + vec3(0.0, metres * metres / (2.0 * PLANET_M), 0.0);
}

// The two distances at which the line of sight is at a height. With no such place, both are the
// nearest that it comes.
vec2 crossings(vec3 view, float height) {
  float gap = 2.0 * (height - skyEye.y) / PLANET_M;
  float root = sqrt(max(0.0, view.y * view.y + gap));
  // The second form avoids subtracting two numbers that are nearly the same.
  return PLANET_M * vec2(-view.y - root, view.y > 0.0 ? gap / (view.y + root) : root - view.y);
}

// Lays the air between the eye and a cloud over it.
vec3 hazed(vec3 light, float alpha, vec3 view, float metres, vec3 sky) {
  vec3 kept = skyClearKept(view.y * metres, 0.7 * metres) * exp(-metres / 70e3);
  return mix(sky * alpha, light, kept);
}

vec4 highLayer(vec3 view, vec3 sky) {
  float metres = crossings(view, max(CIRRUS_M, skyDeckBase + skyDeckThickness)).y;
  if (cirrus.y == 0.0 || view.y <= 0.0 || metres <= 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
  vec2 place = ((skyEye.xz + view.xz * metres) / skyDrift.w + skyDrift.xz) / SKY_CLOUD_PERIOD;
  vec4 broad = skyWeatherAt(place + 0.37);
  // Fibres are noise drawn out along the wind aloft, and bent by broader noise.
  vec2 combed =
    vec2(place.x + place.y, 4.0 * (place.y - place.x)) +
    vec2(0.02, 0.055) * broad.y +
    0.006 * broad.z;
  float near = exp(-metres / 45e3);
  float fibres = 0.55 * skyWeatherAt(combed).w + 0.3 * near * skyWeatherAt(combed * 3.0).z;
  float amount = max(
    0.0,
    0.55 * broad.y + 0.4 * broad.z + fibres * (0.35 + 0.65 * near) - cirrus.x + 0.25
  );
  float alpha =
    (1.0 - exp(-0.2 * amount * amount / (0.4 + amount) / (view.y + 0.25))) *
    cirrus.y *
    smoothstep(0.01, 0.1, view.y);
  float cosAngle = dot(view, beamDirection);
  vec3 light = albedo * (beamOnCirrus * (0.5 * skyLobe(cosAngle, 0.7) + 0.13) + 0.9 * clearSky);
  return vec4(hazed(light * alpha, alpha, view, 0.6 * metres, sky), 1.0 - alpha);
}

// Steps shrink as they near a cloud and start from its surface, so neighbouring pixels agree with
// no jitter to hide.
vec4 deck(vec3 view, vec3 sky, out float reached) {
  vec2 base = crossings(view, skyDeckBase);
  vec2 top = crossings(view, skyDeckBase + skyDeckThickness);
  bool isUnder = skyEye.y < skyDeckBase;
  float metres = isUnder ? base.y : max(top.x, 0.0);
  float end = min(FARTHEST_M, !isUnder && base.x > 0.0 && base.x < base.y ? base.x : top.y);
  reached = metres;
  if (skyDeckExtinction == 0.0 || metres >= end || isUnder && view.y < 0.0)
    return vec4(0.0, 0.0, 0.0, 1.0);

  vec3 phases = skyCloudPhases(dot(view, beamDirection));
  vec4 sum = vec4(0.0);
  float through = 1.0;
  float before = -1.0;
  float stride = 0.0;
  for (float i = 0.0; i < STEPS; i++) {
    vec3 point = pointAt(view, metres);
    float fine = smoothstep(42e3, 9e3, metres / skyDrift.w);
    SkyCloud cloud = skyCloudAt(point, OCTAVES, fine);
    // An edge is never sharper than the map can hold, so far clouds do not step.
    float blur = 5.0 * texelAngle * metres;
    cloud.inside += 0.12 * blur;
    float taken =
      through *
      (1.0 -
        exp(
          -skyDeckExtinction * stride * skyCloudBetween(before, cloud.inside, skyDeckEdge + blur)
        ));
    if (taken > 0.001) {
      // The light is that of where the step's cloud is, which after a long step is nearer than its
      // end.
      float from = before < 0.0 ? before / (before - cloud.inside) : 0.0;
      float to = cloud.inside < 0.0 ? before / (before - cloud.inside) : 1.0;
      float along = from + min(0.5 * (to - from), 1.2 / (skyDeckExtinction * stride));
      SkyCloud lit = SkyCloud(mix(before, cloud.inside, along), cloud.overhead, cloud.crown);
      sum +=
        taken *
        vec4(
          skyCloudLight(pointAt(view, metres - stride * (1.0 - along)), lit, phases, fine),
          metres
        );
      through -= taken;
    }
    if (through < 0.02 || metres >= end) break;
    float spent = i / STEPS;
    // A soft cloud can take longer steps, unless it has the finest billows, which they would cut
    // into slices.
    float least =
      STRIDE *
      (0.5 * (OCTAVES > 2.0 ? min(skyDeckEdge, 55.0) : skyDeckEdge) + 0.006 * metres) *
      (1.0 + 7.0 * spent * spent * spent) *
      (2.0 - through);
    stride = min(max(least, -0.6 * cloud.inside), end - metres + 0.01);
    metres += stride;
    before = cloud.inside;
  }
  float alpha = 1.0 - through;
  if (alpha == 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
  float distance = sum.a / alpha;
  // What the march left out is made up, so that a thick cloud hides even the sun.
  float whole = min(1.0, alpha / 0.98) * smoothstep(FARTHEST_M, 0.6 * FARTHEST_M, distance);
  return vec4(hazed(sum.rgb * whole / alpha, whole, view, distance, sky), 1.0 - whole);
}

// The air under the deck is brighter where the key reaches it, and darker in a cloud's shade.
vec4 withShafts(vec4 clouds, vec3 view, float metres) {
  if (SHAFT_STEPS == 0.0 || shafts * skyShadeStrength == 0.0 || view.y <= 0.0) return clouds;
  metres = min(metres, 0.45 / skyShadeScale);
  float lit = 0.0;
  for (float i = 0.5; i < SHAFT_STEPS; i++) lit += skyCloudShade(view * metres * i / SHAFT_STEPS);
  lit /= max(SHAFT_STEPS, 1.0);
  float air = 1.0 - exp(-(skyHazeExtinction.g + 3e-5) * metres * shafts);
  // They fade out at the horizon, where the sky must meet the far ground in one colour.
  air *= smoothstep(0.0, 0.06, view.y) * (1.0 - skyDeckClosure);
  float forward = skyLobe(dot(view, skyKeyDirection), 0.6);
  clouds *= 1.0 - air * (1.0 - lit) * min(0.9, 0.3 + 1.5 * forward) * vec4(1.0, 1.0, 0.94, 1.0);
  return clouds + vec4(skyKeyLight * forward * air * lit * lit * skyDeckCover * 0.6, 0.0);
}

void main() {
  vec3 view = skyDirectionAt(vClip);
  gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
  if (view.y < 0.0 && skyEye.y < skyDeckBase) return;
  vec3 sky = skyRadiance(view);
  float reached;
  vec4 low = deck(view, sky, reached);
  vec4 high = low.a > 0.0 ? highLayer(view, sky) : low;
  gl_FragColor = withShafts(vec4(low.rgb + low.a * high.rgb, low.a * high.a), view, reached);
}
