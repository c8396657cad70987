import {
  AudioBufferSource,
  BufferTarget,
  MovOutputFormat,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from "mediabunny";
import type { Format } from "../formats.js";

/** Film seconds. */
export interface Span {
  start: number;
  seconds: number;
}

const SAMPLE_RATE = 48_000;

async function decode(address: string): Promise<AudioBuffer> {
  const bytes = await (await fetch(address)).arrayBuffer();
  const name = decodeURIComponent(address.replace(/.*\//, ""));
  return new OfflineAudioContext(2, 1, SAMPLE_RATE)
    .decodeAudioData(bytes)
    .catch(() =>
      Promise.reject(
        new Error(
          `${name} is not a sound that the browser can read. Save it as WAV, FLAC, MP3 or Ogg.`,
        ),
      ),
    );
}

/**
 * The spans end to end, with silence where the sound has run out. More than two channels are mixed
 * down.
 */
function cut(sound: AudioBuffer, spans: readonly Span[]): Promise<AudioBuffer> {
  const samplesIn = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);
  const context = new OfflineAudioContext(
    Math.min(2, sound.numberOfChannels),
    samplesIn(spans.reduce((sum, span) => sum + span.seconds, 0)),
    SAMPLE_RATE,
  );
  let at = 0;
  for (const { start, seconds } of spans) {
    const source = new AudioBufferSourceNode(context, { buffer: sound });
    source.connect(context.destination);
    // On whole samples, so that nothing is interpolated.
    if (start < sound.duration) {
      source.start(
        samplesIn(at) / SAMPLE_RATE,
        samplesIn(start) / SAMPLE_RATE,
        (samplesIn(at + seconds) - samplesIn(at)) / SAMPLE_RATE,
      );
    }
    at += seconds;
  }
  return context.startRendering();
}

/** A file of the format that holds only the sound: AAC in MP4, Opus in WebM, 24-bit PCM in MOV. */
export async function encodeSound(
  address: string,
  spans: readonly Span[],
  format: Format,
): Promise<ArrayBuffer> {
  // Chromium has an AAC encoder only on some systems, and each has its own delay.
  if (format === "mp4") {
    (await import("@mediabunny/aac-encoder")).registerAacEncoder();
  }
  const quality = new Quality({ bitrate: 256_000 });
  const source = new AudioBufferSource(
    format === "mov" ? { codec: "pcm-s24" } : { codec: format === "mp4" ? "aac" : "opus", quality },
  );
  const output = new Output({
    format:
      format === "mov"
        ? new MovOutputFormat()
        : format === "mp4"
          ? new Mp4OutputFormat()
          : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  output.addAudioTrack(source);
  await output.start();
  await source.add(await cut(await decode(address), spans));
  await output.finalize();
  return output.target.buffer!;
}
