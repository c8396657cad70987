// Node's modules are asked for at run time, so that a bundler building a page never meets them.
// The message of an error thrown here is a clause, to follow "cannot be read:".
import { LIMITS } from "./limits.js";

export const isUrl = (location: string): boolean => /^(https?|blob|data):/i.test(location);

/** A path or URL as a user gave it, made absolute: a URL in a browser, a path in Node. */
export function absoluteLocation(location: string | URL): string {
  const text = String(location);
  if (globalThis.location !== undefined) {
    return new URL(text, globalThis.document?.baseURI ?? globalThis.location.href).href;
  }
  if (isUrl(text)) {
    return text;
  }
  return text.startsWith("file:")
    ? process.getBuiltinModule("node:url").fileURLToPath(text)
    : process.getBuiltinModule("node:path").resolve(text);
}

/**
 * The absolute location of a file that a timeline at `base` names. Either slash separates folders.
 */
export function resolveLocation(written: string, base: string | undefined): string {
  const relative = written.replaceAll("\\", "/");
  if (isUrl(written) || base === undefined) {
    return absoluteLocation(relative);
  }
  if (isUrl(base)) {
    // A Windows drive or network path, as `urlOf` in the server writes it.
    const address = relative
      .replace(/^[a-z]:/i, "/$&")
      .replace(/^\/\//, written[0] === "/" ? "//" : "/UNC/");
    return new URL(address.replace(/[%#?]/g, encodeURIComponent), base).href;
  }
  return process.getBuiltinModule("node:path").resolve(base, "..", relative);
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

function checkSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new Error(`it is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
  }
}

/** A response that holds the file. */
export async function fetchFile(url: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(url, options);
  if (!response.ok) {
    throw new Error(
      response.status === 404 ? FILE_FAULTS.ENOENT : `the server answered ${response.status}`,
    );
  }
  return response;
}

export async function readBytes(location: string): Promise<Uint8Array> {
  if (isUrl(location)) {
    const response = await fetchFile(location, { cache: "no-cache" });
    checkSize(Number(response.headers.get("content-length")));
    return new Uint8Array(await response.arrayBuffer());
  }
  const fs = process.getBuiltinModule("node:fs/promises");
  try {
    checkSize((await fs.stat(location)).size);
    return await fs.readFile(location);
  } catch (error) {
    const fault = FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ""];
    throw fault ? new Error(fault) : error;
  }
}

/** A UTF-8 file's text, without its byte-order mark. */
export async function readText(location: string): Promise<string> {
  const bytes = await readBytes(location);
  checkSize(bytes.length);
  try {
    // UTF-16 with no byte-order mark can be valid UTF-8, but is full of zeros.
    if (bytes.subarray(0, 2).includes(0)) {
      throw new TypeError();
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text. Save it again with that encoding");
  }
}
