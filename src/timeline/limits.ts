/** What a timeline may hold. Past one of these it is refused at load. */
export const LIMITS = {
  fileBytes: 64 * 2 ** 20,
  nesting: 32,
  keys: 1_000_000,
  acts: 10_000,
  durationS: 100 * 3600,
  /** The longest chain of cues that refer to one another. */
  cueChain: 1000,
  /** The largest magnitude of any number in a channel that states no range. */
  magnitude: 1e9,
} as const;
