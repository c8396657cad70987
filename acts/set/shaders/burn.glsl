// When the fire and the blast reach each tree. The trees and their flames must agree.
#include "./common.glsl"

// The second at which the tree that is rooted at `root` catches fire. The edge goes first.
float ignitionTime(vec3 root, float fireStart) {
  const float SPREAD_S_PER_M = 0.085;
  const float MEAN_DELAY_S = 4.6;
  float spread = SPREAD_S_PER_M * max(metresInland(root.xz), 0.0);
  float treeOffset = 2.0 * sin(1.7 * root.x + 2.3 * root.z);
  float standOffset = 1.3 * sin(0.09 * root.x + 4.0);
  return fireStart + spread + MEAN_DELAY_S + treeOffset + standOffset;
}

// How far the blast has pushed a tree's top north, as a share of its height. It springs back, but
// not all the way.
float blastLean(vec3 root, float time, float blastTime) {
  const float FRONT_Z_AT_CUE_M = 12.0;
  const float FRONT_M_PER_S = 70.0;
  const float LASTING_LEAN = 0.07;
  float since = max(0.0, time - blastTime + (root.z - FRONT_Z_AT_CUE_M) / FRONT_M_PER_S);
  float onset = 1.0 - exp(-5.0 * since);
  float damping = exp(-0.33 * since);
  float swing = 0.26 + 0.12 * cos(3.3 * since + root.x);
  return onset * (LASTING_LEAN + damping * swing);
}
