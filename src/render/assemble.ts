import { open } from "node:fs/promises";
import * as media from "mediabunny";
import { secondsAt } from "../time/rate.js";
import { BT709 } from "./page/protocol.js";
import { piecePath, stampOf, stepsOf, type Plan } from "./plan.js";

const openPiece = (path: string): media.Input =>
  new media.Input({ source: new media.FilePathSource(path), formats: media.ALL_FORMATS });

/** `reserve` puts the index first, so that a player can start before the file has arrived. */
const CONTAINERS = {
  mp4: () => new media.Mp4OutputFormat({ fastStart: "reserve" }),
  mov: () => new media.MovOutputFormat({ fastStart: "reserve" }),
  webm: () => new media.WebMOutputFormat(),
};

/** Adds the sound's track. Returns the function that copies its packets up to a second. */
async function addSound(
  output: media.Output,
  piece: media.Input,
): Promise<(until: number) => Promise<void>> {
  const track = (await piece.getPrimaryAudioTrack())!;
  const source = new media.EncodedAudioPacketSource((await track.getCodec())!);
  const decoderConfig = (await track.getDecoderConfig())!;
  const sink = new media.EncodedPacketSink(track);
  output.addAudioTrack(source, {
    maximumPacketCount: (await track.computePacketStats()).packetCount * 2,
  });
  let packet = await sink.getFirstPacket();
  return async (until) => {
    for (; packet && packet.timestamp < until; packet = await sink.getNextPacket(packet)) {
      await source.add(packet, { decoderConfig });
    }
  };
}

async function join(plan: Plan, target: media.Target): Promise<void> {
  const { frames, settings } = plan.job;
  const { fps } = settings;
  const steps = stepsOf(plan.job);
  const output = new media.Output({
    format: CONTAINERS[settings.format as keyof typeof CONTAINERS](),
    target,
  });
  const sound = steps[0].kind === "sound" ? openPiece(piecePath(plan, steps.shift()!)) : undefined;
  let picture: media.EncodedVideoPacketSource | undefined;
  let copySound: ((until: number) => Promise<void>) | undefined;
  let count = 0;
  try {
    for (const step of steps) {
      const piece = openPiece(piecePath(plan, step));
      try {
        const track = (await piece.getPrimaryVideoTrack())!;
        const decoderConfig = { ...(await track.getDecoderConfig())!, colorSpace: BT709 };
        if (!picture) {
          picture = new media.EncodedVideoPacketSource((await track.getCodec())!);
          output.addVideoTrack(picture, {
            frameRate: fps.num / fps.den,
            maximumPacketCount: frames.length,
          });
          copySound = sound && (await addSound(output, sound));
          await output.start();
        }
        for await (const packet of new media.EncodedPacketSink(track).packets()) {
          await picture.add(
            packet.clone({
              timestamp: secondsAt(count, fps),
              duration: secondsAt(1, fps),
              sequenceNumber: count,
            }),
            { decoderConfig },
          );
          count++;
          await copySound?.(secondsAt(count, fps));
        }
      } finally {
        piece.dispose();
      }
    }
    if (count !== frames.length) {
      throw new Error(
        `The pieces hold ${count} frames of ${frames.length}. Remove ${plan.job.state} and render again.`,
      );
    }
    await copySound?.(Infinity);
    await output.finalize();
  } finally {
    sound?.dispose();
  }
}

/** Joins a video's pieces into the output, without encoding them again. */
export async function assemble(plan: Plan): Promise<void> {
  const write = async (draft: string): Promise<void> => {
    const file = await open(draft, "w");
    const stream = new WritableStream<media.StreamTargetChunk>({
      // mediabunny's own FilePathTarget takes a short write, which is how a disk says that it is
      // nearly full, for a whole one.
      async write({ data, position }) {
        for (let done = 0; done < data.length;) {
          done += (await file.write(data, done, data.length - done, position + done)).bytesWritten;
        }
      },
    });
    await join(plan, new media.StreamTarget(stream, { chunked: true })).finally(() => file.close());
  };
  await plan.ledger.publish(plan.job.output, write, stampOf(plan), plan.job.force);
}
