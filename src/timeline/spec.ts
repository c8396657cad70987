import { MAX_SHARE, MAX_TINT, type ColorInput, type Vec3 } from "./color.js";

/** Seconds, `"300f"`, a timecode, or a cue or act name with an optional offset. */
export type TimeInput = number | string;

export type KeyInput<Value> = ({ t: TimeInput } | { day: number }) & {
  value: Value;
  ease?: string;
};

/** A constant, a list of keys, or `"auto"` for the default. */
export type ChannelInput<Value> = Value | "auto" | readonly KeyInput<Value>[];

interface ValueInputs {
  number: number;
  color: ColorInput;
  vector: Readonly<Vec3>;
  flag: boolean;
  date: string;
}

export type ChannelKind = keyof ValueInputs;

/**
 * What one channel accepts. The schema, the parser and the reference page are all made from these.
 */
export interface ChannelSpec<Kind extends ChannelKind = ChannelKind> {
  kind: Kind;
  doc: string;
  /** A channel with no default has one that the model derives, and its `doc` says how. */
  default?: ValueInputs[Kind];
  min?: number;
  max?: number;
  /** Whether keys may give a `day` fraction in place of `t`. */
  byDay?: boolean;
}

/** A word that an act sets, and that switches at the act's start. */
export interface LabelSpec {
  kind: "label";
  doc: string;
  default?: string;
  choices?: readonly string[];
}

export interface SpecGroup {
  readonly [name: string]: ChannelSpec | LabelSpec | SpecGroup;
}

export type GroupInput<Group> = {
  [Name in keyof Group]?: Group[Name] extends LabelSpec
    ? string
    : Group[Name] extends ChannelSpec<infer Kind>
      ? ChannelInput<ValueInputs[Kind]>
      : GroupInput<Group[Name]>;
};

export const isLeaf = (node: SpecGroup[string]): node is ChannelSpec | LabelSpec =>
  typeof node.kind === "string";

export const widthOf = (spec: ChannelSpec): number =>
  spec.kind === "color" || spec.kind === "vector" ? 3 : 1;

/** A number channel. Pass `undefined` for a derived default. */
export const number = (
  doc: string,
  fallback?: number,
  min?: number,
  max?: number,
): ChannelSpec<"number"> => ({ kind: "number", doc, default: fallback, min, max });
export const fraction = (doc: string, fallback?: number): ChannelSpec<"number"> =>
  number(doc, fallback, 0, 1);
export const color = (doc: string, fallback?: ColorInput, max?: number): ChannelSpec<"color"> => ({
  kind: "color",
  doc,
  default: fallback,
  min: 0,
  max,
});
/** A colour that is a share of the light that falls on something. */
export const share = (doc: string, fallback: ColorInput): ChannelSpec<"color"> =>
  color(doc, fallback, MAX_SHARE);
/** A colour that multiplies a light whose strength is set elsewhere. */
export const tint = (doc: string, fallback?: ColorInput): ChannelSpec<"color"> =>
  color(doc, fallback, MAX_TINT);
export const vector = (doc: string, fallback?: Vec3): ChannelSpec<"vector"> => ({
  kind: "vector",
  doc,
  default: fallback,
});
export const flag = (doc: string, fallback: boolean): ChannelSpec<"flag"> => ({
  kind: "flag",
  doc,
  default: fallback,
});
export const label = (doc: string, fallback?: string, choices?: readonly string[]): LabelSpec => ({
  kind: "label",
  doc,
  default: fallback,
  choices,
});

/** A speed is integrated over film time, so it cannot be keyed by day fraction. */
export const speed = (
  doc: string,
  fallback: number,
  min?: number,
  max?: number,
): ChannelSpec<"number"> => ({ ...number(doc, fallback, min, max), byDay: false });

/** Every channel and label under `group`, with the path to it. */
export function leavesOf(
  group: SpecGroup,
  prefix: readonly string[] = [],
): { path: string[]; spec: ChannelSpec | LabelSpec }[] {
  return Object.entries(group).flatMap(([name, node]) =>
    isLeaf(node) ? [{ path: [...prefix, name], spec: node }] : leavesOf(node, [...prefix, name]),
  );
}
