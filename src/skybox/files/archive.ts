import { HTTPRangeReader, unzipRaw, type Reader, type ZipEntry } from "unzipit";
import { messageOf } from "../../timeline/errors.js";
import { fetchFile } from "../../timeline/files.js";
import { openFile } from "./folder.js";
import { IMAGE_NAME, innerPath, volumeOf, type Entry, type Volume } from "./volume.js";

/** Sounds and models are forgotten at once, to save memory. */
const SKY_FILE = new RegExp(`${IMAGE_NAME.source}|\\.(shader|bsp)$`);

const PARTIAL_CONTENT = 206;

class ArchiveEntry implements Entry {
  readonly #entry: ZipEntry;
  readonly #archive: string;

  constructor(entry: ZipEntry, archive: string) {
    this.#entry = entry;
    this.#archive = archive;
  }

  get path(): string {
    return this.#entry.name;
  }

  get label(): string {
    return `${this.path} in ${this.#archive}`;
  }

  open(): Promise<ZipEntry> {
    return Promise.resolve(this.#entry);
  }
}

/** An archive on a server is read by ranges, unless the server sends it whole. */
async function readerOf(source: string | Blob): Promise<Reader | Blob> {
  if (typeof source !== "string") {
    return source;
  }
  if (!/^https?:/i.test(source)) {
    return openFile(source);
  }
  const response = await fetchFile(source, { headers: { range: "bytes=0-0" } });
  const body = await response.blob();
  return response.status === PARTIAL_CONTENT ? new HTTPRangeReader(source) : body;
}

/** A PK3. Only its directory is read until an entry is asked for. */
export async function openArchive(source: string | Blob, label: string): Promise<Volume> {
  const reader = await readerOf(source).catch((error: unknown) => {
    throw new Error(`${label} cannot be read: ${messageOf(error)}.`);
  });
  const { entries } = await unzipRaw(reader).catch((error: unknown) => {
    throw new Error(`${label} is cut short, or is not a PK3: ${messageOf(error)}.`);
  });
  try {
    const skyFiles = entries.filter(({ name }) => SKY_FILE.test(innerPath(name)));
    return volumeOf(skyFiles.map((entry) => new ArchiveEntry(entry, label)));
  } catch (error) {
    throw new Error(`${label} is refused. ${messageOf(error)}`, { cause: error });
  }
}
