import { createSky } from "sky-director";
import { camera, caption, renderer, scene } from "../host.js";
import { sunset } from "../sunset.js";

const Sky = createSky(sunset);
await Sky.attach({ renderer, scene, camera });

renderer.setAnimationLoop((ms) => {
  const t = (ms / 1000) % sunset.duration;
  Sky.tick(t);
  renderer.render(scene, camera);
  caption.value = Sky.report(t).timecode;
});
