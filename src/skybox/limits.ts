/** What a skybox may hold. Past one of these it is refused before it is read. */
export const SKYBOX_LIMITS = {
  imageBytes: 512 * 2 ** 20,
  imageSide: 16_384,
  /**
   * Of one sky's images together: six faces of 4096 take three eighths of it, and a 16K panorama
   * half.
   */
  pixels: 2 ** 28,
  scriptBytes: 8 * 2 ** 20,
  allScriptBytes: 64 * 2 ** 20,
  /** Of one part of a map. */
  lumpBytes: 32 * 2 ** 20,
  stages: 8,
  tcMods: 8,
  frames: 16,
} as const;

const BYTES_PER_MB = 2 ** 20;

export function checkBytes(what: string, bytes: number, most: number): void {
  if (bytes > most) {
    const megabytes = Math.ceil(bytes / BYTES_PER_MB);
    throw new Error(
      `${what} is ${megabytes} MB, which is over the limit of ${most / BYTES_PER_MB} MB.`,
    );
  }
}
