import type { CellReport } from "../model/cell.js";
import type { CellProbe } from "../model/probe.js";
import { formatColumns, formatDegrees, formatNumber, formatPercent } from "./format.js";
import type { Row } from "./summary.js";

const verdict = ({ hiddenBy }: CellProbe): string => hiddenBy.join(", ") || "in view";
const bearing = ({ azimuth, elevation, angularWidth }: CellProbe): string =>
  `${angularWidth === 360 ? "all round" : `az ${formatDegrees(azimuth)}`}  el ${formatDegrees(elevation)}`;
const size = ({ angularWidth, angularHeight }: CellProbe): string =>
  `${formatDegrees(angularWidth)} × ${formatDegrees(angularHeight)}`;

/** The probe in brief, for the player. */
export const probeRows = (probes: readonly CellProbe[]): Row[] =>
  probes.flatMap((probe) => [
    { label: probe.name, text: verdict(probe) },
    ...(probe.angularHeight > 0
      ? [
          { label: "", text: bearing(probe) },
          { label: "", text: `${size(probe)} at ${formatNumber(probe.distance)} m` },
        ]
      : []),
  ]);

/** The cell's state and its probe, as `report` prints them. */
export function probeTable(
  { dayFraction, objects }: CellReport,
  probes: readonly CellProbe[],
): string {
  const rows = probes.map((probe) => {
    const now = probe.name === "moon" ? undefined : objects[probe.name];
    const arc =
      now && now.begin !== now.end
        ? [`${now.begin} to ${now.end}`, formatPercent(now.progress), formatDegrees(now.angle)]
        : ["always", "", now ? formatDegrees(now.angle) : ""];
    const place =
      probe.angularHeight > 0
        ? [
            bearing(probe),
            size(probe),
            `${formatNumber(probe.distance)} m`,
            probe.centre.map((metres) => Math.round(metres)).join(", "),
          ]
        : ["", "", "", ""];
    return [probe.name, ...arc, ...place, verdict(probe)];
  });
  return `sky cell at day fraction ${formatNumber(dayFraction)}\n${formatColumns([["object", "window", "progress", "angle", "bearing", "size", "distance", "centre", "seen?"], ...rows])}`;
}
