// Textures that tile, each a sum of sine waves. Their sides are powers of two.
import { DataTexture, LinearFilter, RepeatWrapping } from "three";
import { createRandom } from "./random.js";

const NOISE_TEXELS = 256;
const RIPPLE_TEXELS = 512;
const WAVE_TEXELS = 256;

/** A byte holds three standard deviations on each side of 0. shaders/common.glsl undoes this. */
const BYTE_OF_ZERO = 127.5;
const BYTES_PER_DEVIATION = BYTE_OF_ZERO / 3;

/** A sine across a tile. It makes a whole number of cycles along each side. */
interface Wave {
  cyclesX: number;
  cyclesY: number;
  amplitude: number;
  /** In cycles. */
  phase: number;
}

interface Spectrum {
  seed: number;
  count: number;
  /** The lowest and highest frequencies, in cycles a tile. */
  low: number;
  high: number;
  /** A wave's amplitude falls as its frequency to this power. */
  falloff: number;
  /** How far a wave's direction may be from the y axis. Default: any way. */
  spreadRad?: number;
}

function wavesOf({ seed, count, low, high, falloff, spreadRad = Math.PI }: Spectrum): Wave[] {
  const random = createRandom(seed);
  return Array.from({ length: count }, (_, i) => {
    const cycles = low * (high / low) ** ((i + random()) / count);
    const angle = random(-spreadRad, spreadRad);
    return {
      cyclesX: Math.round(cycles * Math.sin(angle)),
      cyclesY: Math.round(cycles * Math.cos(angle)),
      amplitude: cycles ** -falloff,
      phase: random(),
    };
  });
}

/** The sum has a standard deviation of 1. */
function sumOf(side: number, waves: Wave[]): Float32Array {
  const field = new Float32Array(side * side);
  const scale = Math.SQRT2 / Math.hypot(...waves.map((wave) => wave.amplitude));
  const sines = Float32Array.from({ length: side }, (_, i) => Math.sin((2 * Math.PI * i) / side));
  const wrap = side - 1;
  for (const { cyclesX, cyclesY, amplitude, phase } of waves) {
    const height = amplitude * scale;
    for (let y = 0; y < side; y++) {
      const rowPhase = cyclesY * y + Math.floor(phase * side);
      for (let x = 0; x < side; x++) {
        field[y * side + x] += height * sines[(rowPhase + cyclesX * x) & wrap];
      }
    }
  }
  return field;
}

function tileOf(side: number, channels: Float32Array[]): DataTexture {
  const bytes = new Uint8ClampedArray(4 * side * side);
  channels.forEach((field, channel) => {
    for (let i = 0; i < field.length; i++) {
      bytes[4 * i + channel] = BYTE_OF_ZERO + BYTES_PER_DEVIATION * field[i];
    }
  });
  return Object.assign(new DataTexture(new Uint8Array(bytes.buffer), side, side), {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

/** A tile of the slope along x, the slope along y, and the height. */
function reliefOf(side: number, heights: Float32Array): DataTexture {
  const wrap = side - 1;
  const heightAt = (x: number, y: number): number => heights[(y & wrap) * side + (x & wrap)];
  const slopesAlong = (stepX: number, stepY: number): Float32Array =>
    heights.map((_, i) => {
      const x = i % side;
      const y = Math.floor(i / side);
      return heightAt(x + stepX, y + stepY) - heightAt(x - stepX, y - stepY);
    });
  const slopesX = slopesAlong(1, 0);
  const slopesY = slopesAlong(0, 1);
  const variance = slopesY.reduce((sum, slope) => sum + slope * slope, 0) / heights.length;
  const deviation = Math.sqrt(variance);
  const normalised = (slopes: Float32Array): Float32Array =>
    slopes.map((slope) => slope / deviation);
  return tileOf(side, [normalised(slopesX), normalised(slopesY), heights]);
}

/** Four unrelated noises: two broad, one of ridges, and one fine. */
export function createNoiseTile(): DataTexture {
  const noiseOf = (spectrum: Spectrum): Float32Array => sumOf(NOISE_TEXELS, wavesOf(spectrum));
  // Folded at 0, and brought back to about the mean and the deviation of the others.
  const ridge = (value: number): number => 2.2 - 2.8 * Math.abs(value);
  return tileOf(NOISE_TEXELS, [
    noiseOf({ seed: 1, count: 64, low: 1.5, high: 40, falloff: 0.85 }),
    noiseOf({ seed: 2, count: 64, low: 2, high: 60, falloff: 0.7 }),
    noiseOf({ seed: 3, count: 48, low: 7, high: 50, falloff: 0.75 }).map(ridge),
    noiseOf({ seed: 4, count: 96, low: 8, high: 110, falloff: 0.2 }),
  ]);
}

/**
 * Waves of nearly one length and bearing fork and rejoin, as ripples in sand do. Their sum is
 * divided by its envelope, so that all stand about equally high.
 */
export function createRippleTile(): DataTexture {
  const waves = wavesOf({ seed: 5, count: 28, low: 22, high: 31, falloff: 0, spreadRad: 0.3 });
  const quarterCycleOn = waves.map((wave) => ({ ...wave, phase: wave.phase + 0.25 }));
  const cosines = sumOf(RIPPLE_TEXELS, quarterCycleOn);
  const heights = sumOf(RIPPLE_TEXELS, waves).map((sine, i) => {
    const cosine = cosines[i];
    const envelope = Math.hypot(sine, cosine);
    // The second harmonic sharpens the crests.
    const harmonic = (0.22 * (sine * sine - cosine * cosine)) / (envelope + 0.3);
    return (1.7 * (sine + harmonic)) / (envelope + 0.55);
  });
  return reliefOf(RIPPLE_TEXELS, heights);
}

export function createWaveTile(): DataTexture {
  const waves = wavesOf({ seed: 6, count: 90, low: 3, high: 48, falloff: 1.15, spreadRad: 1.05 });
  return reliefOf(WAVE_TEXELS, sumOf(WAVE_TEXELS, waves));
}
