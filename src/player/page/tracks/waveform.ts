import { messageOf } from "../../../timeline/errors.js";
import { html, svg } from "../dom.js";
import type { Sound } from "../sound.js";
import { lane, type Lane } from "./lanes.js";
import type { TimeWindow } from "./time-window.js";

const PEAKS_PER_S = 200;
const HEIGHT = 22;

/** Raises each of `peaks` to the loudest sample of any channel in its share of a second. */
function addPeaks(peaks: Float32Array, buffer: AudioBuffer, startS: number): void {
  const first = startS * PEAKS_PER_S;
  const peaksPerSample = PEAKS_PER_S / buffer.sampleRate;
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let i = 0; i < samples.length; i++) {
      const peak = Math.floor(first + i * peaksPerSample);
      peaks[peak] = Math.max(peaks[peak], Math.abs(samples[i]));
    }
  }
}

/** Decodes a piece at a time, so that a file of any size fits in memory. */
async function readPeaks(address: string, signal: AbortSignal): Promise<Float32Array> {
  const { ALL_FORMATS, AudioBufferSink, Input, UrlSource } = await import("mediabunny");
  // A browser has few connections to one server, and the film's other files need them too.
  const source = new UrlSource(address, { parallelism: 1, getRetryDelay: () => null });
  const input = new Input({ source, formats: ALL_FORMATS });
  try {
    const track = await input.getPrimaryAudioTrack();
    if (!track) {
      throw new Error("The file holds no sound.");
    }
    const peaks = new Float32Array(Math.ceil((await track.computeDuration()) * PEAKS_PER_S));
    for await (const { buffer, timestamp } of new AudioBufferSink(track).buffers()) {
      signal.throwIfAborted();
      addPeaks(peaks, buffer, timestamp);
    }
    return peaks;
  } finally {
    input.dispose();
  }
}

/** A bar for each of the screen's own pixels. */
function drawPeaks(peaks: Float32Array, view: TimeWindow, width: number): SVGElement {
  const columns = Math.round(width * devicePixelRatio);
  const indexAt = (x: number): number =>
    Math.floor((view.from + (view.length * x) / columns) * PEAKS_PER_S);
  const bars = Array.from({ length: columns }, (_, x) => {
    const inColumn = peaks.subarray(indexAt(x), indexAt(x + 1) + 1);
    const height = HEIGHT * inColumn.reduce((a, b) => Math.max(a, b), 0);
    return `M${x + 0.5} ${((HEIGHT - height) / 2).toFixed(1)}v${height.toFixed(1)}`;
  });
  const box = { width, height: HEIGHT, viewBox: `0 0 ${columns} ${HEIGHT}` };
  return svg("svg", { ...box, preserveAspectRatio: "none" }, svg("path", { d: bars.join("") }));
}

/** The lane of the film's sound: its loudness, or the reason that there is none to show. */
export function waveformLane(sound: Sound, onChange: () => void): Lane {
  let shown: Float32Array | string = "";
  let reading: AbortController | undefined;

  async function read(address: string): Promise<void> {
    reading?.abort();
    reading = new AbortController();
    const { signal } = reading;
    shown = "Reading the sound…";
    onChange();
    const result = await readPeaks(address, signal).catch(
      (error: unknown) => `No waveform. ${messageOf(error)}`,
    );
    if (!signal.aborted) {
      shown = result;
      onChange();
    }
  }

  sound.element.addEventListener("loadstart", () => {
    if (sound.element.src) {
      void read(sound.element.src);
    }
  });
  sound.element.addEventListener("error", onChange);
  return lane("waveform", "Audio", (view, width) => {
    const content = sound.fault ?? shown;
    return typeof content === "string"
      ? [html("span", { class: "reason", role: "status", title: content }, content)]
      : [drawPeaks(content, view, width)];
  });
}
