import { messageOf } from "../../timeline/errors.js";

export const DAMAGED = "it is damaged or cut short";
const NOT_FOUND = 404;
const FORBIDDEN = 403;

/** A file that the scene asked for and did not get. Its stack passes through the scene's call. */
export class LoadError extends Error {
  constructor(name: string, reason: string, callStack?: string) {
    super(`${name} cannot be read: ${reason.replace(/\.$/, "")}.`);
    this.stack = callStack ?? this.stack;
  }
}

/** A file as a message names it: in quotes, and from the timeline's folder if it lies there. */
export function fileName(url: string): string {
  const folder = new URL(".", document.baseURI);
  const short = url
    .replace(folder.href, "")
    .replace(folder.pathname, "")
    .replace(/^\.\/|\?.*/g, "");
  return `"${short.replace(/(%[\da-f]{2})+/gi, (escaped) => decodeLeniently(escaped))}"`;
}

/** `decodeURIComponent` throws on a name such as "100%de". */
const decodeLeniently = (escaped: string): string => new URLSearchParams(`_=${escaped}`).get("_")!;

/** Why a server did not give a file, as a clause. */
function refusalOf({ status, url }: Response): string {
  const isOurs = url.startsWith(`${location.origin}/`);
  if (status === FORBIDDEN && isOurs) {
    return "it is hidden, or a link that leads out of the timeline's folder. Import it instead";
  }
  return status === NOT_FOUND ? "there is no such file" : `the server answered ${status}`;
}

/** Why a load failed, as a clause. An image's error does not say, so the server is asked. */
export async function reasonFor(url: string, error: unknown): Promise<string> {
  if (!/^(blob|data):/.test(url)) {
    const response = await fetch(url, { method: "HEAD" }).catch(() => undefined);
    if (!response) {
      return "its server does not answer, or does not let other sites read it";
    }
    if (!response.ok) {
      const hint = url.startsWith("../")
        ? ". One outside the timeline's folder must be imported"
        : "";
      return refusalOf(response) + hint;
    }
  }
  const saysNothing =
    error === undefined || error instanceof Event || error instanceof DOMException;
  return saysNothing ? DAMAGED : `${DAMAGED}, or its loader refuses it (${messageOf(error)})`;
}

/**
 * A scene that fetches a missing file would take the server's refusal for its contents. It can
 * still look at `ok` first.
 */
export function refuseMissingBodies(): void {
  for (const name of ["arrayBuffer", "blob", "json", "text"] as const) {
    const read = Response.prototype[name] as (this: Response) => Promise<unknown>;
    Reflect.set(Response.prototype, name, function (this: Response) {
      const isMissing = this.status === NOT_FOUND || this.status === FORBIDDEN;
      return isMissing && this.url.startsWith(`${location.origin}/`)
        ? Promise.reject(new LoadError(fileName(this.url), refusalOf(this)))
        : read.call(this);
    });
  }
}
