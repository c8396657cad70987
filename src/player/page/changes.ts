import type { Monitor } from "./monitor.js";
import type { Viewer } from "./viewer.js";

/**
 * The server is asked, since a browser has six connections to it for all its tabs, and a stream
 * of events would hold one for good.
 */
const POLL_MS = 100;
const RETRY_MS = 1000;

/** What `/_sky/revision` answers. */
export interface Revision {
  /** The timeline's address. */
  timeline: string;
  /** It differs after every save, and from one server to the next. */
  id: string;
}

/** `undefined` if no player's server answers. */
const fetchRevision = (): Promise<Revision | undefined> =>
  fetch("/_sky/revision")
    .then((response) => response.json() as Promise<Revision>)
    .catch(() => undefined);

/** Loads the viewer: now, at each change of the project, and after the server has been away. */
export async function followChanges(viewer: Viewer, monitor: Monitor): Promise<void> {
  const timeline = document.querySelector("base")!.getAttribute("href");
  let shownId: string | undefined;
  let wasLost = false;
  for (;;) {
    const revision = await fetchRevision();
    if (revision && revision.timeline !== timeline) {
      // The port now has another project.
      location.reload();
      return;
    }
    if (!revision && !wasLost) {
      monitor.setNotice(
        "The server has stopped, so saves will not show. Run sky-director play again.",
      );
    } else if (revision && wasLost) {
      monitor.setNotice("");
    }
    wasLost = !revision;
    if (revision && revision.id !== shownId) {
      shownId = revision.id;
      viewer.load();
    }
    await new Promise((resolve) => setTimeout(resolve, wasLost ? RETRY_MS : POLL_MS));
  }
}
