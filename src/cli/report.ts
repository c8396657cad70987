import { once } from "node:events";
import { Option, type Command } from "commander";
import { probeTable } from "../inspect/cell-text.js";
import { csvLines } from "../inspect/csv.js";
import { outsideFilmNote } from "../inspect/outside-film.js";
import {
  explainLabel,
  explainSeries,
  explanationText,
  headline,
  labelText,
  reportTable,
  seriesTable,
} from "../inspect/report.js";
import { pickSeries, seriesOf, type Series } from "../inspect/series.js";
import { createSkyModel, type SkyModel } from "../model/sky-model.js";
import { loadTimeline } from "../timeline/load.js";
import { chooseTimeline, parseList, timelineArgument } from "./options.js";
import { fromOption, steppedTimes, timeOf, toOption, windowOf, type WindowFlags } from "./times.js";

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

const formatJson = (value: unknown): string => JSON.stringify(value, null, 2);

/** Sorts `--channel`'s names into labels, which are words such as `key.source`, and series. */
function pickChannels(model: SkyModel, names: string[]): { labels: string[]; series: Series[] } {
  const isLabel = (name: string): boolean => Object.hasOwn(model.timeline.acts[0].labels, name);
  const seriesNames = names.filter((name) => !isLabel(name));
  return { labels: names.filter(isLabel), series: pickSeries(seriesOf(model), seriesNames) };
}

function explanationsText(model: SkyModel, names: string[], t: number, asJson = false): string {
  const picked = pickChannels(model, names);
  const labels = picked.labels.map((name) => explainLabel(model, name, t));
  const series = picked.series.map((each) => explainSeries(model, each, t));
  if (asJson) {
    return formatJson([...labels, ...series]);
  }
  return [headline(model, t), ...labels.map(labelText), ...series.map(explanationText)].join(
    "\n\n",
  );
}

function allChannelsText(model: SkyModel, t: number, asJson = false): string {
  const all = [...seriesOf(model).values()];
  if (asJson) {
    const values = all.map(({ name, at }) => [name, at(t)]);
    return formatJson(Object.fromEntries(values));
  }
  return `${headline(model, t)}\n\n${seriesTable(all, t)}`;
}

async function probeText(model: SkyModel, t: number, asJson = false): Promise<string> {
  // The probe needs three, which is slow to load.
  const { probeFilm } = await import("../inspect/probe.js");
  const probes = await probeFilm(model, t);
  return asJson ? formatJson(probes) : probeTable(model.report(t).cell, probes);
}

async function oneSecondText(model: SkyModel, t: number, flags: Flags): Promise<string> {
  if (flags.probe) {
    return probeText(model, t, flags.json);
  }
  if (flags.channel) {
    return explanationsText(model, flags.channel, t, flags.json);
  }
  if (flags.channels) {
    return allChannelsText(model, t, flags.json);
  }
  if (flags.json) {
    return formatJson(model.report(t));
  }
  const table = reportTable(model, t);
  const hasCell = model.timeline.cell.length > 0;
  return hasCell ? `${table}\n\n${await probeText(model, t)}` : table;
}

/** One record for each time: the chosen channels, or the whole report if none are chosen. */
function* records(model: SkyModel, times: number[], flags: Flags): Generator<object> {
  const { labels, series } = flags.channels
    ? { labels: [], series: [...seriesOf(model).values()] }
    : pickChannels(model, flags.channel ?? []);
  for (const t of times) {
    const report = model.report(t);
    const chosen = [
      ...labels.map((name) => [name, model.evaluator.states.at(t).act.labels[name] ?? null]),
      ...series.map(({ name, at }) => [name, at(t)]),
    ];
    if (chosen.length === 0) {
      yield report;
    } else {
      const { frame, timecode } = report;
      yield { t: report.t, frame, timecode, ...Object.fromEntries(chosen) };
    }
  }
}

/** A JSON array, a row at a time, so that a long range is never held in memory. */
function* jsonArrayChunks(rows: Iterable<object>): Generator<string> {
  let prefix = "[";
  for (const row of rows) {
    yield `${prefix}\n${JSON.stringify(row)}`;
    prefix = ",";
  }
  yield "\n]\n";
}

async function writeToStdout(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) {
    const hasRoom = process.stdout.write(chunk);
    if (!hasRoom) {
      await once(process.stdout, "drain");
    }
  }
}

async function report(timelinePath: string | undefined, flags: Flags): Promise<void> {
  const model = createSkyModel(await loadTimeline(chooseTimeline(timelinePath)));
  const { timeline } = model;
  const t = timeOf(timeline, "--at", flags.at ?? "0");
  const note = outsideFilmNote(timeline, t);
  if (note) {
    console.error(note);
  }
  const hasRange = (flags.from ?? flags.to ?? flags.every) !== undefined;
  if (!flags.csv && !hasRange) {
    console.log(await oneSecondText(model, t, flags));
    return;
  }
  const times =
    flags.at === undefined
      ? steppedTimes(timeline, windowOf(timeline, flags), flags.every, MOST_ROWS)
      : [t];
  const rows = records(model, times, flags);
  await writeToStdout(flags.json ? jsonArrayChunks(rows) : csvLines(rows));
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
      "only these channels or groups; " +
        "at one second, with the files and keys that gave each its value",
      parseList,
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
