import { formatSeconds, hexOf } from "../../../inspect/format.js";
import { ticksOf } from "../../../inspect/ticks.js";
import { lerp } from "../../../model/math.js";
import type { SkyModel } from "../../../model/sky-model.js";
import type { Vec3 } from "../../../timeline/color.js";
import { div, html, span } from "../dom.js";
import type { TimeWindow } from "./time-window.js";

interface Clip {
  name: string;
  start: number;
  end: number;
  blend?: number;
}

/** A row of the timeline. */
export interface Lane {
  readonly element: HTMLElement;
  /** `width` is the row's, in CSS pixels. */
  draw(view: TimeWindow, width: number): void;
}

const SKY_STOPS = 96;

export function lane(
  kind: string,
  label: Node | string,
  draw: (view: TimeWindow, width: number) => Node[],
): Lane {
  const body = div("lane-body");
  return {
    element: div(`lane ${kind}`, div("lane-head", label), body),
    draw: (view, width) => body.replaceChildren(...draw(view, width)),
  };
}

export function rulerLane({ timeline }: SkyModel, corner: Node): Lane {
  return lane("ruler", corner, (view, width) => {
    const fits = (label: string, t: number): boolean =>
      (1 - view.shareAt(t)) * width > 7 * label.length;
    return ticksOf(view, timeline.fps, width / 64).map(({ t, label }) =>
      view.place(label ? div("tick major", fits(label, t) ? label : "") : div("tick"), t),
    );
  });
}

export function clipLane(kind: string, label: string, clips: readonly Clip[]): Lane {
  return lane(kind, label, (view, width) => {
    const narrowest = (3 * view.length) / width;
    const shown: Clip[] = [];
    // Clips too narrow to see are drawn as one, so that a long film costs no more than a short one.
    for (const clip of clips.filter(({ start, end }) => end > view.from && start < view.to)) {
      const last = shown.at(-1);
      if (last && last.end - last.start < narrowest && clip.end - clip.start < narrowest) {
        last.end = clip.end;
      } else {
        shown.push({ name: clip.name, start: clip.start, end: clip.end, blend: clip.blend });
      }
    }
    return shown.flatMap(({ name, start, end, blend }) => [
      view.place(
        html(
          "div",
          { class: "clip", title: `${name}: ${formatSeconds(start)} to ${formatSeconds(end)}` },
          span("", name),
        ),
        start,
        end,
      ),
      ...(blend ? [view.place(div("blend"), start, start + blend)] : []),
    ]);
  });
}

export function cueLane({ timeline }: SkyModel): Lane {
  const cues = Object.entries(timeline.cues).sort(([, a], [, b]) => a - b);
  return lane("cues", "Cues", (view, width) => {
    const pixelAt = (t: number): number => Math.floor((view.shareAt(t) * width) / 3);
    const shown = cues.filter(
      ([, t], i) =>
        t >= view.from && t <= view.to && (i === 0 || pixelAt(t) !== pixelAt(cues[i - 1][1])),
    );
    return shown.map(([name, t], i) =>
      view.place(
        html("div", { class: "cue", title: `${name}: ${formatSeconds(t)}` }, span("", name)),
        t,
        shown[i + 1]?.[1] ?? view.to,
      ),
    );
  });
}

/** The sky's own colours through the film: the zenith above, and the horizon below. */
export function skyLane(model: SkyModel): Lane {
  const shown = (color: Vec3): string =>
    hexOf(color.map((part) => (1.5 * part) / (1 + Math.max(...color))) as Vec3);
  return lane("sky", "Sky", (view) => {
    const skies = Array.from(
      { length: SKY_STOPS },
      (_, i) => model.report(lerp(view.from, view.to, i / (SKY_STOPS - 1))).sky,
    );
    return (["horizonColor", "zenithColor"] as const).map((name) => {
      const strip = div(name);
      strip.style.background = `linear-gradient(to right, ${skies.map((sky) => shown(sky[name])).join()})`;
      return strip;
    });
  });
}
