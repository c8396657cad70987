#include "./cloud-field.glsl"
#include "./frame.glsl"

uniform vec3 beamDirection;
uniform vec3 beamOnDeck;
uniform vec3 clearSky;
uniform vec3 underClouds;
uniform vec3 albedo;
uniform vec3 emission;

// Henyey-Greenstein.
float skyLobe(float cosAngle, float g) {
  float spread = 1.0 + g * g - 2.0 * g * cosAngle;
  return 0.0795775 * (1.0 - g * g) / (spread * sqrt(spread));
}

// The phase of light scattered once, a few times, and so often that it has no direction left.
vec3 skyCloudPhases(float cosAngle) {
  return vec3(
    0.45 * skyLobe(cosAngle, 0.82) + 0.55 * skyLobe(cosAngle, -0.15),
    0.6 * skyLobe(cosAngle, 0.42) + 0.17 - 0.05 * cosAngle,
    0.1 - 0.035 * cosAngle
  );
}

// The optical depth towards the beam.
float skyDepthToBeam(vec3 point, float inside, float fine) {
  float metres = 0.0;
  float near = 0.0;
  for (float i = 1.0; i <= LIGHT_STEPS; i++) {
    float far = 900.0 * skyDrift.w * pow(0.025, 1.0 - i / LIGHT_STEPS);
    float next = skyCloudAt(
      point + beamDirection * far,
      i < 3.0
        ? min(OCTAVES, 2.0)
        : 1.0,
      fine
    ).inside;
    metres += skyCloudBetween(inside, next, 1.5 * skyDeckEdge) * (far - near);
    inside = next;
    near = far;
  }
  return metres * skyDeckExtinction;
}

// The light that leaves a cloud at a point, towards the eye.
vec3 skyCloudLight(vec3 point, SkyCloud cloud, vec3 phases, float fine) {
  float share = clamp((point.y - skyDeckBase) / skyDeckThickness, 0.0, 1.0);
  float buried = skyDeckExtinction * cloud.overhead;
  float open = clamp(0.72 + 0.9 * cloud.crown, 0.25, 1.2);

  vec3 light =
    clearSky * open * (0.42 + 0.75 / (1.0 + 0.16 * buried)) +
    skyAmbientBelow * 0.14 * (1.0 - share);
  if (skyDeckClosure < 1.0 && beamOnDeck != vec3(0.0)) {
    float depth = skyDepthToBeam(point, cloud.inside, fine);
    // Light gathers inside a cloud, so its thin rim is darker than its body when seen with the beam
    // behind the eye.
    float body = 0.8 + 0.2 * clamp(cloud.inside / skyDeckEdge, 0.0, 1.0);
    light +=
      beamOnDeck *
      dot(
        phases,
        vec3(
          exp(-depth),
          body * exp(-0.3 * depth),
          body * open / (1.0 + 0.2 * depth + 0.05 * buried)
        )
      );
  }
  light *= albedo;

  // Under a closed deck the light is what has soaked through, and the lumps that hang lowest have
  // the most cloud above them.
  float hanging = clamp(
    1.0 - (point.y - skyDeckBase) / (430.0 * skyDrift.w * skyDeckRelief),
    0.0,
    1.0
  );
  light = mix(light, underClouds * (1.95 - 1.65 * hanging), skyDeckClosure);
  // A glow comes from the fires below, so it is those lumps that catch it.
  light += emission * (0.12 + 2.3 * hanging * hanging) * open;

  if (skyFlashLight.b > 0.0) {
    vec3 fromFlash = (point - skyFlashPlace) / 1500.0;
    light += albedo * skyFlashLight * open * (1.6 - hanging) / (0.25 + dot(fromFlash, fromFlash));
  }
  return light;
}
