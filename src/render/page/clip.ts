import {
  BufferTarget,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type VideoEncodingConfig,
} from "mediabunny";
import { secondsAt } from "../../time/rate.js";
import type { Settings } from "../settings.js";
import { BT709 } from "./protocol.js";

const HD_PIXELS = 1920 * 1080;
const BITS_PER_MEGABIT = 1e6;
/** Longer than any clip, so that only its first frame is a key frame. */
const KEY_FRAME_INTERVAL_S = 3600;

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

/** A run of frames that begins on a key frame and needs no other. */
export class Clip {
  readonly #settings: Settings;
  readonly #output: Output<Mp4OutputFormat | WebMOutputFormat, BufferTarget>;
  readonly #source: VideoSampleSource;
  #added = 0;
  #encoded = 0;

  constructor(settings: Settings, encoding: VideoEncodingConfig) {
    this.#settings = settings;
    this.#source = new VideoSampleSource({ ...encoding, onEncodedPacket: () => this.#encoded++ });
    this.#output = new Output({
      format: settings.format === "webm" ? new WebMOutputFormat() : new Mp4OutputFormat(),
      target: new BufferTarget(),
    });
    this.#output.addVideoTrack(this.#source, { frameRate: settings.fps.num / settings.fps.den });
  }

  async add(nv12: Uint8Array): Promise<void> {
    const { width, height, fps } = this.#settings;
    if (this.#added === 0) {
      await this.#output.start();
    }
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
    const sample = new VideoSample(frame, {
      timestamp: secondsAt(this.#added++, fps),
      duration: secondsAt(1, fps),
    });
    await this.#source.add(sample).finally(() => sample.close());
  }

  async finish(): Promise<ArrayBuffer> {
    await this.#output.finalize();
    if (this.#encoded !== this.#added) {
      throw new Error(
        `The encoder kept ${this.#encoded} of ${this.#added} frames. Raise --bitrate.`,
      );
    }
    return this.#output.target.buffer!;
  }
}
