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
  const rows = sections.flatMap(({ title, rows }) =>
    rows.flatMap(({ label, text }, i) =>
      i === 0 ? [[""], [title, label, text]] : [["", label, text]],
    ),
  );
  return `${headline(model, t)}\n${formatColumns(rows)}`;
}

/**
 * Why a series has its value. The camera's come from the shot, and a count from its emitter's rate.
 */
export function explainSeries(model: SkyModel, { name, at }: Series, t: number): Explanation {
  if (name.startsWith("particles.")) {
    return {
      ...model.explain(`emitters.${name.slice("particles.".length)}.rate`, t),
      channel: name,
      value: at(t),
      doc: "Particles alive, from the emitter's rate.",
    };
  }
  if (!name.startsWith("camera.")) {
    return model.explain(name, t);
  }
  const { shots } = model.timeline;
  const index = Math.max(
    0,
    shots.findLastIndex(({ start }) => start <= t),
  );
  const place = model.timeline.hasShots
    ? model.timeline.locate(["shots", index, name.slice("camera.".length)])
    : undefined;
  return {
    channel: name,
    value: at(t),
    doc: `From the shot "${shots[index].name}".`,
    from: [{ weight: 1, place, keys: [] }],
  };
}

function contributionLines({ act, weight, place, keys }: Contribution): string[] {
  const whose =
    act === undefined
      ? ""
      : `act ${act}${weight < 1 ? ` (${formatPercent(weight)} of the blend)` : ""}: `;
  const keyRows = keys.map((key) => [
    "  ",
    `key at ${formatNumber(key.t)}`,
    formatValue(key.value),
    formatPlace(key.place),
  ]);
  return [
    printable(`  ${whose}${place ? formatPlace(place) : "not written, so it has its default"}`),
    ...(keys.length > 0 ? [formatColumns(keyRows)] : []),
  ];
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

/** The same for a word such as `key.source`, which has no keys. */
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

/** Every series at one second, with how many keys it has. */
export function seriesTable(all: Iterable<Series>, t: number): string {
  return formatColumns(
    [...all].map((series) => {
      const keys = [...new Set(series.stretches().map(({ track }) => track))].reduce(
        (sum, { times }) => sum + times.length,
        0,
      );
      return [series.name, formatValue(series.at(t)), keys > 0 ? counted(keys, "key") : ""];
    }),
  );
}
