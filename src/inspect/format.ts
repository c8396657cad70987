import type { ChannelValue } from "../model/channel.js";
import { clamp } from "../model/math.js";
import type { Vec3 } from "../timeline/color.js";
import { formatPosition, type Place } from "../timeline/errors.js";

/** Anything smaller is rounding error. */
const SHOWN_AS_ZERO = 1e-12;
const SHOWN_WITH_EXPONENT = 1e-4;

/** Four significant figures, and every whole digit. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size < SHOWN_AS_ZERO) {
    return "0";
  }
  if (size < SHOWN_WITH_EXPONENT) {
    return value.toExponential(1);
  }
  return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(4)));
}

export const formatValue = (value: ChannelValue): string =>
  typeof value === "number" ? formatNumber(value) : `[${value.map(formatNumber).join(", ")}]`;

export const formatSeconds = (t: number): string => `${Number(t.toFixed(3))} s`;

export const formatDegrees = (angle: number): string => `${Number(angle.toFixed(1))}°`;

export function formatPercent(share: number): string {
  const decimals = share < 0.1 ? 1 : 0;
  return `${Number((100 * share).toFixed(decimals))}%`;
}

export const formatPlace = (place: Place): string =>
  `${formatPosition(place)} ${place.field}`.trim();

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** The sRGB transfer function, from IEC 61966-2-1. */
export const srgbFromLinear = (value: number): number =>
  value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;

/**
 * A linear colour as `#rrggbb`. One brighter than white is dimmed to fit, so that it keeps its hue.
 */
export function hexOf(color: Readonly<Vec3>): string {
  const scale = 1 / Math.max(1, ...color);
  const encoded = color.map((part) => srgbFromLinear(clamp(part * scale, 0, 1)));
  const bytes = encoded.map((part) => Math.round(255 * part));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** A user's text without the control characters that a terminal would obey and XML would refuse. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");

export const escapeXml = (text: string): string =>
  printable(text).replace(/[<>&"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** `text`, cut with an ellipsis to at most `length` characters. */
export function shortened(text: string, length: number): string {
  const letters = Array.from(text);
  if (letters.length <= length) {
    return text;
  }
  return length < 2 ? "" : `${letters.slice(0, length - 1).join("")}…`;
}

/** Rows as lines of aligned columns. */
export function formatColumns(rows: readonly (readonly string[])[]): string {
  // A row's last cell needs no padding, so it does not widen its column.
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    }
  }
  const lines = rows.map((row) => {
    const cells = row.map((cell, column) => printable(cell).padEnd(widths[column] ?? 0));
    return cells.join("  ").trimEnd();
  });
  return lines.join("\n");
}
