import type { CheckResult, Finding } from "./check.js";
import { counted, formatPercent, formatSeconds, printable } from "./format.js";

export function tally(findings: readonly Finding[]): {
  errors: number;
  warnings: number;
  waived: number;
} {
  const standing = findings.filter(({ waived }) => waived === undefined);
  const errors = standing.filter(({ severity }) => severity === "error").length;
  return { errors, warnings: standing.length - errors, waived: findings.length - standing.length };
}

/** Findings for people: a line each, gathered under their remedy, with errors first. */
export function findingsText({ findings, frames }: CheckResult): string {
  const groups = new Map<string, Finding[]>();
  const rank = ({ waived, severity }: Finding): number =>
    waived === undefined ? Number(severity === "warning") : 2;
  for (const finding of findings.toSorted((a, b) => rank(a) - rank(b))) {
    const footer =
      finding.waived === undefined ? `Try: ${finding.remedy}` : `Waived: ${finding.waived}`;
    groups.set(footer, [...(groups.get(footer) ?? []), finding]);
  }
  const line = ({ severity, waived, gate, t, timecode, message }: Finding): string =>
    `${(waived === undefined ? severity : "waived").padEnd(8)}${gate} at ${formatSeconds(t)} (${timecode}): ${message}`;
  const paragraphs = [...groups].map(([footer, group]) =>
    [...group.map(line), `        ${footer}`].map(printable).join("\n"),
  );

  const { errors, warnings, waived } = tally(findings);
  const content = frames.map((frame) => frame.content);
  const summary = `${counted(frames.length, "frame")} checked: ${counted(errors, "error")}, ${counted(warnings, "warning")}${waived > 0 ? `, ${waived} waived` : ""}.`;
  return [
    ...paragraphs,
    `content_frac runs from ${formatPercent(Math.min(...content))} to ${formatPercent(Math.max(...content))}.\n${summary}`,
  ].join("\n\n");
}
