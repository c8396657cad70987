import { once } from "node:events";
import { Option, type Command } from "commander";
import { probeTable } from "../inspect/cell-text.js";
import { csvLines } from "../inspect/csv.js";
import { formatSeconds } from "../inspect/format.js";
import {
  explainLabel,
  explainSeries,
  explanationText,
  headline,
  labelText,
  reportTable,
  seriesTable,
} from "../inspect/report.js";
import { pickSeries, seriesOf } from "../inspect/series.js";
import { createSkyModel, type SkyModel } from "../model/sky-model.js";
import { loadTimeline } from "../timeline/load.js";
import { chooseTimeline, timelineArgument } from "./options.js";
import {
  aList,
  fromOption,
  stepsOf,
  timeOf,
  toOption,
  windowOf,
  type WindowFlags,
} from "./times.js";

interface Flags extends WindowFlags {
  at?: string;
  every?: string;
  json?: boolean;
  csv?: boolean;
  channel?: string[];
  channels?: boolean;
  probe?: boolean;
}

const MOST_ROWS = 10_000_000;

const json = (value: unknown): string => JSON.stringify(value, null, 2);
const isLabel = (model: SkyModel, name: string): boolean =>
  Object.hasOwn(model.timeline.acts[0].labels, name);

function explanations(model: SkyModel, names: string[], t: number, asJson: boolean): string {
  const labels = names
    .filter((name) => isLabel(model, name))
    .map((name) => explainLabel(model, name, t));
  const channels = pickSeries(
    seriesOf(model),
    names.filter((name) => !isLabel(model, name)),
  ).map((series) => explainSeries(model, series, t));
  return asJson
    ? json([...labels, ...channels])
    : [headline(model, t), ...labels.map(labelText), ...channels.map(explanationText)].join("\n\n");
}

/** The probe needs three, which is slow to load. */
async function probed(model: SkyModel, t: number, asJson = false): Promise<string> {
  const probes = await (await import("../inspect/probe.js")).probeFilm(model, t);
  return asJson ? json(probes) : probeTable(model.report(t).cell, probes);
}

async function oneSecond(model: SkyModel, t: number, flags: Flags): Promise<string> {
  if (flags.probe) {
    return probed(model, t, flags.json);
  }
  if (flags.channel) {
    return explanations(model, flags.channel, t, Boolean(flags.json));
  }
  if (!flags.channels) {
    return flags.json
      ? json(model.report(t))
      : reportTable(model, t) +
          (model.timeline.cell.length > 0 ? `\n\n${await probed(model, t)}` : "");
  }
  const all = [...seriesOf(model).values()];
  return flags.json
    ? json(Object.fromEntries(all.map(({ name, at }) => [name, at(t)])))
    : `${headline(model, t)}\n\n${seriesTable(all, t)}`;
}

function* records(
  model: SkyModel,
  times: number[],
  { channel: names = [], channels: wantsAll }: Flags,
): Generator<object> {
  const labels = names.filter((name) => isLabel(model, name));
  const series = wantsAll
    ? [...seriesOf(model).values()]
    : pickSeries(
        seriesOf(model),
        names.filter((name) => !labels.includes(name)),
      );
  for (const t of times) {
    const report = model.report(t);
    const chosen = [
      ...labels.map((name) => [name, model.evaluator.states.at(t).act.labels[name] ?? null]),
      ...series.map(({ name, at }) => [name, at(t)]),
    ];
    yield chosen.length > 0
      ? {
          t: report.t,
          frame: report.frame,
          timecode: report.timecode,
          ...Object.fromEntries(chosen),
        }
      : report;
  }
}

function* jsonLines(rows: Iterable<object>): Generator<string> {
  let lead = "[";
  for (const row of rows) {
    yield `${lead}\n${JSON.stringify(row)}`;
    lead = ",";
  }
  yield "\n]\n";
}

async function report(given: string | undefined, flags: Flags): Promise<void> {
  const model = createSkyModel(await loadTimeline(chooseTimeline(given)));
  const { timeline } = model;
  const t = timeOf(timeline, "--at", flags.at ?? "0");
  if (t < 0 || t > timeline.duration) {
    console.error(
      `The film runs from 0 to ${formatSeconds(timeline.duration)}, so this is its ${t < 0 ? "first" : "last"} state.`,
    );
  }
  if (!flags.csv && (flags.from ?? flags.to ?? flags.every) === undefined) {
    return console.log(await oneSecond(model, t, flags));
  }
  const rows = records(
    model,
    flags.at === undefined
      ? stepsOf(timeline, windowOf(timeline, flags), flags.every, MOST_ROWS)
      : [t],
    flags,
  );
  for (const line of flags.json ? jsonLines(rows) : csvLines(rows)) {
    if (!process.stdout.write(line)) await once(process.stdout, "drain");
  }
}

export function addReport(program: Command): void {
  program
    .command("report")
    .description("print the sky's state at one second, or over a range")
    .addArgument(timelineArgument())
    .addOption(
      new Option(
        "--at <time>",
        "seconds, a timecode, or a cue or act name with an offset (default: 0)",
      ).conflicts(["from", "to", "every"]),
    )
    .addOption(fromOption())
    .addOption(toOption())
    .option("--every <time>", "a range's step, such as 0.5 or 12f (default: one frame)")
    .option(
      "-c, --channel <names>",
      "only these channels or groups; at one second, with the files and keys that gave each its value",
      aList,
    )
    .addOption(new Option("--channels", "every channel").conflicts("channel"))
    .addOption(
      new Option(
        "--probe",
        "where the moon and each object of the sky cell stand, and what hides them",
      ).conflicts(["channel", "channels", "csv", "from", "to", "every"]),
    )
    .option("--json", "print JSON")
    .addOption(
      new Option("--csv", "print CSV, as a range does; with no time, for the whole film").conflicts(
        "json",
      ),
    )
    .action(report);
}
