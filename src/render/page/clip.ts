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

/** Of 63 for VP9 and 255 for AV1: fine enough to keep stars and a dark gradient. */
const QUANTIZERS = { vp9: 10, av1: 40 };

/**
 * Bits a second. Chromium's H.264 encoder has no constant quality, and a small frame needs more for
 * each pixel.
 */
const usualBitrate = ({ width, height, fps }: Settings): number =>
  Math.min(200e6, (0.6 * HD_PIXELS * ((width * height) / HD_PIXELS) ** 0.8 * fps.num) / fps.den);

/**
 * The first codec for the format that this browser can encode at this size. Software alone gives
 * the same bytes on every machine.
 */
export async function chooseEncoding(settings: Settings): Promise<VideoEncodingConfig> {
  const { format, width, height, bitrate } = settings;
  for (const codec of format === "webm" ? (["vp9"] as const) : (["avc", "av1"] as const)) {
    const quality =
      codec === "avc" || bitrate
        ? new Quality({ bitrate: Math.ceil(bitrate ? bitrate * 1e6 : usualBitrate(settings)) })
        : new Quality({ quantizer: QUANTIZERS[codec] });
    const encoding = {
      codec,
      quality,
      hardwareAcceleration: "prefer-software",
      latencyMode: "quality",
      keyFrameInterval: 3600,
    } as const;
    if (await canEncodeVideo(codec, { ...encoding, width, height })) {
      return encoding;
    }
  }
  throw new Error(
    `This browser cannot encode .${format} at ${width}x${height}. Write .mov or pictures, or use Chrome.`,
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
