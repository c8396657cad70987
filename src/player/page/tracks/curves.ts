import { COMPONENT_COLORS, sampleCurves, traceCurve, type Curve } from "../../../inspect/curve.js";
import { formatPlace, formatSeconds, formatValue, hexOf } from "../../../inspect/format.js";
import { explainSeries } from "../../../inspect/report.js";
import { notableSeries, seriesOf, type Series } from "../../../inspect/series.js";
import type { SkyModel } from "../../../model/sky-model.js";
import type { Vec3 } from "../../../timeline/color.js";
import { div, html, setText, span, svg } from "../dom.js";
import { icon } from "../icons.js";
import type { TimeWindow } from "./time-window.js";

const HEIGHT = 26;
const PIXELS_PER_SAMPLE = 6;
const USUAL_COUNT = 3;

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
    this.picker.addEventListener("change", () => {
      this.#choose([...this.#shownNames(), this.picker.value]);
      this.picker.selectedIndex = 0;
      this.picker.blur();
      this.element.scrollTop = this.element.scrollHeight;
    });
  }

  setFilm(model: SkyModel): void {
    this.#model = model;
    this.#all = seriesOf(model);
    const isKeyed = (series: Series): boolean => series.stretches().length > 0;
    const group = (label: string, wanted: boolean): HTMLElement =>
      html(
        "optgroup",
        { label },
        ...[...this.#all.values()]
          .filter((each) => isKeyed(each) === wanted)
          .map(({ name }) => new Option(name, name)),
      );
    this.picker.replaceChildren(
      html("option", { hidden: "" }, "+ Add a curve"),
      group("Keyed", true),
      group("Constant or derived", false),
    );
    const notable = notableSeries(this.#all);
    this.#build(
      this.#names ??
        [...new Set([...notable.filter(isKeyed), ...notable])]
          .slice(0, USUAL_COUNT)
          .map(({ name }) => name),
    );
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
    this.#build((this.#names = [...new Set(names)]));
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
    this.element.replaceChildren(
      ...this.#rows.map(({ series: { name }, value, body }) => {
        const remove = html(
          "button",
          { "aria-label": `Hide ${name}`, title: "Hide this curve" },
          icon("clear"),
        );
        remove.addEventListener("click", () =>
          this.#choose(this.#shownNames().filter((each) => each !== name)),
        );
        return div(
          "lane curve",
          div("lane-head", html("span", { class: "name", title: name }, name), value, remove),
          body,
        );
      }),
    );
  }

  #trace(curve: Curve, width: number): SVGElement {
    const { paths, keys } = traceCurve(curve, width, HEIGHT);
    const isSingle = paths.length === 1;
    return svg(
      "svg",
      { width, height: HEIGHT },
      ...(isSingle ? [svg("path", { class: "under", d: `${paths[0]}V${2 * HEIGHT}H0z` })] : []),
      ...paths.map((d, part) =>
        svg("path", {
          class: "line",
          d,
          stroke: isSingle ? "currentColor" : COMPONENT_COLORS[part],
        }),
      ),
      ...keys.map(({ x, y }, i) =>
        this.#key(
          curve.series,
          curve.keys[i],
          svg("path", { class: "key", d: `M${x} ${y}m0-4l4 4l-4 4l-4-4z` }),
        ),
      ),
    );
  }

  /** Finding a key's line means indexing its file, so that waits for the pointer. */
  #key(series: Series, t: number, mark: SVGElement): SVGElement {
    const describe = (): void => {
      const { place, keys } = explainSeries(this.#model!, series, t).from.at(-1)!;
      const written = keys[0]?.place ?? place;
      mark.append(
        svg(
          "title",
          {},
          `${formatValue(series.at(t))} at ${formatSeconds(t)}${written ? `\n${formatPlace({ ...written, file: written.file?.split("/").pop() })}` : ""}`,
        ),
      );
    };
    mark.addEventListener("pointerenter", describe, { once: true });
    return mark;
  }
}
