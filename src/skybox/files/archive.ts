import { HTTPRangeReader, unzipRaw, type Reader } from "unzipit";
import { messageOf } from "../../timeline/errors.js";
import { openFile } from "./folder.js";
import { volumeOf, type Volume } from "./volume.js";

/** An archive on a server is read by ranges, unless the server sends it whole. */
async function readerOf(location: string): Promise<Reader | Blob> {
  if (!/^https?:/i.test(location)) return openFile(location);
  const response = await fetch(location, { headers: { range: "bytes=0-0" } });
  if (!response.ok) throw new Error(response.status === 404 ? "there is no such file" : `the server answered ${response.status}`);
  const body = await response.blob();
  return response.status === 206 ? new HTTPRangeReader(location) : body;
}

/** A PK3. Only its directory is read until an entry is asked for. */
export async function openArchive(source: string | Blob, label: string): Promise<Volume> {
  const reader = await (typeof source === "string" ? readerOf(source) : Promise.resolve(source)).catch((error: unknown) => Promise.reject(new Error(`${label} cannot be read: ${messageOf(error)}.`)));
  const { entries } = await unzipRaw(reader).catch((error: unknown) => Promise.reject(new Error(`${label} is cut short, or is not a PK3: ${messageOf(error)}.`)));
  try {
    return volumeOf(entries.filter((entry) => !entry.isDirectory).map((entry) => ({ path: entry.name, label: `${entry.name} in ${label}`, open: () => Promise.resolve(entry) })));
  } catch (error) {
    throw new Error(`${label} is refused. ${messageOf(error)}`, { cause: error });
  }
}
