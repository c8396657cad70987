import { formatDegrees, hexOf } from "../../../inspect/format.js";
import { directionOf, RAD_PER_DEG } from "../../../model/math.js";
import type { Bearing, Report } from "../../../model/report.js";
import type { CameraPose } from "../../../model/shot.js";
import { div, setAttribute, setText, span, svg } from "../dom.js";
import { panel } from "./panel.js";

/** The horizon's radius. The zenith is the centre, and what has set lies in the band outside. */
const HORIZON = 44;
const BAND = 8;
/** The band reaches down to the end of astronomical twilight. */
const BAND_DEPTH_DEG = 18;

function pointAt(azimuth: number, radius: number): [x: string, y: string] {
  const [x, , z] = directionOf(azimuth, 0);
  return [(x * radius).toFixed(1), (z * radius).toFixed(1)];
}

function move(marker: SVGElement, { azimuth, elevation }: Bearing): void {
  const radius =
    elevation >= 0
      ? HORIZON * (1 - elevation / 90)
      : HORIZON + BAND * Math.min(1, -elevation / BAND_DEPTH_DEG);
  setAttribute(marker, "transform", `translate(${pointAt(azimuth, radius).join(" ")})`);
}

const formatBearing = ({ azimuth, elevation }: Bearing): string =>
  `${formatDegrees(azimuth)} / ${formatDegrees(elevation)}`;

/** The sky from above: where the key, the sun proxy and the camera point. */
export class Compass {
  readonly element: HTMLElement;
  readonly #view = svg("path", { class: "view" });
  readonly #key = svg("circle", { class: "key", r: 4 });
  readonly #proxy = svg("circle", { class: "proxy", r: 7 });
  readonly #texts = [span("value"), span("value"), span("value")];

  constructor() {
    const letters = ["N", "E", "S", "W"].map((letter, i) => {
      const [x, y] = pointAt(90 * i, HORIZON + BAND + 8);
      return svg("text", { x, y }, letter);
    });
    const dial = svg(
      "svg",
      { viewBox: "-66 -66 132 132", role: "img", "aria-label": "Compass" },
      svg("circle", { class: "below", r: HORIZON + BAND }),
      svg("circle", { class: "dome", r: HORIZON }),
      ...[1, 2].map((third) => svg("circle", { class: "grid", r: (HORIZON * third) / 3 })),
      svg("path", { class: "grid", d: `M${-HORIZON} 0H${HORIZON}M0 ${-HORIZON}V${HORIZON}` }),
      ...letters,
      this.#view,
      this.#proxy,
      this.#key,
    );
    const legend = [
      ["key", "Key"],
      ["proxy", "Sun proxy"],
      ["view", "Camera"],
    ].map(([kind, label], i) => div(`legend ${kind}`, span("label", label), this.#texts[i]));
    this.element = panel("Compass", div("compass", dial, div("legends", ...legend)));
  }

  update({ key, sky }: Report, camera: CameraPose, aspect: number): void {
    const halfWidthDeg = Math.atan(aspect * Math.tan((camera.fov / 2) * RAD_PER_DEG)) / RAD_PER_DEG;
    const edge = (side: number): string =>
      pointAt(camera.azimuth + side * halfWidthDeg, HORIZON).join(" ");
    setAttribute(this.#view, "d", `M0 0L${edge(-1)}A${HORIZON} ${HORIZON} 0 0 1 ${edge(1)}z`);
    setAttribute(this.#key, "fill", hexOf(key.color));
    setAttribute(this.#key, "visibility", key.source === "none" ? "hidden" : "visible");
    move(this.#key, key);
    move(this.#proxy, sky.sunProxy);
    const [keyText, proxyText, cameraText] = this.#texts;
    setText(keyText, key.source === "none" ? "none" : formatBearing(key));
    setText(proxyText, formatBearing(sky.sunProxy));
    setText(cameraText, formatBearing(camera));
  }
}
