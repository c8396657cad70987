/** The gates of `check`, which a timeline can waive. */
export const GATE_NAMES = [
  "flat_frame",
  "dark_frame",
  "blown_frame",
  "content_frac",
  "thin_atmosphere",
  "hard_edged_particles",
  "environment_mismatch",
  "not_finite",
  "not_deterministic",
] as const;

export type GateName = (typeof GATE_NAMES)[number];
