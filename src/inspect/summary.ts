import type { Bearing } from "../model/report.js";
import type { SkyModel } from "../model/sky-model.js";
import type { Vec3 } from "../timeline/color.js";
import { formatDegrees, formatNumber, formatPercent, hexOf } from "./format.js";

export interface Row {
  label: string;
  text: string;
  /** `#rrggbb`, for a swatch. */
  color?: string;
}

export interface Section {
  title: string;
  rows: Row[];
}

const bearing = (label: string, { azimuth, elevation }: Bearing): Row => ({
  label,
  text: `az ${formatDegrees(azimuth)}  el ${formatDegrees(elevation)}`,
});
const amount = (label: string, value: number, unit = ""): Row => ({
  label,
  text: formatNumber(value) + unit,
});

/** A colour up to this bright is shown with no multiplier, since that would read as about 1. */
const WHITE_LEVEL = 1.005;

function swatch(label: string, color: Vec3): Row {
  const peak = Math.max(...color);
  const hex = hexOf(color);
  const multiplier = peak > WHITE_LEVEL ? ` × ${formatNumber(peak)}` : "";
  return { label, color: hex, text: hex + multiplier };
}

/** A second's report in words, as `report` prints it and the player shows it. */
export function summarize(model: SkyModel, t: number): Section[] {
  const { key, ambient, sky, air, clouds, shimmer, exposure } = model.report(t);
  const shot = model.shot(t);
  const scalar = (name: string): number => model.channel(name, t) as number;
  const windSpeed = formatNumber(scalar("air.wind.speed"));
  const windAzimuth = formatDegrees(scalar("air.wind.azimuth"));
  const sections: Record<string, Row[]> = {
    key: [
      { label: "source", text: key.source },
      bearing("bearing", key),
      amount("intensity", key.intensity),
      swatch("color", key.color),
      { label: "shadows", text: key.shadows ? "on" : "off" },
    ],
    ambient: [amount("intensity", ambient.intensity), swatch("color", ambient.color)],
    sky: [
      bearing("sun proxy", sky.sunProxy),
      ...(scalar("sky.moon.brightness") > 0 ? [bearing("moon", sky.moon)] : []),
      swatch("zenith", sky.zenithColor),
      swatch("horizon", sky.horizonColor),
      amount("physical", sky.physical),
      amount("stars", sky.stars),
      { label: "clouds", text: formatPercent(clouds.coverage) },
      amount("exposure", exposure),
    ],
    air: [
      amount("sightline", air.sightline, " m"),
      amount("falloff", air.heightFalloff, " /m"),
      amount("key scatter", air.keyScatter),
      swatch("color", air.color),
      { label: "wind", text: `${windSpeed} m/s from ${windAzimuth}` },
    ],
    camera: [
      { label: "shot", text: shot.name },
      {
        label: "position",
        text: shot.position.map((metres) => Number(metres.toFixed(2))).join(", "),
      },
      bearing("bearing", shot),
      { label: "fov", text: formatDegrees(shot.fov) },
      amount("shimmer", shimmer.strength),
    ],
  };
  return Object.entries(sections).map(([title, rows]) => ({ title, rows }));
}
