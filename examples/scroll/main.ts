import { gsap } from "gsap";
import { ScrollTrigger } from "gsap/ScrollTrigger";
import { createDirector, createSky } from "sky-director";
import { camera, caption, renderer, scene } from "../host.js";
import { sunset } from "../sunset.js";

gsap.registerPlugin(ScrollTrigger);

const Sky = createSky(sunset);
await Sky.attach({ renderer, scene, camera });
const director = createDirector({ Sky, renderer, scene, camera });

// gsap owns the clock. Leave out scrollTrigger, and give a duration, for a tween that plays by
// itself.
const film = { t: 0 };
function draw(): void {
  director.draw(film.t);
  caption.value = Sky.report(film.t).timecode;
}
gsap.to(film, {
  t: sunset.duration,
  ease: "none",
  onUpdate: draw,
  scrollTrigger: { start: 0, end: "max", scrub: true },
});

addEventListener("resize", draw);
draw();
