import { clamp } from "../model/math.js";
import type { Timeline } from "../timeline/timeline.js";
import { COMPONENT_COLORS, sampleCurves, traceCurve, type Curve, type Window } from "./curve.js";
import { escapeXml, formatNumber, shortened } from "./format.js";
import type { Series } from "./series.js";
import { ticksOf } from "./ticks.js";

const INK = {
  paper: "#141518",
  lane: "#1d1f24",
  grid: "#2c2f36",
  boundary: "#565c68",
  faint: "#9298a4",
  text: "#e4e6ea",
  line: "#7cc4ff",
  cue: "#f2b84b",
};
const LEFT = 76;
const RIGHT = 24;
const HEADER = 60;
const TITLE = 26;
const LANE = 72;
const INSET = 8;
const FOOTER = 34;
/** Pixels: the mean width of a letter, for fitting names. */
const LETTER = 7.2;

const text = (x: number, y: number, words: string, fill: string, anchor = "start"): string =>
  `<text x="${x.toFixed(1)}" y="${y}" fill="${fill}" text-anchor="${anchor}">${escapeXml(words)}</text>`;
const upright = (x: number, top: number, bottom: number, stroke: string): string =>
  `<path d="M${x.toFixed(1)} ${top}V${bottom}" stroke="${stroke}"/>`;

function lane(curve: Curve, index: number, width: number, rules: string): string {
  const { series, low, high, isLogarithmic } = curve;
  const { paths, keys, stops } = traceCurve(curve, width, LANE - 2 * INSET);
  const scale =
    formatNumber(low) === formatNumber(high)
      ? [[LANE / 2, low]]
      : [
          [INSET, high],
          [LANE - INSET, low],
        ];
  const gradient = stops
    .map(({ offset, color }) => `<stop offset="${offset}" stop-color="${color}"/>`)
    .join("");
  return [
    `<g transform="translate(0 ${HEADER + index * (TITLE + LANE) + TITLE})">`,
    text(0, -7, series.name + (isLogarithmic ? " (log scale)" : ""), INK.text),
    `<rect width="${width}" height="${LANE}" rx="3" fill="${INK.lane}"/>${rules}`,
    gradient &&
      `<linearGradient id="color${index}">${gradient}</linearGradient><rect y="${LANE - 6}" width="${width}" height="8" fill="url(#color${index})"/>`,
    ...scale.map(([y, value]) => text(-8, y + 4, formatNumber(value), INK.faint, "end")),
    `<g transform="translate(0 ${INSET})" stroke-linejoin="round">`,
    ...paths.map(
      (path, part) =>
        `<path class="curve" d="${path}" fill="none" stroke="${paths.length > 1 ? COMPONENT_COLORS[part] : INK.line}" stroke-width="1.6"/>`,
    ),
    ...keys.map(
      ({ x, y }) => `<path class="key" d="M${x} ${y}m0 -4l4 4l-4 4l-4 -4z" fill="${INK.text}"/>`,
    ),
    "</g></g>",
  ].join("\n");
}

/** Series over a window as an SVG document: one lane each, under the acts and cues. */
export function plotSvg(
  timeline: Timeline,
  series: readonly Series[],
  window: Window,
  fullWidth: number,
): string {
  const { from, to } = window;
  const width = fullWidth - LEFT - RIGHT;
  const bottom = HEADER + series.length * (TITLE + LANE);
  const x = (t: number): number => (width * (clamp(t, from, to) - from)) / (to - from);
  const fitted = (name: string, room: number): string =>
    shortened(name, Math.floor((room - 10) / LETTER));

  const acts = timeline.acts.filter(({ start, end }) => x(end) - x(start) >= 4);
  const cues = Object.entries(timeline.cues)
    .filter(([, t]) => t >= from && t <= to)
    .sort(([, a], [, b]) => a - b);
  const ticks = ticksOf(window, timeline.fps, width / 80).filter(({ label }) => label);
  const rules = [
    ...ticks.map(({ t }) => upright(x(t), 0, LANE, INK.grid)),
    ...acts
      .filter(({ start }) => start > from)
      .map(({ start }) => upright(x(start), 0, LANE, INK.boundary)),
    ...(cues.length < width / 20
      ? cues.map(([, t]) => upright(x(t), 0, LANE, `${INK.cue}66`))
      : []),
  ].join("");

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${fullWidth}" height="${bottom + FOOTER}" viewBox="0 0 ${fullWidth} ${bottom + FOOTER}" font-family="Helvetica, Arial, sans-serif" font-size="12">`,
    `<rect width="100%" height="100%" fill="${INK.paper}"/><g transform="translate(${LEFT} 0)">`,
    ...acts.map(
      ({ name, start, end }) =>
        `<rect x="${x(start).toFixed(1)}" y="14" width="${(x(end) - x(start) - 1).toFixed(1)}" height="22" rx="3" fill="#33415c"/>${text(x(start) + 6, 29, fitted(name, x(end) - x(start)), INK.text)}`,
    ),
    ...cues.map(
      ([name, t], i) =>
        upright(x(t), 41, 57, INK.cue) +
        text(
          x(t) + 4,
          53,
          fitted(name, (cues[i + 1] ? x(cues[i + 1][1]) : width + RIGHT) - x(t)),
          INK.cue,
        ),
    ),
    ...sampleCurves(timeline, series, window, Math.round(width / 2)).map((curve, i) =>
      lane(curve, i, width, rules),
    ),
    ...ticks.map(({ t, label }) => text(x(t), bottom + 20, label!, INK.faint, "middle")),
    "</g></svg>\n",
  ].join("\n");
}
