import { gsap } from "gsap/gsap-core.js";
import { createSkyModel, loadTimeline } from "sky-director/core";
import { leap, timeBatches } from "../measure.js";

/**
 * The film's act channels and rates as one paused gsap timeline: a tween for each pair of keys, and
 * a set for each constant.
 */
function tweenChannels({ acts, emitters }) {
  const timeline = gsap.timeline({ paused: true });
  const targets = new Map();
  const add = (name, { times, values, eases, width }, start) => {
    const keyAt = (key) =>
      Object.fromEntries(
        Array.from({ length: width }, (_, i) => ["abc"[i], values[key * width + i]]),
      );
    if (!targets.has(name)) {
      targets.set(name, keyAt(0));
    }
    timeline.set(targets.get(name), keyAt(0), start);
    for (let key = 1; key < times.length; key++) {
      timeline.to(
        targets.get(name),
        { ...keyAt(key), duration: times[key] - times[key - 1], ease: eases[key] ?? "none" },
        Math.max(0, times[key - 1]),
      );
    }
  };
  acts.forEach((act, i) => {
    for (const [name, track] of act.tracks) {
      if (track !== acts[i - 1]?.tracks.get(name)) add(name, track, act.start);
    }
  });
  for (const { name, rate } of emitters) {
    add(`emitters.${name}`, rate, 0);
  }
  return timeline;
}

export default async function reportSuite({ root, quick, report }) {
  const film = await loadTimeline(`${root}timeline.json`);
  const Sky = createSkyModel(film);
  const tweens = tweenChannels(film);
  const against = `gsap, ${tweens.getChildren().length} tweens`;
  const options = { batch: quick ? 50 : 5000 };
  const orders = {
    "leaping about the film": (i) => leap(i, 0, film.duration),
    "frame by frame": (i) => (i / 24) % film.duration,
  };
  for (const [order, secondAt] of Object.entries(orders)) {
    const ours = 1000 * timeBatches((i) => Sky.report(secondAt(i)), options);
    const peer = 1000 * timeBatches((i) => tweens.seek(secondAt(i)), options);
    report({ work: `Sky.report(t), ${order}`, ours, peer, against, unit: "us" });
  }
  gsap.ticker.sleep();
}
