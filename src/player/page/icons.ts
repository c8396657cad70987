import { svg } from "./dom.js";

/** Strokes on a 16-pixel square. A closed shape that begins with "!" is filled. */
const ICONS = {
  play: "!M5 3v10l8-5z",
  pause: "!M4.5 3.5h1.5v9h-1.5zM10 3.5h1.5v9h-1.5z",
  start: "!M3.5 4v8M12.5 4v8l-6-4z",
  end: "!M12.5 4v8M3.5 4v8l6-4z",
  back: "M10 4l-4 4l4 4",
  forward: "M6 4l4 4l-4 4",
  previousCue: "M5 5l-3 3l3 3M11 5l3 3l-3 3l-3-3z",
  nextCue: "M11 5l3 3l-3 3M5 5l3 3l-3 3l-3-3z",
  markIn: "M10.5 2.5c-4 0-1 5.5-5 5.5c4 0 1 5.5 5 5.5",
  markOut: "M5.5 2.5c4 0 1 5.5 5 5.5c-4 0-1 5.5-5 5.5",
  clear: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  loop:
    "M2.5 8v-1a2.5 2.5 0 0 1 2.5-2.5h8m-2-2l2 2l-2 2" +
    "M13.5 8v1a2.5 2.5 0 0 1-2.5 2.5h-8m2-2l-2 2l2 2",
  sound: "M2 6v4h2.5l3.5 3v-10l-3.5 3zM10.5 6a3 3 0 0 1 0 4M12.5 4.2a5.6 5.6 0 0 1 0 7.6",
  mute: "M2 6v4h2.5l3.5 3v-10l-3.5 3zM11 6.3l3.4 3.4M14.4 6.3l-3.4 3.4",
  zoomIn: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.5 10.5l3.5 3.5M5 7h4M7 5v4",
  zoomOut: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.5 10.5l3.5 3.5M5 7h4",
  fit: "M2 4v8M14 4v8M4.5 8h7M6.2 6l-2 2l2 2M9.8 6l2 2l-2 2",
  camera: "M1.5 4.5h9v7h-9zM10.5 7l4-2v6l-4-2",
  save: "M8 2.5v7.5m-3-3l3 3l3-3M2.5 11v2.5h11v-2.5",
  fullScreen: "M2.5 6v-3.5h3.5M10 2.5h3.5v3.5M13.5 10v3.5h-3.5M6 13.5h-3.5v-3.5",
  panels: "M2 3h12v10h-12zM10 3v10",
  keys: "M1.5 4h13v8h-13zM4.2 6.7h.1M6.7 6.7h.1M9.2 6.7h.1M11.7 6.7h.1M5.5 9.5h5",
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGSVGElement {
  const path = ICONS[name];
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: path.replace("!", ""), fill: path.startsWith("!") ? "currentColor" : "none" }),
  );
}
