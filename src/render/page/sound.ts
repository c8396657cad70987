import {
  AudioBufferSource,
  BufferTarget,
  MovOutputFormat,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
  type AudioEncodingConfig,
  type OutputFormat,
} from "mediabunny";
import type { Format } from "../formats.js";

/** Film seconds. */
export interface Span {
  start: number;
  seconds: number;
}

const SAMPLE_RATE = 48_000;
const BITRATE = 256_000;
const STEREO = 2;

const samplesIn = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);

async function decode(address: string): Promise<AudioBuffer> {
  const bytes = await (await fetch(address)).arrayBuffer();
  const name = decodeURIComponent(address.replace(/.*\//, ""));
  return new OfflineAudioContext(STEREO, 1, SAMPLE_RATE).decodeAudioData(bytes).catch(() => {
    throw new Error(
      `${name} is not a sound that the browser can read. Save it as WAV, FLAC, MP3 or Ogg.`,
    );
  });
}

/**
 * The spans end to end, with silence where the sound has run out. More than two channels are mixed
 * down.
 */
function cut(sound: AudioBuffer, spans: readonly Span[]): Promise<AudioBuffer> {
  const totalS = spans.reduce((sum, span) => sum + span.seconds, 0);
  const context = new OfflineAudioContext(
    Math.min(STEREO, sound.numberOfChannels),
    samplesIn(totalS),
    SAMPLE_RATE,
  );
  let elapsedS = 0;
  for (const { start, seconds } of spans) {
    const source = new AudioBufferSourceNode(context, { buffer: sound });
    source.connect(context.destination);
    // On whole samples, so that nothing is interpolated.
    const first = samplesIn(elapsedS);
    const count = samplesIn(elapsedS + seconds) - first;
    if (start < sound.duration) {
      source.start(first / SAMPLE_RATE, samplesIn(start) / SAMPLE_RATE, count / SAMPLE_RATE);
    }
    elapsedS += seconds;
  }
  return context.startRendering();
}

async function chooseEncoding(
  format: Format,
): Promise<{ container: OutputFormat; encoding: AudioEncodingConfig }> {
  const quality = new Quality({ bitrate: BITRATE });
  if (format === "mov") {
    return { container: new MovOutputFormat(), encoding: { codec: "pcm-s24" } };
  }
  if (format === "webm") {
    return { container: new WebMOutputFormat(), encoding: { codec: "opus", quality } };
  }
  // Chromium has an AAC encoder only on some systems, and each has its own delay.
  const { registerAacEncoder } = await import("@mediabunny/aac-encoder");
  registerAacEncoder();
  return { container: new Mp4OutputFormat(), encoding: { codec: "aac", quality } };
}

/** A file of the format that holds only the sound: AAC in MP4, Opus in WebM, 24-bit PCM in MOV. */
export async function encodeSound(
  address: string,
  spans: readonly Span[],
  format: Format,
): Promise<ArrayBuffer> {
  const { container, encoding } = await chooseEncoding(format);
  const source = new AudioBufferSource(encoding);
  const output = new Output({ format: container, target: new BufferTarget() });
  output.addAudioTrack(source);
  await output.start();
  await source.add(await cut(await decode(address), spans));
  await output.finalize();
  return output.target.buffer!;
}
