import { distance } from "fastest-levenshtein";
import { quote } from "./errors.js";

/** Any other word is lit as a sun, so a slip in one of these changes the picture. */
const UNLIKE_THE_SUN = ["moon", "almanac", "none"];
/** A word with more letters than this can be known after two slips. */
const SHORT_WORD = 5;

const withSwapAt = (word: string, i: number): string =>
  word.slice(0, i) + word.charAt(i + 1) + word[i] + word.slice(i + 2);

/** Among short words, another first letter makes another word: "noon" is no slip for "moon". */
function isNearMiss(word: string, known: string): boolean {
  if (known.length > SHORT_WORD) {
    return distance(word, known) <= 2;
  }
  const hasSwap = known.split("").some((_, i) => withSwapAt(known, i) === word);
  return hasSwap || (word[0] === known[0] && distance(word, known) === 1);
}

/** A written `key.source`, with "Moon" taken for "moon". Throws a RangeError for a near miss. */
export function parseSource(written: unknown): unknown {
  if (typeof written !== "string") {
    return written;
  }
  const lowerCase = written.normalize("NFKC").toLowerCase();
  const word = lowerCase.replace(/^\s+|[\s.]+$/g, "");
  if (["sun", "auto", ...UNLIKE_THE_SUN].includes(word)) {
    return word;
  }
  const meant = UNLIKE_THE_SUN.find((known) => isNearMiss(word, known));
  if (meant) {
    throw new RangeError(`${quote(written)} would be lit as a sun. Did you mean "${meant}"?`);
  }
  return written;
}
