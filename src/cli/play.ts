import { existsSync } from "node:fs";
import type { Command } from "commander";
import { readTypedTime } from "../player/typed-time.js";
import { messageOf } from "../timeline/errors.js";
import { loadTimeline } from "../timeline/load.js";
import { chooseTimeline, timelineArgument, wholeNumberParser } from "./options.js";

interface Flags {
  port?: number;
  at?: string;
  open?: boolean;
  browser?: string;
}

const MAX_PORT = 65_535;

async function openInBrowser(url: string, browserPath: string | undefined): Promise<void> {
  const { default: open } = await import("open");
  const reportFailure = (error: unknown): void =>
    console.error(
      `No browser would open (${messageOf(error)}), so open the address above yourself.`,
    );
  try {
    const child = await open(url, browserPath ? { app: { name: browserPath } } : {});
    child.on("error", reportFailure);
  } catch (error) {
    reportFailure(error);
  }
}

/** A timeline that does not load may still be played, and the page checks the time once it does. */
async function checkStartTime(path: string, at: string): Promise<void> {
  const timeline = await loadTimeline(path).catch(() => undefined);
  try {
    const note = timeline && readTypedTime(timeline, at, 0).note;
    if (note) {
      console.error(note);
    }
  } catch (error) {
    throw new Error(`--at: ${messageOf(error)}`);
  }
}

async function play(timelinePath: string | undefined, flags: Flags): Promise<void> {
  const path = chooseTimeline(timelinePath);
  if (!existsSync(path)) {
    throw new Error(
      `${path}: The timeline cannot be read: there is no such file. ` +
        '"sky-director init" starts one.',
    );
  }
  if (flags.at !== undefined) {
    await checkStartTime(path, flags.at);
  }
  const { servePlayer } = await import("../player/serve.js");
  const server = await servePlayer({ timeline: path, port: flags.port, log: console.error });
  const url = server.url + (flags.at === undefined ? "" : `#t=${encodeURIComponent(flags.at)}`);
  console.log(url);
  console.error("The picture follows each save. Ctrl+C stops the player.");
  if (flags.open ?? process.stdout.isTTY) {
    await openInBrowser(url, flags.browser ?? process.env.CHROME_PATH);
  }
}

export function addPlay(program: Command): void {
  program
    .command("play")
    .description("watch, scrub and inspect the film while you edit it")
    .addArgument(timelineArgument())
    .option("--at <time>", "where the playhead starts")
    .option(
      "--port <port>",
      "on 127.0.0.1 (default: 7580, or the next that is free)",
      wholeNumberParser(0, MAX_PORT),
    )
    .option("--open", "open a browser (default: when run in a terminal)")
    .option("--no-open", "only print the address")
    .option("--browser <path>", "the browser to open (default: CHROME_PATH, or else the system's)")
    .action(play);
}
