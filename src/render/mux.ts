import { open, type FileHandle } from "node:fs/promises";
import * as media from "mediabunny";
import { secondsAt } from "../time/rate.js";
import { BT709 } from "./page/protocol.js";
import { provenanceOf, type Plan } from "./plan.js";
import { markAlphaVersion } from "./prores.js";
import { segmentPath, stepsOf } from "./steps.js";

const openSegment = (path: string): media.Input =>
  new media.Input({ source: new media.FilePathSource(path), formats: media.ALL_FORMATS });

/** `reserve` puts the index first, so that a player can start before the file has arrived. */
const CONTAINERS = {
  mp4: () => new media.Mp4OutputFormat({ fastStart: "reserve" }),
  mov: () => new media.MovOutputFormat({ fastStart: "reserve" }),
  webm: () => new media.WebMOutputFormat(),
};

/** Adds the sound's track. Returns the function that copies its packets up to a second. */
async function addSoundTrack(
  output: media.Output,
  segment: media.Input,
): Promise<(untilS: number) => Promise<void>> {
  const track = (await segment.getPrimaryAudioTrack())!;
  const source = new media.EncodedAudioPacketSource((await track.getCodec())!);
  const decoderConfig = (await track.getDecoderConfig())!;
  const sink = new media.EncodedPacketSink(track);
  const { packetCount } = await track.computePacketStats();
  output.addAudioTrack(source, { maximumPacketCount: 2 * packetCount });
  let packet = await sink.getFirstPacket();
  return async (untilS) => {
    while (packet && packet.timestamp < untilS) {
      await source.add(packet, { decoderConfig });
      packet = await sink.getNextPacket(packet);
    }
  };
}

async function copySegments(
  plan: Plan,
  clips: readonly string[],
  target: media.Target,
): Promise<void> {
  const { frames, settings } = plan.job;
  const { fps } = settings;
  const steps = stepsOf(plan.job);
  const output = new media.Output({
    format: CONTAINERS[settings.format as keyof typeof CONTAINERS](),
    target,
  });
  const soundStep = steps.find((step) => step.kind === "sound");
  const sound = soundStep && openSegment(segmentPath(plan, soundStep));
  let videoSource: media.EncodedVideoPacketSource | undefined;
  let copySoundUntil: ((untilS: number) => Promise<void>) | undefined;
  let framesCopied = 0;
  try {
    for (const clip of clips) {
      const segment = openSegment(clip);
      try {
        const track = (await segment.getPrimaryVideoTrack())!;
        const decoderConfig = { ...(await track.getDecoderConfig())!, colorSpace: BT709 };
        // The first clip says which codec the output has.
        if (!videoSource) {
          videoSource = new media.EncodedVideoPacketSource((await track.getCodec())!);
          output.addVideoTrack(videoSource, {
            frameRate: fps.num / fps.den,
            maximumPacketCount: frames.length,
          });
          copySoundUntil = sound && (await addSoundTrack(output, sound));
          await output.start();
        }
        for await (const packet of new media.EncodedPacketSink(track).packets()) {
          if (settings.format === "mov" && settings.alpha) {
            markAlphaVersion(packet.data);
          }
          const retimed = packet.clone({
            timestamp: secondsAt(framesCopied, fps),
            duration: secondsAt(1, fps),
            sequenceNumber: framesCopied,
          });
          await videoSource.add(retimed, { decoderConfig });
          framesCopied++;
          await copySoundUntil?.(secondsAt(framesCopied, fps));
        }
      } finally {
        segment.dispose();
      }
    }
    if (framesCopied !== frames.length) {
      throw new Error(
        `The pieces hold ${framesCopied} frames of ${frames.length}. ` +
          `Remove ${plan.job.stateFolder} and render again.`,
      );
    }
    await copySoundUntil?.(Infinity);
    await output.finalize();
  } finally {
    sound?.dispose();
  }
}

/**
 * A disk that is nearly full takes only part of a write. mediabunny's own FilePathTarget does not
 * notice that, so this target writes the rest, and gets the error.
 */
function fileTarget(file: FileHandle): media.Target {
  const stream = new WritableStream<media.StreamTargetChunk>({
    async write({ data, position }) {
      let offset = 0;
      while (offset < data.length) {
        const { bytesWritten } = await file.write(
          data,
          offset,
          data.length - offset,
          position + offset,
        );
        offset += bytesWritten;
      }
    },
  });
  return new media.StreamTarget(stream, { chunked: true });
}

/**
 * Joins the pictures of `clips` and the sound's segment into the output, without encoding them
 * again.
 */
export async function muxSegments(plan: Plan, clips: readonly string[]): Promise<void> {
  async function write(tempPath: string): Promise<void> {
    const file = await open(tempPath, "w");
    await copySegments(plan, clips, fileTarget(file)).finally(() => file.close());
  }
  await plan.manifest.writeOutput(plan.job.output, write, provenanceOf(plan), plan.job.force);
}
