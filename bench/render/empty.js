import { Color } from "three";

/**
 * No set and no sky, only a colour that changes. What is left to time is getting frames into a
 * file.
 */
export default function empty({ scene, Sky }) {
  for (const part of Object.keys(Sky.shown)) {
    Sky.shown[part] = false;
  }
  scene.background = new Color();
  return { name: "empty", tick: (t) => scene.background.setHSL(t / 10, 0.5, 0.3) };
}
