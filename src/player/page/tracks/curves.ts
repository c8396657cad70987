import {
  COMPONENT_COLORS,
  sampleCurves,
  traceCurve,
  type Curve,
  type CurveKey,
} from "../../../inspect/curve.js";
import { formatPlace, formatSeconds, formatValue, hexOf } from "../../../inspect/format.js";
import { notableSeries, seriesOf, type Series } from "../../../inspect/series.js";
import { tripleAt } from "../../../model/math.js";
import type { SkyModel } from "../../../model/sky-model.js";
import type { Vec3 } from "../../../timeline/color.js";
import { div, html, onChoose, setText, span, svg, wrappable } from "../dom.js";
import { icon } from "../icons.js";
import type { TimeWindow } from "./time-window.js";

const HEIGHT = 26;
const PIXELS_PER_SAMPLE = 6;
/** How many curves show until the viewer chooses. */
const USUAL_COUNT = 3;

/** A key's diamond covers another that is closer than this. */
const COVERED_PIXELS = 4;

interface Row {
  series: Series;
  value: HTMLElement;
  body: HTMLElement;
}

/**
 * Chosen channels as curves with their keys. They are for reading: the timeline's file is where
 * they are edited.
 */
export class Curves {
  readonly element = div("curves");
  readonly picker = html("select", {
    "aria-label": "Add a curve",
    title: "Show a channel as a curve",
  });
  readonly #onChange: () => void;
  #model: SkyModel | undefined;
  #all = new Map<string, Series>();
  /** Absent until the viewer has chosen. */
  #names: string[] | undefined;
  #rows: Row[] = [];

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    // An arrow key on a closed dropdown would choose the first curve unseen.
    this.picker.addEventListener("keydown", (event) => {
      if (event.key.startsWith("Arrow") && "showPicker" in this.picker) {
        event.preventDefault();
        this.picker.showPicker();
      }
    });
    onChoose(this.picker, () => {
      this.#choose([...this.#shownNames(), this.picker.value]);
      this.picker.selectedIndex = 0;
      this.element.scrollTop = this.element.scrollHeight;
    });
  }

  setFilm(model: SkyModel): void {
    this.#model = model;
    this.#all = seriesOf(model);
    const isKeyed = (series: Series): boolean => series.stretches().length > 0;
    const group = (label: string, keyed: boolean): HTMLElement => {
      const members = [...this.#all.values()].filter((series) => isKeyed(series) === keyed);
      return html("optgroup", { label }, ...members.map(({ name }) => new Option(name, name)));
    };
    this.picker.replaceChildren(
      html("option", { hidden: "" }, "+ Add a curve"),
      group("Keyed", true),
      group("Constant or derived", false),
    );
    const notable = notableSeries(this.#all);
    const keyedFirst = new Set([...notable.filter(isKeyed), ...notable]);
    const usualNames = [...keyedFirst].slice(0, USUAL_COUNT).map(({ name }) => name);
    this.#build(this.#names ?? usualNames);
  }

  draw(view: TimeWindow, width: number): void {
    if (!this.#model) {
      return;
    }
    const curves = sampleCurves(
      this.#model.timeline,
      this.#rows.map(({ series }) => series),
      view,
      Math.max(2, Math.round(width / PIXELS_PER_SAMPLE)),
    );
    curves.forEach((curve, i) => this.#rows[i].body.replaceChildren(this.#trace(curve, width)));
  }

  update(t: number): void {
    for (const { series, value } of this.#rows) {
      setText(value, series.isColor ? hexOf(series.at(t) as Vec3) : formatValue(series.at(t)));
    }
  }

  #shownNames(): string[] {
    return this.#rows.map(({ series }) => series.name);
  }

  #choose(names: string[]): void {
    this.#names = [...new Set(names)];
    this.#build(this.#names);
    this.#onChange();
  }

  #build(names: string[]): void {
    this.#rows = names
      .filter((name) => this.#all.has(name))
      .map((name) => ({
        series: this.#all.get(name)!,
        value: span("value"),
        body: div("lane-body"),
      }));
    this.element.replaceChildren(...this.#rows.map((row) => this.#laneOf(row)));
  }

  #laneOf({ series: { name }, value, body }: Row): HTMLElement {
    const attributes = { "aria-label": `Hide ${name}`, title: "Hide this curve" };
    const hide = html("button", attributes, icon("clear"));
    hide.addEventListener("click", () =>
      this.#choose(this.#shownNames().filter((each) => each !== name)),
    );
    const label = html("span", { class: "name", title: name }, ...wrappable(name));
    return div("lane curve", div("lane-head", label, value, hide), body);
  }

  #trace(curve: Curve, width: number): SVGElement {
    const { paths, keys } = traceCurve(curve, width, HEIGHT);
    const plot = svg("svg", { width, height: HEIGHT });
    const isSingle = paths.length === 1;
    if (isSingle) {
      plot.append(svg("path", { class: "under", d: `${paths[0]}V${2 * HEIGHT}H0z` }));
    }
    paths.forEach((d, component) => {
      const stroke = isSingle ? "currentColor" : COMPONENT_COLORS[component];
      plot.append(svg("path", { class: "line", d, stroke }));
    });
    keys.forEach(({ x, y }) => {
      const diamond = svg("path", { class: "key", d: `M${x} ${y}m0-4l4 4l-4 4l-4-4z` });
      // Finding a key's line means indexing its file, so that waits for the pointer.
      const addTooltip = (): void => {
        const isHere = (i: number): boolean =>
          Math.hypot(keys[i].x - x, keys[i].y - y) < COVERED_PIXELS;
        const texts = curve.keys.filter((_, i) => isHere(i)).map((key) => this.#describeKey(key));
        diamond.append(svg("title", {}, texts.join("\n")));
      };
      diamond.addEventListener("pointerenter", addTooltip, { once: true });
      plot.append(diamond);
    });
    return plot;
  }

  /** A key's value and time, and where it is written. */
  #describeKey({ t, track, index }: CurveKey): string {
    const value = track.width === 1 ? track.values[index] : tripleAt(track.values, 3 * index);
    const place = this.#model!.timeline.locate([...track.path, index]);
    const file = place.file?.split("/").pop();
    return `${formatValue(value)} at ${formatSeconds(t)}\n${formatPlace({ ...place, file })}`;
  }
}
