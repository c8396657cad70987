/**
 * The index of the last of the ascending `starts` that is at or before `t`, or -1. A span owns its
 * start.
 */
export function spanAt(starts: ArrayLike<number>, t: number): number {
  let low = 0;
  let high = starts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (starts[middle] <= t) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low - 1;
}
