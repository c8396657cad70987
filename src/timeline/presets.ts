import type { EmitterInput, PRESET_NAMES } from "./emitter-schema.js";

/** The edge of a forest 70 m to the north. Emitters with the same shape and extent share their sites. */
const TREELINE = { shape: "box", position: [0, 0, -70], extent: [110, 4, 12] } as const;

/** Each is what a timeline could have written itself, placed where the default camera sees it. */
export const PRESETS: Record<(typeof PRESET_NAMES)[number], EmitterInput> = {
  ejecta: {
    look: "streak", shape: "disc", rate: 380, life: [1.8, 3.6], order: -1,
    position: [0, 1500, 0], extent: [8000, 2200, 8000], velocity: [30, -520, -110], spread: 45, outward: 70, drag: 0.12, wind: 0,
    size: 8, sizeSpread: 0.85, stretch: 1.1, opacity: 0, glow: 16, twinkle: 0.25, air: 0.1, fadeIn: 0.25, fadeOut: 0.35,
    overLife: { glow: [0.6, 1, 1, 0.5], glowColor: ["3600K", "4200K", "3000K", "2000K"] },
  },
  ignition: {
    look: "flame", ...TREELINE, rate: 340, life: [0.9, 1.7], order: 3, sites: 34, siteRadius: 2.2,
    velocity: [0, 0.3, 0], spread: 0.7, buoyancy: 5, drag: 1, wind: 0.5, turbulence: 0.6, eddySize: 7, eddyRate: 0.5,
    size: 10, sizeSpread: 0.6, aspect: 0.6, churn: 1.1, opacity: 0.8, glow: 2.6, light: 1.5, air: 0.7, fadeIn: 0.15, fadeOut: 0.5,
    overLife: { size: [0.6, 1, 0.95, 0.7], glow: [1, 1, 0.75, 0.4], glowColor: [[1, 0.36, 0.025], [1, 0.28, 0.012], [1, 0.15, 0.004]] },
  },
  embers: {
    look: "spark", ...TREELINE, rate: 520, life: [2.5, 8], sites: 13, siteRadius: 3,
    velocity: [0, 7, 1], spread: 6, buoyancy: 2.2, drag: 0.6, turbulence: 2, eddySize: 16, eddyRate: 0.22,
    size: 0.09, sizeSpread: 0.85, stretch: 0.03, opacity: 0, glow: 22, twinkle: 0.85, air: 0.7, fadeOut: 0.4,
    overLife: { glow: [1, 0.8, 0.5, 0.25], glowColor: [[1, 0.34, 0.03], [1, 0.17, 0.008], [1, 0.07, 0.003]] },
  },
  smoke: {
    look: "puff", ...TREELINE, position: [0, 2, -76], rate: 32, life: [11, 16], order: 2, sites: 5, siteRadius: 1.5,
    velocity: [0, 6, 0], spread: 2.1, buoyancy: 1.3, drag: 0.28, turbulence: 3, eddySize: 45, eddyRate: 0.04,
    size: 37, sizeSpread: 0.4, spin: 9, billow: 0.9, churn: 0.05, opacity: 0.85, color: [0.15, 0.142, 0.138], air: 0.7, fadeIn: 0.03, fadeOut: 0.45,
    overLife: { size: [0.22, 0.44, 0.62, 0.82, 1.05, 1.35], opacity: [0.8, 1, 0.9, 0.7, 0.5], color: [[0.55, 0.55, 0.55], [1, 1, 1], [1.4, 1.4, 1.45]] },
  },
  dust: {
    look: "puff", shape: "front", rate: 130, life: [4.5, 7], order: 5, front: { speed: 70 },
    position: [0, 0, 8], extent: [1700, 310, 120], velocity: [0, 8, 0], spread: 6, drag: 0.1, wind: 0, turbulence: 8, eddySize: 220, eddyRate: 0.06,
    size: 210, sizeSpread: 0.45, spin: 10, billow: 1, churn: 0.09, opacity: 1, color: [0.42, 0.29, 0.19], air: 0.2, fadeIn: 0.14, fadeOut: 0.25,
    overLife: { size: [0.7, 0.95, 1.1, 1.25] },
  },
  ash: {
    look: "flake", shape: "band", rate: 3600, life: [7, 11], ground: "settle",
    position: [0, 0, 0], extent: [60, 26, 60], velocity: [0, -0.7, 0], spread: 0.35, gravity: 1.5, drag: 2, wind: 0.45, turbulence: 0.45, eddySize: 5, eddyRate: 0.18,
    size: 0.05, sizeSpread: 0.75, spin: 120, tumble: 300, color: [0.36, 0.34, 0.33], fadeIn: 0.1, fadeOut: 0.15,
  },
  steam: {
    look: "puff", shape: "box", rate: 56, life: [3.5, 6], order: 4, sites: 21, siteRadius: 0.6,
    position: [0, 0, -10], extent: [36, 0.2, 26], velocity: [0, 0.4, 0], spread: 0.25, buoyancy: 0.8, drag: 0.7, wind: 0.25, turbulence: 0.45, eddySize: 5, eddyRate: 0.12,
    size: 7, aspect: 0.7, spin: 12, billow: 0.05, churn: 0.12, opacity: 0.17, color: [1.2, 1.2, 1.2], fadeIn: 0.12, fadeOut: 0.65,
    overLife: { size: [0.3, 0.65, 0.95, 1.25] },
  },
  rain: {
    look: "streak", shape: "band", rate: 22_000, life: 1.2,
    position: [0, 0, 0], extent: [50, 26, 50], velocity: [0, -9, 0], spread: 0.8, gravity: 54, drag: 6, wind: 0.6,
    size: 0.007, sizeSpread: 0.6, stretch: 0.04, opacity: 0.7, color: [0.72, 0.76, 0.82], fadeIn: 0.1, fadeOut: 0.1,
  },
  snow: {
    look: "flake", shape: "band", rate: 4000, life: [6, 9], ground: "settle",
    position: [0, 0, 0], extent: [50, 24, 50], velocity: [0, -1.1, 0], spread: 0.4, gravity: 2.2, drag: 2, wind: 0.6, turbulence: 0.35, eddySize: 4, eddyRate: 0.2,
    size: 0.028, sizeSpread: 0.65, spin: 90, tumble: 60, billow: 0, color: [1.3, 1.3, 1.35], fadeIn: 0.1, fadeOut: 0.15,
  },
  mist: {
    look: "puff", shape: "box", rate: 16, life: [10, 16], order: 1, preroll: true,
    position: [0, 0.3, -45], extent: [170, 1.2, 110], spread: 0.1, drag: 1, wind: 0.15, turbulence: 0.3, eddySize: 30, eddyRate: 0.03,
    size: 5, aspect: 5, billow: 0, churn: 0.02, opacity: 0.26, color: [0.9, 0.92, 0.95], fadeIn: 0.35, fadeOut: 0.4,
  },
  meteors: {
    look: "streak", shape: "disc", rate: 22, life: [0.7, 1.5], order: -2, behindClouds: true,
    position: [0, 3200, 0], extent: [18_000, 1500, 18_000], velocity: [1900, -1400, -300], spread: 120, drag: 0, wind: 0,
    size: 14, sizeSpread: 0.7, stretch: 0.6, opacity: 0, glow: 14, twinkle: 0.3, air: 0.2, fadeIn: 0.35, fadeOut: 0.3,
    overLife: { glowColor: [[0.55, 1, 0.8], [0.9, 0.95, 1], [1, 0.7, 0.4]] },
  },
};
