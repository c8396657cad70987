import { parseTime } from "../time/expression.js";
import type { Rate } from "../time/rate.js";
import { parseEase, type Ease } from "./ease.js";
import { MOST_LISTED, quote, suggest, type Path } from "./errors.js";
import { LIMITS } from "./limits.js";
import { fraction, widthOf, type ChannelSpec, type TimeInput } from "./spec.js";
import { Track } from "./track.js";
import { parseValue } from "./value.js";

export interface Finding {
  path: Path;
  message: string;
}

interface Name {
  written: TimeInput;
  path: Path;
  seconds?: number;
}

const KEY_FIELDS = ["t", "value", "ease", "day"];
const DAY = fraction("");

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A RangeError is the writer's fault. Any other is ours, and is thrown on. */
function rangeMessage(error: unknown): string {
  if (error instanceof RangeError) {
    return error.message;
  }
  throw error;
}

const holdUntilKey: Ease = (progress) => (progress < 1 ? 0 : 1);

/**
 * Turns written times and channels into numbers and tracks, and notes what is wrong rather than
 * stopping at it.
 */
export class Compiler {
  readonly findings: Finding[] = [];
  readonly fps: Rate;
  readonly duration: number;
  readonly seed: number;
  readonly #names = new Map<string, Name>();
  readonly #resolving: string[] = [];
  readonly #eases = new Map<string, Ease>();
  #keyCount = 0;

  /** `names` are the cues and acts that a time may refer to. */
  constructor(fps: Rate, seed: number, duration: TimeInput, names: Iterable<[string, Name]>) {
    this.fps = fps;
    this.seed = seed;
    for (const [name, entry] of names) {
      if (!this.#names.has(name)) this.#names.set(name, entry);
    }
    this.duration = this.time(duration, ["duration"]);
  }

  problem(path: Path, message: string): undefined {
    this.findings.push({ path, message });
  }

  /** Runs `read`, and notes a RangeError from it as a problem at `path`. */
  attempt<Result>(path: Path, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      return this.problem(path, rangeMessage(error));
    }
  }

  /** Film seconds, or NaN where a problem has been noted. */
  time(written: TimeInput | undefined, path: Path): number {
    if (written === undefined) {
      return NaN;
    }
    return this.attempt(path, () => parseTime(written, this.fps, this.secondsOf)) ?? NaN;
  }

