import { parseTime } from "../time/expression.js";
import type { Rate } from "../time/rate.js";
import { parseEase, type Ease } from "./ease.js";
import { MOST_LISTED, quote, suggest, type Path } from "./errors.js";
import { LIMITS } from "./limits.js";
import { widthOf, type ChannelSpec, type TimeInput } from "./spec.js";
import { Track } from "./track.js";
import { parseValue } from "./value.js";

export interface Finding {
  path: Path;
  message: string;
}

interface Key {
  time: number;
  value: number[];
  ease: Ease | undefined;
}

interface Name {
  written: TimeInput;
  path: Path;
  seconds?: number;
}

const KEY_FIELDS = ["t", "value", "ease", "day"];

export const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null && !Array.isArray(value);

const holdUntilKey: Ease = (progress) => (progress < 1 ? 0 : 1);

/** Turns written times and channels into numbers and tracks, and notes what is wrong rather than stopping at it. */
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
    for (const [name, entry] of names) if (!this.#names.has(name)) this.#names.set(name, entry);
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
      if (!(error instanceof RangeError)) throw error;
      this.problem(path, error.message);
      return undefined;
    }
  }

  /** Film seconds, or NaN where a problem has been noted. */
  time(written: TimeInput | undefined, path: Path): number {
    if (written === undefined) return NaN;
    return this.attempt(path, () => parseTime(written, this.fps, this.secondsOf)) ?? NaN;
  }

  /** When a cue falls or an act starts. Throws a RangeError for an unknown name. */
  readonly secondsOf = (name: string): number => {
    const entry = this.#names.get(name);
    // A suggestion reads every name, which is too slow for a flood of faults that will not be listed.
    if (!entry) throw new RangeError(`Unknown cue or act "${name}". ${this.findings.length < MOST_LISTED ? suggest(name, this.#names.keys()) : ""}`.trim());
    if (entry.seconds !== undefined) return entry.seconds;
    if (this.#resolving.includes(name)) {
      const circle = [...this.#resolving.slice(this.#resolving.indexOf(name)), name].join(" -> ");
      throw new RangeError(`These times refer to each other in a circle: ${circle}. Give one of them in seconds.`);
    }
    if (this.#resolving.length >= LIMITS.cueChain) throw new RangeError(`Cues refer to one another more than ${LIMITS.cueChain} deep.`);
    this.#resolving.push(name);
    entry.seconds = this.time(entry.written, entry.path);
    this.#resolving.pop();
    return entry.seconds;
  };

  /** A channel as written, or else its fixed default. `undefined` means that the default is derived. */
  track(spec: ChannelSpec, written: unknown, path: Path): Track | undefined {
    return this.writtenTrack(spec, written, path) ?? (spec.default === undefined ? undefined : Track.constant(parseValue(spec.default, spec)));
  }

  /** A channel as written; `undefined` if it is absent, `"auto"` or faulty. */
  writtenTrack(spec: ChannelSpec, written: unknown, path: Path, canKeyByDay = false): Track | undefined {
    if (written === undefined || written === "auto") return undefined;
    if (isRecord(written) && "value" in written) return this.problem(path, "Keys stand in a list. Put [ ] round this one.");
    if (!Array.isArray(written) || (written.length > 0 && !written.some(isRecord))) {
      const value = this.attempt(path, () => parseValue(written, spec));
      return value && Track.constant(value, path);
    }
    if (written.length === 0) return this.problem(path, `The list of keys is empty. Write a value, a key, or "auto".`);
    this.#keyCount += written.length;
    if (this.#keyCount > LIMITS.keys) return this.problem(path, `The timeline passes the limit of ${LIMITS.keys} keys here.`);

    const clock = isRecord(written[0]) && "day" in written[0] ? "day" : "film";
    if (clock === "day" && !(canKeyByDay && spec.byDay !== false)) return this.problem(path, `This channel cannot be keyed by "day". Give each key a "t".`);
    const before = this.findings.length;
    const keys = this.#keys(spec, written, path, clock === "day" ? "day" : "t");
    if (this.findings.length > before || keys.some((key) => Number.isNaN(key.time))) return undefined;
    if (clock === "day") {
      const [first, last] = [keys[0], keys[keys.length - 1]];
      keys.unshift({ ...last, time: last.time - 1 });
      keys.push({ ...first, time: first.time + 1 });
    }
    const width = widthOf(spec);
    const values = new Float64Array(keys.length * width);
    keys.forEach((key, i) => values.set(key.value, i * width));
    const times = Float64Array.from(keys, (key) => key.time);
    return new Track({ width, times, values, eases: keys.map((key) => key.ease), min: spec.min ?? -Infinity, max: spec.max ?? Infinity, clock, path });
  }

  #keys(spec: ChannelSpec, written: unknown[], path: Path, timeField: "t" | "day"): Key[] {
    let latest = -Infinity;
    return written.flatMap((key, i): Key[] => {
      const at = (...field: string[]): Path => [...path, i, ...field];
      if (!isRecord(key)) return this.problem(at(), `${quote(key)} is not a key. Write { "t": ..., "value": ... }.`) ?? [];
      for (const field in key) if (!KEY_FIELDS.includes(field)) this.problem(at(field), `Unknown key "${field}". ${field === "time" ? `Did you mean "t"?` : suggest(field, KEY_FIELDS)}`);
      if ("t" in key && "day" in key) this.problem(at(), `A key has a "t" or a "day", never both.`);
      const missing = [timeField, "value"].find((field) => key[field] === undefined);
      if (missing) return this.problem(at(), `This key has no "${missing}".`) ?? [];

      const time = this.#keyTime(key[timeField], at(timeField), timeField);
      if (time < latest) this.problem(at(timeField), `Keys are out of order: this one is at ${time}, but the one before is at ${latest}.`);
      if (!Number.isNaN(time)) latest = time;
      const value = this.attempt(at("value"), () => parseValue(key.value, spec)) ?? [];
      const ease = key.ease === undefined ? undefined : this.attempt(at("ease"), () => this.#ease(key.ease));
      return [{ time, value, ease: spec.kind === "flag" ? holdUntilKey : ease }];
    });
  }

  #keyTime(written: unknown, path: Path, field: "t" | "day"): number {
    if (field === "day") return this.attempt(path, () => parseValue(written, { kind: "number", doc: "", min: 0, max: 1 })[0]) ?? NaN;
    if (typeof written === "string" || Number.isFinite(written)) return this.time(written as TimeInput, path);
    this.problem(path, `${quote(written)} is not a time. Write seconds, a timecode, or a cue or act name.`);
    return NaN;
  }

  #ease(written: unknown): Ease {
    if (typeof written !== "string") throw new RangeError(`${quote(written)} is not an ease. Write a name such as "sine.inOut".`);
    const ease = this.#eases.get(written) ?? parseEase(written);
    this.#eases.set(written, ease);
    return ease;
  }
}
