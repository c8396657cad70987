import { DirectionalLight, HemisphereLight } from "three";
import type { MaterialPatcher } from "../../backend/backend.js";
import { deckClosure, deckCover } from "../../model/deck.js";
import { DERIVED } from "../../model/state.js";
import { CH } from "../../timeline/layout.js";
import type { Part, RigContext } from "../part.js";
import { copyDirection, copyVec3 } from "../uniforms.js";
import { KeyShadow } from "./key-shadow.js";

/** How far from the origin the directional lights stand, for a host's helpers. */
const LIGHT_DISTANCE_M = 1000;

/** The three lights, and their values in the frame. */
export function createLights(context: RigContext, patcher: MaterialPatcher): Part {
  const { root, frame, shown } = context;
  const { lights } = frame;
  const key = Object.assign(new DirectionalLight(), { name: "Sky_key" });
  const proxy = Object.assign(new DirectionalLight(0xffffff, 0), { name: "Sky_sunproxy" });
  const ambient = Object.assign(new HemisphereLight(), { name: "Sky_ambient" });
  const shadow = new KeyShadow(key, context);
  // Cloning a light clones its target, so that cannot be the group that holds the light.
  key.target.name = "Sky_target";
  proxy.target = key.target;
  // Any layer's camera is lit. No shader spends time on the proxy.
  key.layers.enableAll();
  ambient.layers.enableAll();
  proxy.layers.disableAll();
  // three takes a hemisphere's up from its place in the world, which the ground level must not
  // move.
  ambient.matrixWorld.makeTranslation(0, 1, 0);
  ambient.matrixWorldAutoUpdate = false;
  root.add(key, proxy, ambient, key.target);

  function setKey(values: Float64Array): void {
    copyDirection(lights.keyDirection, values, CH.key);
    key.position.fromArray(lights.keyDirection).multiplyScalar(LIGHT_DISTANCE_M);
    key.color.fromArray(values, CH.key.color);
    key.intensity = shown.key ? values[CH.key.intensity] : 0;
    copyVec3(lights.keyIrradiance, values, CH.key.color, key.intensity);
    shadow.set(values, shown.shadows && key.intensity > 0 && values[CH.key.shadows] > 0);
  }

  function setProxy(values: Float64Array): void {
    copyDirection(lights.sunDirection, values, CH.sky.sunProxy);
    proxy.position.fromArray(lights.sunDirection).multiplyScalar(LIGHT_DISTANCE_M);
  }

  /** From below comes what the ground gives back of the sky and of the key. */
  function setAmbient(values: Float64Array): void {
    ambient.color.fromArray(values, CH.ambient.color);
    ambient.intensity = shown.ambient ? values[CH.ambient.intensity] : 0;
    copyVec3(lights.ambientAbove, values, CH.ambient.color, ambient.intensity);
    copyVec3(lights.ambientSunwardGain, values, DERIVED.ambientSunwardGain);

    // A closed deck has already dimmed the key itself.
    const shadedShare = deckCover(values) * (1 - deckClosure(values));
    const keyOnGround = shown.ambient ? Math.max(0, lights.keyDirection[1]) * (1 - shadedShare) : 0;
    for (let c = 0; c < 3; c++) {
      const onGround = lights.ambientAbove[c] + lights.keyIrradiance[c] * keyOnGround;
      lights.ambientBelow[c] = values[CH.sky.groundAlbedo + c] * onGround;
    }
    const perIntensity = ambient.intensity > 0 ? 1 / ambient.intensity : 0;
    ambient.groundColor.fromArray(lights.ambientBelow).multiplyScalar(perIntensity);
  }

  return {
    tick({ state: { values } }) {
      setKey(values);
      setProxy(values);
      setAmbient(values);
    },
    beforeDraw(camera, nesting) {
      if (nesting === 0) {
        shadow.viewer = camera;
      }
      frame.camera.keyNumber = patcher.lightNumber(key, camera);
      frame.camera.ambientNumber = patcher.lightNumber(ambient, camera);
    },
    contextRestored() {
      key.shadow.needsUpdate = true;
    },
    dispose() {
      key.dispose();
      root.remove(key, proxy, ambient, key.target);
    },
  };
}
