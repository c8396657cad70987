import type { CheckResult, Finding } from "./check.js";
import { counted, formatPercent, formatSeconds, printable } from "./format.js";

/** In the order in which findings are printed. */
const STATUSES = ["error", "warning", "waived"] as const;
type Status = (typeof STATUSES)[number];

const STATUS_COLUMN_WIDTH = 8;

const statusOf = ({ waived, severity }: Finding): Status =>
  waived === undefined ? severity : "waived";

const withStatus = (findings: readonly Finding[], status: Status): Finding[] =>
  findings.filter((finding) => statusOf(finding) === status);

export function countFindings(findings: readonly Finding[]): {
  errors: number;
  warnings: number;
  waived: number;
} {
  return {
    errors: withStatus(findings, "error").length,
    warnings: withStatus(findings, "warning").length,
    waived: withStatus(findings, "waived").length,
  };
}

function findingLine(finding: Finding): string {
  const { gate, t, timecode, message } = finding;
  const status = statusOf(finding).padEnd(STATUS_COLUMN_WIDTH);
  return `${status}${gate} at ${formatSeconds(t)} (${timecode}): ${message}`;
}

function summaryText({ findings, frames }: CheckResult): string {
  const content = frames.map((frame) => frame.content);
  const leastContent = formatPercent(Math.min(...content));
  const mostContent = formatPercent(Math.max(...content));
  const { errors, warnings, waived } = countFindings(findings);
  const counts = [counted(errors, "error"), counted(warnings, "warning")];
  if (waived > 0) {
    counts.push(`${waived} waived`);
  }
  return (
    `content_frac runs from ${leastContent} to ${mostContent}.\n` +
    `${counted(frames.length, "frame")} checked: ${counts.join(", ")}.`
  );
}

/** Findings for people: a line each, gathered under their remedy, with errors first. */
export function findingsText(result: CheckResult): string {
  const ordered = STATUSES.flatMap((status) => withStatus(result.findings, status));
  const groupsByFooter = new Map<string, Finding[]>();
  for (const finding of ordered) {
    const footer =
      finding.waived === undefined ? `Try: ${finding.remedy}` : `Waived: ${finding.waived}`;
    groupsByFooter.set(footer, [...(groupsByFooter.get(footer) ?? []), finding]);
  }
  const paragraphs = [...groupsByFooter].map(([footer, group]) => {
    const lines = [...group.map(findingLine), " ".repeat(STATUS_COLUMN_WIDTH) + footer];
    return lines.map(printable).join("\n");
  });
  return [...paragraphs, summaryText(result)].join("\n\n");
}
