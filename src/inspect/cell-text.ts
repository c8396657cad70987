import type { CellReport } from "../model/cell.js";
import type { CellProbe } from "../model/probe.js";
import { formatColumns, formatDegrees, formatNumber, formatPercent } from "./format.js";
import type { Row } from "./summary.js";

const COLUMNS = [
  "object",
  "window",
  "progress",
  "angle",
  "bearing",
  "size",
  "distance",
  "centre",
  "seen?",
];

const hasExtent = ({ angularHeight }: CellProbe): boolean => angularHeight > 0;

const formatVisibility = ({ hiddenBy }: CellProbe): string => hiddenBy.join(", ") || "in view";

function formatBearing({ azimuth, elevation, angularWidth }: CellProbe): string {
  const direction = angularWidth === 360 ? "all round" : `az ${formatDegrees(azimuth)}`;
  return `${direction}  el ${formatDegrees(elevation)}`;
}

const formatAngularSize = ({ angularWidth, angularHeight }: CellProbe): string =>
  `${formatDegrees(angularWidth)} × ${formatDegrees(angularHeight)}`;

/** The probe in brief, for the player. */
export function probeRows(probes: readonly CellProbe[]): Row[] {
  const rows: Row[] = [];
  for (const probe of probes) {
    rows.push({ label: probe.name, text: formatVisibility(probe) });
    if (hasExtent(probe)) {
      rows.push(
        { label: "", text: formatBearing(probe) },
        { label: "", text: `${formatAngularSize(probe)} at ${formatNumber(probe.distance)} m` },
      );
    }
  }
  return rows;
}

/** The columns for window, progress and angle. The moon has no state in the cell. */
function arcColumns(state: CellReport["objects"][string] | undefined): string[] {
  if (!state) {
    return ["always", "", ""];
  }
  const { begin, end, progress, angle } = state;
  if (begin === end) {
    return ["always", "", formatDegrees(angle)];
  }
  return [`${begin} to ${end}`, formatPercent(progress), formatDegrees(angle)];
}

/** The columns for bearing, size, distance and centre. */
function placeColumns(probe: CellProbe): string[] {
  if (!hasExtent(probe)) {
    return ["", "", "", ""];
  }
  return [
    formatBearing(probe),
    formatAngularSize(probe),
    `${formatNumber(probe.distance)} m`,
    probe.centre.map((metres) => Math.round(metres)).join(", "),
  ];
}

/** The cell's state and its probe, as `report` prints them. */
export function probeTable(
  { dayFraction, objects }: CellReport,
  probes: readonly CellProbe[],
): string {
  const rows = probes.map((probe) => {
    const state = probe.name === "moon" ? undefined : objects[probe.name];
    return [probe.name, ...arcColumns(state), ...placeColumns(probe), formatVisibility(probe)];
  });
  const title = `sky cell at day fraction ${formatNumber(dayFraction)}`;
  return `${title}\n${formatColumns([COLUMNS, ...rows])}`;
}
