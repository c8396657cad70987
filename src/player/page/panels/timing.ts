import { div, setAttribute, svg } from "../dom.js";
import type { DrawnFrame } from "../viewer.js";
import { panel, showRows } from "./panel.js";

const FRAMES_SHOWN = 90;
const HEIGHT = 30;
/** A bar of full height took this many times the budget. */
const BUDGETS_SHOWN = 3;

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
      { class: "timing", viewBox: `0 0 ${FRAMES_SHOWN} ${HEIGHT}`, preserveAspectRatio: "none" },
      this.#bars,
      this.#lateBars,
      this.#budget,
    ),
    this.#rows,
  );

  record({ ms, width, height, isSharp }: DrawnFrame, budgetMs: number): void {
    this.#history.push(ms);
    if (this.#history.length > FRAMES_SHOWN) {
      this.#history.shift();
    }
    const y = (frameMs: number): string => {
      const share = frameMs / (BUDGETS_SHOWN * budgetMs);
      return (HEIGHT * Math.max(0, 1 - share)).toFixed(1);
    };
    const left = FRAMES_SHOWN - this.#history.length;
    let bars = "";
    let lateBars = "";
    this.#history.forEach((frameMs, i) => {
      const bar = `M${left + i + 0.5} ${HEIGHT}V${y(frameMs)}`;
      if (frameMs > budgetMs) {
        lateBars += bar;
      } else {
        bars += bar;
      }
    });
    setAttribute(this.#bars, "d", bars);
    setAttribute(this.#lateBars, "d", lateBars);
    setAttribute(this.#budget, "d", `M0 ${y(budgetMs)}H${FRAMES_SHOWN}`);
    showRows(this.#rows, [
      { label: "last frame", text: `${ms.toFixed(1)} ms of ${budgetMs.toFixed(1)}` },
      { label: "drawn at", text: `${width} × ${height}${isSharp ? "" : ", reduced"}` },
    ]);
  }
}
