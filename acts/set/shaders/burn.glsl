#include "./story.glsl"

// When the tree that is rooted at `root` catches. The edge goes first.
float caughtAt(vec3 root) {
  return fireStart +
  0.085 * max(inland(root.xz), 0.0) +
  4.6 +
  2.0 * sin(1.7 * root.x + 2.3 * root.z) +
  1.3 * sin(0.09 * root.x + 4.0);
}

// How far the blast has pushed a tree's top north, as a share of its height. It springs back, but
// not all the way.
float blownAt(vec3 root) {
  float since = max(0.0, time - blastTime + (root.z - 12.0) / 70.0);
  return (1.0 - exp(-5.0 * since)) *
  (0.07 + exp(-0.33 * since) * (0.26 + 0.12 * cos(3.3 * since + root.x)));
}
