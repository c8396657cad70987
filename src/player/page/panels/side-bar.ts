import { counted, formatNumber } from "../../../inspect/format.js";
import { summarize, type Row } from "../../../inspect/summary.js";
import type { Report } from "../../../model/report.js";
import { PART_NAMES } from "../../../rig/part.js";
import { secondsAt } from "../../../time/rate.js";
import { cameraPoseOf } from "../camera-pose.js";
import { div, html } from "../dom.js";
import type { DrawnFrame, Viewer } from "../viewer.js";
import { CellPanel } from "./cell.js";
import { Compass } from "./compass.js";
import { panel, showRows } from "./panel.js";
import { Timing } from "./timing.js";

function partSwitches(viewer: Viewer): HTMLElement {
  const switches = PART_NAMES.map((name) => {
    const box = html("input", { type: "checkbox", checked: "", name });
    box.addEventListener("change", () => {
      viewer.shown[name] = box.checked;
      viewer.invalidate();
    });
    return html("label", {}, box, name);
  });
  return panel("Rig", div("switches", ...switches));
}

/** A row for each emitter that is at work, and one that counts the rest. */
function particleRows({ rates, particles }: Report): Row[] {
  const emitters = Object.keys(rates);
  const busy = emitters.filter((name) => particles[name] + rates[name] > 0);
  const rows = busy.map((name) => {
    const count = particles[name].toLocaleString("en");
    return { label: name, text: `${count} at ${formatNumber(rates[name])} /s` };
  });
  const idle = emitters.length - busy.length;
  if (idle > 0) {
    rows.push({ label: `${counted(idle, "emitter")} idle`, text: "" });
  }
  return rows;
}

/** The panels beside the picture. They describe the frame that is showing. */
export class SideBar {
  readonly element: HTMLElement;
  readonly #viewer: Viewer;
  readonly #compass = new Compass();
  readonly #timing = new Timing();
  readonly #report = div("report");
  readonly #cell = new CellPanel();
  readonly #particles = div("rows");

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    const panels = [
      this.#compass.element,
      this.#timing.element,
      partSwitches(viewer),
      panel("Particles", this.#particles),
      this.#cell.element,
      panel("Report", this.#report),
    ];
    this.element = html("aside", { tabindex: -1 }, ...panels);
  }

  update(frame: DrawnFrame): void {
    const project = this.#viewer.project!;
    const { Sky, camera } = project;
    const report = Sky.report(frame.t);
    this.#timing.record(frame, 1000 * secondsAt(1, Sky.timeline.fps));
    this.#compass.update(report, cameraPoseOf(project), camera.aspect);

    showRows(this.#particles, particleRows(report));
    this.#particles.parentElement!.hidden = Object.keys(report.rates).length === 0;

    this.#cell.update(Sky);

    summarize(Sky, frame.t).forEach(({ title, rows }, i) => {
      if (i >= this.#report.children.length) {
        this.#report.append(html("section", {}, html("h3", {}, title), div("rows")));
      }
      showRows(this.#report.children[i].lastElementChild as HTMLElement, rows);
    });
  }
}
