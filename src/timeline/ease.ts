import { CustomEase } from "gsap/CustomEase.js";
import { SlowMo } from "gsap/EasePack.js";
import { gsap } from "gsap/gsap-core.js";
import { suggest } from "./errors.js";

export type Ease = (progress: number) => number;

export const EASE_FAMILIES = [
  "power1",
  "power2",
  "power3",
  "power4",
  "sine",
  "expo",
  "circ",
  "back",
  "elastic",
  "bounce",
];

/**
 * The names that editors offer and errors suggest. gsap knows more spellings, and all are accepted.
 */
export const EASE_NAMES = [
  "none",
  "linear",
  "steps(4)",
  "slow",
  ...EASE_FAMILIES.flatMap((f) => [f, `${f}.in`, `${f}.out`, `${f}.inOut`]),
];

// gsap holds plugins back where there is no window, but their eases need none.
for (const plugin of [CustomEase, SlowMo]) {
  (plugin as unknown as { register(core: unknown): void }).register(gsap);
}

/** The start of an SVG path, or of the four numbers of a cubic Bezier. */
const CURVE = /^[\d.Mm-][\d.,\s-]/;

function findEase(name: string): unknown {
  try {
    return CURVE.test(name) ? CustomEase.create("", name) : gsap.parseEase(name);
  } catch {
    return undefined;
  }
}

/** A gsap ease by name, or a CustomEase path or cubic Bezier. Throws a RangeError. */
export function parseEase(written: string): Ease {
  const name = written.trim().replace(/^cubic-bezier\((.*)\)$/, "$1");
  if (/^rough/i.test(name)) {
    throw new RangeError(
      `"rough" is random, so a second would not always be the same frame. ` +
        "Draw the jitter as a CustomEase path.",
    );
  }
  const ease = name in Object.prototype ? undefined : findEase(name);
  if (typeof ease !== "function") {
    throw new RangeError(`Unknown ease "${written}". ${suggest(name, EASE_NAMES)}`);
  }
  if (![0, 0.25, 0.5, 0.75, 1].every((progress) => Number.isFinite(ease(progress)))) {
    throw new RangeError(`The ease "${written}" gives no number. Check its arguments.`);
  }
  return ease as Ease;
}
