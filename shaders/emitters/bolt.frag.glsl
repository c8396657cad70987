#include "./bolt-varyings.glsl"
#include "./output.glsl"

const vec3 HALO = vec3(0.008, 0.007, 0.014);

void main() {
  float core = exp(-0.5 * vAcross * vAcross);
  float nearness = 1.0 - abs(vAcross) / REACH_SIGMAS;
  writeParticle(vec3(0.0), 0.0, vGlow * (core + HALO * nearness * nearness * nearness));
}
