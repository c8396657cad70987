import {
  createDirector,
  createSky,
  defineTimeline,
  parseTimeline,
  type Timeline,
} from "sky-director";
import { camera, caption, renderer, scene } from "../host.js";

const LOOKS = ["clear-noon", "moonlit", "mars"] as const;

// defineTimeline gives completion, and makes a misspelt channel or look a type error.
const weather = (look: (typeof LOOKS)[number]): Timeline =>
  parseTimeline(
    defineTimeline({
      version: 1,
      fps: 24,
      duration: 600,
      acts: [{ name: "weather", start: 0, look }],
    }),
  );

const Sky = createSky(weather("clear-noon"));
await Sky.attach({ renderer, scene, camera });
const director = createDirector({ Sky, renderer, scene, camera });

function show(look: string): void {
  director.draw(10);
  caption.value = look;
}
show("clear-noon");
// A resize clears the canvas.
addEventListener("resize", () => director.draw());

for (const look of LOOKS) {
  const button = document.createElement("button");
  button.textContent = look;
  document.querySelector("nav")!.append(button);
  button.addEventListener("click", async () => {
    await Sky.setTimeline(weather(look));
    show(look);
  });
}
