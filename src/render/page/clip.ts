import {
  BufferTarget,
  canEncodeVideo,
  EncodedVideoPacketSource,
  Mp4OutputFormat,
  NullTarget,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type EncodedPacket,
  type OutputFormat,
  type Target,
  type VideoCodec,
  type VideoEncodingConfig,
} from "mediabunny";
import { secondsAt } from "../../time/rate.js";
import type { Settings } from "../settings.js";
import { BT709 } from "./protocol.js";

const HD_PIXELS = 1920 * 1080;
const BITS_PER_MEGABIT = 1e6;
/** Longer than any clip, so that the encoder adds no key frame of its own. */
const KEY_FRAME_INTERVAL_S = 3600;
/**
 * A new encoder that aims at a bitrate guesses a coarse quantizer, so each clip would begin about
 * 5 dB worse than the last one ended. It first encodes this many copies of the first frame, which
 * are thrown away.
 */
const LEAD_IN_FRAMES = 4;

/** Of 63 for VP9 and 255 for AV1: fine enough to keep stars and a dark gradient. */
const QUANTIZERS = { vp9: 10, av1: 40 };

/**
 * Bits a second. Chromium's H.264 encoder has no constant quality, and a small frame needs more for
 * each pixel.
 */
function defaultBitrate({ width, height, fps }: Settings): number {
  const BITS_PER_HD_PIXEL = 0.6;
  const SIZE_EXPONENT = 0.8;
  const MAX_BITRATE = 200e6;
  const bitsPerFrame =
    BITS_PER_HD_PIXEL * HD_PIXELS * ((width * height) / HD_PIXELS) ** SIZE_EXPONENT;
  return Math.min(MAX_BITRATE, (bitsPerFrame * fps.num) / fps.den);
}

function qualityFor(codec: "avc" | "av1" | "vp9", settings: Settings): Quality {
  if (settings.bitrate) {
    return new Quality({ bitrate: Math.ceil(settings.bitrate * BITS_PER_MEGABIT) });
  }
  if (codec === "avc") {
    return new Quality({ bitrate: Math.ceil(defaultBitrate(settings)) });
  }
  return new Quality({ quantizer: QUANTIZERS[codec] });
}

/**
 * The first codec for the format that this browser can encode at this size. Software alone gives
 * the same bytes on every machine.
 */
export async function chooseEncoding(settings: Settings): Promise<VideoEncodingConfig> {
  const { format, width, height } = settings;
  const codecs = format === "webm" ? (["vp9"] as const) : (["avc", "av1"] as const);
  for (const codec of codecs) {
    const encoding = {
      codec,
      quality: qualityFor(codec, settings),
      hardwareAcceleration: "prefer-software",
      latencyMode: "quality",
      keyFrameInterval: KEY_FRAME_INTERVAL_S,
    } as const;
    if (await canEncodeVideo(codec, { ...encoding, width, height })) {
      return encoding;
    }
  }
  throw new Error(
    `This browser cannot encode .${format} at ${width}x${height}. ` +
      `Write .mov or pictures, or use Chrome.`,
  );
}

function createOutput<To extends Target>(
  { format }: Settings,
  target: To,
): Output<OutputFormat, To> {
  const container = format === "webm" ? new WebMOutputFormat() : new Mp4OutputFormat();
  return new Output({ format: container, target });
}

/** A run of frames that begins on a key frame and needs no other. */
export class Clip {
  readonly #settings: Settings;
  readonly #codec: VideoCodec;
  readonly #leadInFrames: number;
  /** It only drives the encoder. The packets that are kept go into a file at the end. */
  readonly #encoderOutput: Output;
  readonly #source: VideoSampleSource;
  readonly #packets: EncodedPacket[] = [];
  #decoderConfig: VideoDecoderConfig | undefined;
  #added = 0;

  constructor(settings: Settings, encoding: VideoEncodingConfig) {
    this.#settings = settings;
    this.#codec = encoding.codec;
    const aimsAtBitrate = encoding.codec === "avc" || settings.bitrate !== undefined;
    this.#leadInFrames = aimsAtBitrate ? LEAD_IN_FRAMES : 0;
    this.#source = new VideoSampleSource({
      ...encoding,
      onEncodedPacket: (packet, metadata) => {
        this.#packets.push(packet);
        this.#decoderConfig = metadata?.decoderConfig ?? this.#decoderConfig;
      },
    });
    this.#encoderOutput = createOutput(settings, new NullTarget());
    this.#encoderOutput.addVideoTrack(this.#source, { frameRate: this.#frameRate });
  }

  async add(nv12: Uint8Array): Promise<void> {
    if (this.#added === 0) {
      await this.#encoderOutput.start();
      while (this.#added < this.#leadInFrames) {
        await this.#encode(nv12);
      }
    }
    await this.#encode(nv12);
  }

  async finish(): Promise<ArrayBuffer> {
    await this.#encoderOutput.finalize();
    const droppedCount = this.#added - this.#packets.length;
    if (droppedCount > 0) {
      throw new Error(`The encoder dropped ${droppedCount} frames. Raise --bitrate.`);
    }
    const output = createOutput(this.#settings, new BufferTarget());
    const source = new EncodedVideoPacketSource(this.#codec);
    output.addVideoTrack(source, { frameRate: this.#frameRate });
    await output.start();
    for (const [i, packet] of this.#packets.slice(this.#leadInFrames).entries()) {
      const retimed = packet.clone({ timestamp: secondsAt(i, this.#settings.fps) });
      await source.add(retimed, { decoderConfig: this.#decoderConfig });
    }
    await output.finalize();
    return output.target.buffer!;
  }

  get #frameRate(): number {
    return this.#settings.fps.num / this.#settings.fps.den;
  }

  async #encode(nv12: Uint8Array): Promise<void> {
    const { width, height, fps } = this.#settings;
    const stride = 4 * Math.ceil(width / 4);
    const layout = [
      { offset: 0, stride },
      { offset: stride * height, stride },
    ];
    const frame = new VideoFrame(nv12, {
      format: "NV12",
      codedWidth: width,
      codedHeight: height,
      layout,
      colorSpace: BT709,
      timestamp: 0,
    });
    const index = this.#added++;
    const sample = new VideoSample(frame, {
      timestamp: secondsAt(index, fps),
      duration: secondsAt(1, fps),
    });
    const keyFrame = index === 0 || index === this.#leadInFrames;
    await this.#source.add(sample, { keyFrame }).finally(() => sample.close());
  }
}
