import type { Contribution, Explanation } from "../model/channel.js";
import type { SkyModel } from "../model/sky-model.js";
import type { Place } from "../timeline/errors.js";
import {
  counted,
  formatColumns,
  formatNumber,
  formatPercent,
  formatPlace,
  formatSeconds,
  formatValue,
  printable,
} from "./format.js";
import type { Series } from "./series.js";
import { summarize } from "./summary.js";

export function headline(model: SkyModel, time: number): string {
  const { t, frame, timecode, act } = model.report(time);
  return printable(`${formatSeconds(t)}   ${timecode}   frame ${frame}   act ${act}`);
}

/** One second as a table for people. */
export function reportTable(model: SkyModel, t: number): string {
  const { rates, particles } = model.report(t);
  const emitters = Object.keys(rates).map((label) => ({
    label,
    text: `${formatNumber(rates[label])} a second, ${particles[label]} alive`,
  }));
  const sections = [...summarize(model, t), { title: "emitters", rows: emitters }];
  const table: string[][] = [];
  for (const { title, rows } of sections.filter((section) => section.rows.length > 0)) {
    const cells = rows.map(({ label, text }, i) => [i === 0 ? title : "", label, text]);
    table.push([""], ...cells);
  }
  return `${headline(model, t)}\n${formatColumns(table)}`;
}

/**
 * Why a series has its value. The camera's come from the shot, and a count from its emitter's rate.
 */
export function explainSeries(model: SkyModel, { name, at }: Series, t: number): Explanation {
  if (name.startsWith("particles.")) {
    const emitter = name.slice("particles.".length);
    return {
      ...model.explain(`emitters.${emitter}.rate`, t),
      channel: name,
      value: at(t),
      doc: "Particles alive, from the emitter's rate.",
    };
  }
  if (!name.startsWith("camera.")) {
    return model.explain(name, t);
  }
  const { timeline } = model;
  const { shots } = timeline;
  const lastStarted = shots.findLastIndex(({ start }) => start <= t);
  const index = Math.max(0, lastStarted);
  const field = name.slice("camera.".length);
  const place = timeline.hasShots ? timeline.locate(["shots", index, field]) : undefined;
  return {
    channel: name,
    value: at(t),
    doc: `From the shot "${shots[index].name}".`,
    from: [{ weight: 1, place, keys: [] }],
  };
}

function contributionLines({ act, weight, place, keys }: Contribution): string[] {
  const blendShare = weight < 1 ? ` (${formatPercent(weight)} of the blend)` : "";
  const whose = act === undefined ? "" : `act ${act}${blendShare}: `;
  const where = place ? formatPlace(place) : "not written, so it has its default";
  const keyRows = keys.map((key) => [
    "  ",
    `key at ${formatNumber(key.t)}`,
    formatValue(key.value),
    formatPlace(key.place),
  ]);
  return [printable(`  ${whose}${where}`), ...(keys.length > 0 ? [formatColumns(keyRows)] : [])];
}

export function explanationText({ channel, value, doc, from }: Explanation): string {
  return [
    printable(`${channel} = ${formatValue(value)}`),
    ...(doc ? [printable(`  ${doc}`)] : []),
    ...from.flatMap(contributionLines),
  ].join("\n");
}

export interface LabelExplanation {
  channel: string;
  value: string | null;
  /** The act from whose start it has had this value. */
  since: string;
  place: Place;
}

/** Why a label has its value. A label is a word such as `key.source`, and has no keys. */
export function explainLabel(
  { timeline, evaluator }: SkyModel,
  name: string,
  t: number,
): LabelExplanation {
  const { acts } = timeline;
  let index = acts.indexOf(evaluator.states.at(t).act);
  const value = acts[index].labels[name];
  while (index > 0 && acts[index - 1].labels[name] === value) {
    index--;
  }
  return {
    channel: name,
    value: value ?? null,
    since: acts[index].name,
    place: timeline.locate(["acts", index, ...name.split(".")]),
  };
}

export const labelText = ({ channel, value, since, place }: LabelExplanation): string =>
  [`${channel} = ${value ?? "none"}`, `  since act ${since}: ${formatPlace(place)}`]
    .map(printable)
    .join("\n");

function countKeys(series: Series): number {
  // Several acts can share one track.
  const tracks = new Set(series.stretches().map(({ track }) => track));
  return [...tracks].reduce((sum, { times }) => sum + times.length, 0);
}

/** Every series at one second, with how many keys it has. */
export function seriesTable(all: Iterable<Series>, t: number): string {
  const rows = [...all].map((series) => {
    const keys = countKeys(series);
    return [series.name, formatValue(series.at(t)), keys > 0 ? counted(keys, "key") : ""];
  });
  return formatColumns(rows);
}
