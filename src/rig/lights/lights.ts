import { DirectionalLight, HemisphereLight } from "three";
import { deckClosure, deckCover } from "../../model/deck.js";
import { DERIVED } from "../../model/state.js";
import { CH } from "../../timeline/layout.js";
import { slotOf } from "../frame.js";
import type { Part, Stagecraft } from "../part.js";
import { copyDirection } from "../uniforms.js";
import { KeyShadow } from "./shadow.js";

const KEY_DIRECTION = slotOf("skyKeyDirection");
const KEY_LIGHT = slotOf("skyKeyLight");
const SUN_DIRECTION = slotOf("skySunDirection");
const AMBIENT = slotOf("skyAmbient");
const AMBIENT_BELOW = slotOf("skyAmbientBelow");
const AMBIENT_LEAN = slotOf("skyAmbientLean");

/** How far from the origin the directional lights stand, for a host's helpers. */
const LIGHT_DISTANCE_M = 1000;

/** The three lights, and their values in the frame. */
export function createLights(craft: Stagecraft): Part {
  const { root, frame, shown } = craft;
  const { data } = frame;
  const key = Object.assign(new DirectionalLight(), { name: "Sky_key" });
  const proxy = Object.assign(new DirectionalLight(0xffffff, 0), { name: "Sky_sunproxy" });
  const ambient = Object.assign(new HemisphereLight(), { name: "Sky_ambient" });
  const shadow = new KeyShadow(key, craft);
  // Cloning a light clones its target, so that cannot be the group that holds the light.
  const target = Object.assign((proxy.target = key.target), { name: "Sky_target" });
  // Any layer's camera is lit. No shader spends time on the proxy.
  key.layers.enableAll();
  ambient.layers.enableAll();
  proxy.layers.disableAll();
  // three takes a hemisphere's up from its place in the world, which the ground level must not
  // move.
  ambient.matrixWorld.makeTranslation(0, 1, 0);
  ambient.matrixWorldAutoUpdate = false;
  root.add(key, proxy, ambient, target);

  return {
    tick({ state: { values } }) {
      copyDirection(data, KEY_DIRECTION, values, CH.key);
      copyDirection(data, SUN_DIRECTION, values, CH.sky.sunProxy);
      key.position.fromArray(data, KEY_DIRECTION).multiplyScalar(LIGHT_DISTANCE_M);
      proxy.position.fromArray(data, SUN_DIRECTION).multiplyScalar(LIGHT_DISTANCE_M);
      key.color.fromArray(values, CH.key.color);
      key.intensity = shown.key ? values[CH.key.intensity] : 0;
      ambient.color.fromArray(values, CH.ambient.color);
      ambient.intensity = shown.ambient ? values[CH.ambient.intensity] : 0;
      frame.setTriple(KEY_LIGHT, values, CH.key.color, key.intensity);
      frame.setTriple(AMBIENT, values, CH.ambient.color, ambient.intensity);
      frame.setTriple(AMBIENT_LEAN, values, DERIVED.ambientSunwardGain);

      const keyOnGround = shown.ambient
        ? Math.max(0, data[KEY_DIRECTION + 1]) * (1 - deckCover(values) * (1 - deckClosure(values)))
        : 0;
      for (let c = 0; c < 3; c++) {
        data[AMBIENT_BELOW + c] =
          values[CH.sky.groundAlbedo + c] * (data[AMBIENT + c] + data[KEY_LIGHT + c] * keyOnGround);
      }
      ambient.groundColor
        .fromArray(data, AMBIENT_BELOW)
        .multiplyScalar(ambient.intensity > 0 ? 1 / ambient.intensity : 0);
      shadow.set(values, shown.shadows && key.intensity > 0 && values[CH.key.shadows] > 0);
    },
    beforeDraw(camera, depth) {
      if (depth === 0) {
        shadow.follow(camera);
      }
    },
    dispose() {
      shadow.dispose();
      root.remove(key, proxy, ambient, target);
    },
  };
}
