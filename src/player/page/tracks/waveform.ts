import { svg } from "../dom.js";
import { lane, type Lane } from "./lanes.js";

const SAMPLE_RATE = 8000;
const PEAKS_PER_S = 200;
/** A sound is decoded whole, so a larger file plays with no waveform. */
const MOST_BYTES = 32 * 2 ** 20;
const HEIGHT = 22;

async function readPeaks(address: string): Promise<Float32Array> {
  const { headers } = await fetch(address, { method: "HEAD" });
  if (Number(headers.get("content-length")) > MOST_BYTES) {
    return new Float32Array();
  }
  const response = await fetch(address);
  const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const sound = await decoder.decodeAudioData(await response.arrayBuffer());
  const samples = sound.getChannelData(0);
  const perPeak = SAMPLE_RATE / PEAKS_PER_S;
  const peaks = new Float32Array(Math.ceil(samples.length / perPeak));
  for (let i = 0; i < samples.length; i++) {
    const peak = Math.floor(i / perPeak);
    peaks[peak] = Math.max(peaks[peak], Math.abs(samples[i]));
  }
  return peaks;
}

/** The sound's loudness. `onReady` is called once it has been read. */
export function waveformLane(address: string, onReady: () => void): Lane {
  let peaks: Float32Array = new Float32Array();
  // The audio element reports a file that cannot be decoded.
  readPeaks(address).then(
    (read) => {
      peaks = read;
      onReady();
    },
    () => {},
  );
  return lane("waveform", "Audio", (view, width) => {
    const indexAt = (x: number): number =>
      Math.floor((view.from + (view.length * x) / width) * PEAKS_PER_S);
    const bars = Array.from({ length: Math.floor(width) }, (_, x) => {
      const inColumn = peaks.subarray(indexAt(x), indexAt(x + 1) + 1);
      const height = HEIGHT * inColumn.reduce((a, b) => Math.max(a, b), 0);
      return `M${x + 0.5} ${((HEIGHT - height) / 2).toFixed(1)}v${height.toFixed(1)}`;
    });
    return [svg("svg", { width, height: HEIGHT }, svg("path", { d: bars.join("") }))];
  });
}
