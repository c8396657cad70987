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

interface TrackOptions {
  /** Whether keys may give a `day` in place of `t`, if the channel allows it too. */
  canKeyByDay?: boolean;
}

/** A cue or an act. `seconds` is set once its time has been resolved. */
interface NamedTime {
  written: TimeInput;
  path: Path;
  seconds?: number;
}

const KEY_FIELDS = ["t", "value", "ease", "day"];
const DAY_FRACTION = fraction("");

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
  readonly #names = new Map<string, NamedTime>();
  readonly #resolving: string[] = [];
  readonly #eases = new Map<string, Ease>();
  #keyCount = 0;

  /** `names` are the cues and acts that a time may refer to. */
  constructor(fps: Rate, seed: number, duration: TimeInput, names: Iterable<[string, NamedTime]>) {
    this.fps = fps;
    this.seed = seed;
    for (const [name, entry] of names) {
      if (!this.#names.has(name)) {
        this.#names.set(name, entry);
      }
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
    if (!entry) {
      // A suggestion reads every name, which is too slow for a flood of faults that will not be
      // listed.
      const isListed = this.findings.length < MOST_LISTED;
      const advice = isListed ? suggest(name, this.#names.keys()) : "";
      throw new RangeError(`Unknown cue or act "${name}". ${advice}`.trim());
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
  track(
    spec: ChannelSpec,
    written: unknown,
    path: Path,
    options?: TrackOptions,
  ): Track | undefined {
    const track = this.writtenTrack(spec, written, path, options);
    if (track || spec.default === undefined) {
      return track;
    }
    return Track.constant(parseValue(spec.default, spec));
  }

  /** A channel as written; `undefined` if it is absent, `"auto"` or faulty. */
  writtenTrack(
    spec: ChannelSpec,
    written: unknown,
    path: Path,
    { canKeyByDay }: TrackOptions = {},
  ): Track | undefined {
    if (written === undefined || written === "auto") {
      return undefined;
    }
    if (isRecord(written) && "value" in written) {
      return this.problem(path, "Keys stand in a list. Put [ ] round this one.");
    }
    // A list with no object in it is a colour or a vector.
    if (!Array.isArray(written) || (written.length > 0 && !written.some(isRecord))) {
      const value = this.attempt(path, () => parseValue(written, spec));
      return value && Track.constant(value, path);
    }
    if (written.length === 0) {
      return this.problem(path, `The list of keys is empty. Write a value, a key, or "auto".`);
    }
    const isLimitReported = this.#keyCount > LIMITS.keys;
    this.#keyCount += written.length;
    if (isLimitReported) {
      return undefined;
    }
    if (this.#keyCount > LIMITS.keys) {
      return this.problem(path, `The timeline passes the limit of ${LIMITS.keys} keys here.`);
    }

    const clock = isRecord(written[0]) && "day" in written[0] ? "day" : "film";
    if (clock === "day" && !(canKeyByDay && spec.byDay !== false)) {
      return this.problem(path, `This channel cannot be keyed by "day". Give each key a "t".`);
    }
    return this.#keyedTrack(spec, written, path, clock);
  }

  #keyedTrack(
    spec: ChannelSpec,
    written: unknown[],
    path: Path,
    clock: Track["clock"],
  ): Track | undefined {
    const findingsBefore = this.findings.length;
    // A track keyed by day carries a copy of its last key in front and of its first behind.
    const margin = clock === "day" ? 1 : 0;
    const count = written.length + 2 * margin;
    const width = widthOf(spec);
    const times = new Float64Array(count);
    const values = new Float64Array(count * width);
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
    if (this.findings.length > findingsBefore || times.includes(NaN)) {
      return undefined;
    }
    const copyKey = (from: number, to: number, days: number): void => {
      times[to] = times[from] + days;
      eases[to] = eases[from];
      values.copyWithin(to * width, from * width, (from + 1) * width);
    };
    if (clock === "day") {
      copyKey(count - 2, 0, -1);
      copyKey(1, count - 1, 1);
    }
    return track;
  }

  /**
   * Fills a track from its key `first`. A film can have a million keys, so a key with no fault
   * allocates no path and no closure.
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
    const readField = <Value>(
      name: string,
      read: (written: unknown) => Value,
    ): Value | undefined => {
      try {
        return read(key[name]);
      } catch (error) {
        return problem(rangeMessage(error), name);
      }
    };
    const readTime =
      clock === "day"
        ? (day: unknown): number => parseValue(day, DAY_FRACTION)[0]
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
          const advice = name === "time" ? `Did you mean "t"?` : suggest(name, KEY_FIELDS);
          problem(`Unknown key "${name}". ${advice}`, name);
        }
      }
      if ("t" in key && "day" in key) {
        problem(`A key has a "t" or a "day", never both.`);
      }
      if (key[timeField] === undefined || key.value === undefined) {
        problem(`This key has no "${key[timeField] === undefined ? timeField : "value"}".`);
        continue;
      }
      const time = readField(timeField, readTime) ?? NaN;
      times[first + i] = time;
      if (time < latest) {
        problem(
          `Keys are out of order: this one is at ${time}, but the one before is at ${latest}.`,
          timeField,
        );
      }
      if (!Number.isNaN(time)) {
        latest = time;
      }
      const value = readField("value", readValue);
      if (value) {
        for (let c = 0; c < width; c++) {
          values[(first + i) * width + c] = value[c];
        }
      }
      const ease = key.ease === undefined ? undefined : readField("ease", readEase);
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
