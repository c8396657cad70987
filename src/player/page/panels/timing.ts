import { div, setAttribute, svg } from "../dom.js";
import type { DrawnFrame } from "../viewer.js";
import { panel, showRows } from "./panel.js";

const KEPT = 90;
const HEIGHT = 30;

/** How long the last frames took, against the time that one has at the film's rate. */
export class Timing {
  readonly #history: number[] = [];
  readonly #rows = div("rows");
  readonly #bars = svg("path", { class: "bars" });
  readonly #lateBars = svg("path", { class: "bars late" });
  readonly #budget = svg("path", { class: "budget" });
  readonly element = panel(
    "Frame time",
    svg(
      "svg",
      { class: "timing", viewBox: `0 0 ${KEPT} ${HEIGHT}`, preserveAspectRatio: "none" },
      this.#bars,
      this.#lateBars,
      this.#budget,
    ),
    this.#rows,
  );

  record({ ms, width, height, isSharp }: DrawnFrame, budgetMs: number): void {
    if (this.#history.push(ms) > KEPT) {
      this.#history.shift();
    }
    const y = (each: number): string =>
      (HEIGHT * Math.max(0, 1 - each / (3 * budgetMs))).toFixed(1);
    const bars = (isLate: boolean): string =>
      this.#history
        .map((each, i) =>
          each > budgetMs === isLate
            ? `M${KEPT - this.#history.length + i + 0.5} ${HEIGHT}V${y(each)}`
            : "",
        )
        .join("");
    setAttribute(this.#bars, "d", bars(false));
    setAttribute(this.#lateBars, "d", bars(true));
    setAttribute(this.#budget, "d", `M0 ${y(budgetMs)}H${KEPT}`);
    showRows(this.#rows, [
      { label: "last frame", text: `${ms.toFixed(1)} ms of ${budgetMs.toFixed(1)}` },
      { label: "drawn at", text: `${width} × ${height}${isSharp ? "" : ", reduced"}` },
    ]);
  }
}
