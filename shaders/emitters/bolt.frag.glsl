#include "./output.glsl"

varying float vAcross;
varying vec3 vGlow;

void main() {
  float halo = 1.0 - abs(vAcross) / 12.0;
  writeParticle(
    vec3(0.0),
    0.0,
    vGlow * (exp(-0.5 * vAcross * vAcross) + vec3(0.008, 0.007, 0.014) * halo * halo * halo)
  );
}