  /** When a cue falls or an act starts. Throws a RangeError for an unknown name. */
  readonly secondsOf = (name: string): number => {
    const entry = this.#names.get(name);
    // A suggestion reads every name, which is too slow for a flood of faults that will not be
    // listed.
    if (!entry) {
      throw new RangeError(
        `Unknown cue or act "${name}". ${this.findings.length < MOST_LISTED ? suggest(name, this.#names.keys()) : ""}`.trim(),
      );
    }
    if (entry.seconds !== undefined) {
      return entry.seconds;
    }
    if (this.#resolving.includes(name)) {
      const circle = [...this.#resolving.slice(this.#resolving.indexOf(name)), name].join(" -> ");
      throw new RangeError(
        `These times refer to each other in a circle: ${circle}. Give one of them in seconds.`,
      );
    }
    if (this.#resolving.length >= LIMITS.cueChain) {
      throw new RangeError(`Cues refer to one another more than ${LIMITS.cueChain} deep.`);
    }
    this.#resolving.push(name);
    entry.seconds = this.time(entry.written, entry.path);
    this.#resolving.pop();
    return entry.seconds;
  };

  /**
   * A channel as written, or else its fixed default. `undefined` means that the default is derived.
   */
  track(spec: ChannelSpec, written: unknown, path: Path): Track | undefined {
    return (
      this.writtenTrack(spec, written, path) ??
      (spec.default === undefined ? undefined : Track.constant(parseValue(spec.default, spec)))
    );
  }

  /** A channel as written; `undefined` if it is absent, `"auto"` or faulty. */
  writtenTrack(
    spec: ChannelSpec,
    written: unknown,
    path: Path,
    canKeyByDay = false,
  ): Track | undefined {
    if (written === undefined || written === "auto") {
      return undefined;
    }
    if (isRecord(written) && "value" in written) {
      return this.problem(path, "Keys stand in a list. Put [ ] round this one.");
    }
    if (!Array.isArray(written) || (written.length > 0 && !written.some(isRecord))) {
      const value = this.attempt(path, () => parseValue(written, spec));
      return value && Track.constant(value, path);
    }
    if (written.length === 0) {
      return this.problem(path, `The list of keys is empty. Write a value, a key, or "auto".`);
    }
    this.#keyCount += written.length;
    if (this.#keyCount - written.length > LIMITS.keys) {
      return undefined;
    }
    if (this.#keyCount > LIMITS.keys) {
      return this.problem(path, `The timeline passes the limit of ${LIMITS.keys} keys here.`);
    }

    const clock = isRecord(written[0]) && "day" in written[0] ? "day" : "film";
    if (clock === "day" && !(canKeyByDay && spec.byDay !== false)) {
      return this.problem(path, `This channel cannot be keyed by "day". Give each key a "t".`);
    }
    const before = this.findings.length;
    // A track keyed by day carries a copy of its last key in front and of its first behind.
    const margin = clock === "day" ? 1 : 0;
    const [count, width] = [written.length + 2 * margin, widthOf(spec)];
    const [times, values] = [new Float64Array(count), new Float64Array(count * width)];
    const eases = Array<Ease | undefined>(count).fill(undefined);
    const track = new Track({
      width,
      times,
      values,
      eases,
      min: spec.min ?? -Infinity,
      max: spec.max ?? Infinity,
      clock,
      path,
    });
    this.#readKeys(spec, written, track, eases, margin);
    if (this.findings.length > before || times.includes(NaN)) {
      return undefined;
    }
    for (const [to, from, days] of margin
      ? [
          [0, count - 2, -1],
          [count - 1, 1, 1],
        ]
      : []) {
      times[to] = times[from] + days;
      eases[to] = eases[from];
      values.copyWithin(to * width, from * width, (from + 1) * width);
    }
    return track;
  }

  /**
   * Fills a track from its key `first`. A film can have a million keys, so a sound one makes no
   * path and no closure.
   */
  #readKeys(
    spec: ChannelSpec,
    written: unknown[],
    { times, values, width, clock, path }: Track,
    eases: (Ease | undefined)[],
    first: number,
  ): void {
    const timeField = clock === "day" ? "day" : "t";
    let latest = -Infinity;
    let i = 0;
    let key: Record<string, unknown>;
    const problem = (message: string, ...field: string[]): undefined =>
      this.problem([...path, i, ...field], message);
    const field = <Value>(name: string, read: (written: unknown) => Value): Value | undefined => {
      try {
        return read(key[name]);
      } catch (error) {
        return problem(rangeMessage(error), name);
      }
    };
    const readTime =
      clock === "day"
        ? (day: unknown): number => parseValue(day, DAY)[0]
        : (t: unknown): number => this.#keyTime(t);
    const readValue = (value: unknown): number[] => parseValue(value, spec);
    const readEase = (ease: unknown): Ease => this.#ease(ease);

    for (; i < written.length; i++) {
      key = written[i] as typeof key;
      if (!isRecord(key)) {
        problem(`${quote(key)} is not a key. Write { "t": ..., "value": ... }.`);
        continue;
      }
      for (const name in key) {
        if (!KEY_FIELDS.includes(name)) {
          problem(
            `Unknown key "${name}". ${name === "time" ? `Did you mean "t"?` : suggest(name, KEY_FIELDS)}`,
            name,
          );
        }
      }
      if ("t" in key && "day" in key) {
        problem(`A key has a "t" or a "day", never both.`);
      }
      if (key[timeField] === undefined || key.value === undefined) {
        problem(`This key has no "${key[timeField] === undefined ? timeField : "value"}".`);
        continue;
      }
      const time = (times[first + i] = field(timeField, readTime) ?? NaN);
      if (time < latest) {
        problem(
          `Keys are out of order: this one is at ${time}, but the one before is at ${latest}.`,
          timeField,
        );
      }
      if (!Number.isNaN(time)) {
        latest = time;
      }
      const value = field("value", readValue);
      for (let c = 0; value && c < width; c++) {
        values[(first + i) * width + c] = value[c];
      }
      const ease = key.ease === undefined ? undefined : field("ease", readEase);
      eases[first + i] = spec.kind === "flag" ? holdUntilKey : ease;
    }
  }

  #keyTime(written: unknown): number {
    if (typeof written === "string" || Number.isFinite(written)) {
      return parseTime(written as TimeInput, this.fps, this.secondsOf);
    }
    throw new RangeError(
      `${quote(written)} is not a time. Write seconds, a timecode, or a cue or act name.`,
    );
  }

  #ease(written: unknown): Ease {
    if (typeof written !== "string") {
      throw new RangeError(`${quote(written)} is not an ease. Write a name such as "sine.inOut".`);
    }
    const ease = this.#eases.get(written) ?? parseEase(written);
    this.#eases.set(written, ease);
    return ease;
  }
}
