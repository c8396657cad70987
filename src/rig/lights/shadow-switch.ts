import type { WebGLRenderer } from "three";

const borrowed = new WeakMap<WebGLRenderer, { skies: number; wasEnabled: boolean }>();

/**
 * Turns a renderer's shadow maps on. They go back to how they were once every sky that did so has
 * called the result.
 */
export function borrowShadows(renderer: WebGLRenderer): () => void {
  const loan = borrowed.get(renderer) ?? { skies: 0, wasEnabled: renderer.shadowMap.enabled };
  borrowed.set(renderer, loan);
  loan.skies++;
  renderer.shadowMap.enabled = true;
  return () => {
    if (--loan.skies > 0) {
      return;
    }
    renderer.shadowMap.enabled = loan.wasEnabled;
    borrowed.delete(renderer);
  };
}
