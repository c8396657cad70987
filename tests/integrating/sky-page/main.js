import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { createSky, loadTimeline } from "sky-director";

const [renderer, scene, camera] = [new WebGLRenderer(), new Scene(), new PerspectiveCamera()];
renderer.setSize(64, 36);
const Sky = createSky(await loadTimeline("timeline.json"));
await Sky.attach({ renderer, scene, camera });
for (const t of [0, 10]) {
  Sky.tick(t);
  renderer.render(scene, camera);
}
document.title = `stars ${Sky.report(10).sky.stars}`;
