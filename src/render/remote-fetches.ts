import type { Page, Request, Response } from "playwright-core";
import { isRemote } from "./inputs.js";

const PARTIAL_CONTENT = 206;
const NOT_FOUND = 404;

/** The address that was asked for, before any redirect. */
function firstUrl(request: Request): string {
  const earlier = request.redirectedFrom();
  return earlier ? firstUrl(earlier) : request.url();
}

/** Whether an answer gives a file or says that there is none, and may safely be asked for again. */
function isFileAnswer(response: Response): boolean {
  const request = response.request();
  const isAnswered = response.ok() || response.status() === NOT_FOUND;
  return isAnswered && request.method() === "GET" && request.resourceType() !== "eventsource";
}

/**
 * Calls `onFetch`, which must not reject, for each file that a page asks of another server. Returns
 * a function that waits for the calls so far.
 */
export function watchRemoteFetches(
  page: Page,
  onFetch: (url: string, wasFound: boolean) => Promise<void>,
): () => Promise<unknown> {
  const ownOrigin = new URL(page.url()).origin;
  const pending = new Set<Promise<void>>();
  const seen = new Set<string>();
  page.on("response", (response) => {
    const url = firstUrl(response.request());
    if (!isRemote(url) || new URL(url).origin === ownOrigin || !isFileAnswer(response)) {
      return;
    }
    // A video is read in many parts, and counts once.
    if (response.status() === PARTIAL_CONTENT && seen.has(url)) {
      return;
    }
    seen.add(url);
    const call = onFetch(url, response.ok()).finally(() => pending.delete(call));
    pending.add(call);
  });
  return () => Promise.all(pending);
}
