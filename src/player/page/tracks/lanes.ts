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

/** The colour stops across the sky's lane. */
const SKY_STOPS = 96;
const PIXELS_PER_LABEL = 64;
const PIXELS_PER_LETTER = 7;
/** Clips and cues that are closer than this are drawn as one. */
const NARROWEST_PIXELS = 3;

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
      (1 - view.shareAt(t)) * width > PIXELS_PER_LETTER * label.length;
    return ticksOf(view, timeline.fps, width / PIXELS_PER_LABEL).map(({ t, label }) => {
      if (!label) {
        return view.place(div("tick"), t);
      }
      return view.place(div("tick major", fits(label, t) ? label : ""), t);
    });
  });
}

/** A clip or a cue, which shows its name, and its time under the pointer. */
const labelled = (kind: string, name: string, when: string): HTMLElement =>
  html("div", { class: kind, title: `${name}: ${when}` }, span("", name));

export function clipLane(kind: string, label: string, clips: readonly Clip[]): Lane {
  return lane(kind, label, (view, width) => {
    const narrowest = (NARROWEST_PIXELS * view.length) / width;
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
    return shown.flatMap(({ name, start, end, blend }) => {
      const when = `${formatSeconds(start)} to ${formatSeconds(end)}`;
      const clip = view.place(labelled("clip", name, when), start, end);
      return blend ? [clip, view.place(div("blend"), start, start + blend)] : [clip];
    });
  });
}

export function cueLane({ timeline }: SkyModel): Lane {
  const cues = Object.entries(timeline.cues).sort(([, a], [, b]) => a - b);
  return lane("cues", "Cues", (view, width) => {
    const slotAt = (t: number): number => Math.floor((view.shareAt(t) * width) / NARROWEST_PIXELS);
    const shown = cues.filter(([, t], i) => {
      const isFirstInSlot = i === 0 || slotAt(t) !== slotAt(cues[i - 1][1]);
      return t >= view.from && t <= view.to && isFirstInSlot;
    });
    return shown.map(([name, t], i) => {
      const next = shown[i + 1]?.[1] ?? view.to;
      return view.place(labelled("cue", name, formatSeconds(t)), t, next);
    });
  });
}

/** Reinhard's curve, on the brightest channel so that the hue is kept. */
function toneMapped(color: Vec3): string {
  const brightest = Math.max(...color);
  return hexOf(color.map((part) => (1.5 * part) / (1 + brightest)) as Vec3);
}

/** The sky's own colours through the film: the zenith above, and the horizon below. */
export function skyLane(model: SkyModel): Lane {
  return lane("sky", "Sky", (view) => {
    const skies = Array.from(
      { length: SKY_STOPS },
      (_, i) => model.report(lerp(view.from, view.to, i / (SKY_STOPS - 1))).sky,
    );
    return (["horizonColor", "zenithColor"] as const).map((name) => {
      const strip = div(name);
      const stops = skies.map((sky) => toneMapped(sky[name]));
      strip.style.background = `linear-gradient(to right, ${stops.join()})`;
      return strip;
    });
  });
}
