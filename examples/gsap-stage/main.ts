import { gsap } from "gsap";
import { createDirector, createSky, type Stage } from "sky-director";
import { camera, caption, knot, renderer, scene } from "../host.js";
import { sunset } from "../sunset.js";

// fromTo, and no two tweens on one value at once: then the timeline has one answer for each second.
const dance = gsap
  .timeline({ paused: true })
  .fromTo(knot.position, { y: 5 }, { y: 1.6, duration: 2, ease: "bounce.out" })
  .fromTo(knot.rotation, { y: 0 }, { y: Math.PI, duration: 4, ease: "power2.inOut" });

const dancer: Stage = {
  name: "dance",
  tick(t) {
    dance.time(t, true);
  },
};

const slider = document.querySelector("input")!;
const readout: Stage = {
  name: "readout",
  tick(t) {
    slider.valueAsNumber = t;
    caption.value = Sky.report(t).timecode;
  },
};

const Sky = createSky(sunset);
await Sky.attach({ renderer, scene, camera });
const director = createDirector({
  Sky,
  renderer,
  scene,
  camera,
  stages: [dancer, readout],
  loop: true,
});
director.play();
// A resize clears the canvas, and a paused director draws only when it is asked.
addEventListener("resize", () => director.draw());

slider.addEventListener("input", () => {
  director.pause();
  director.seek(slider.valueAsNumber);
});
