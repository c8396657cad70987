import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { urlOf } from "../server/paths.js";
import { loadProject, type Project } from "../server/project.js";
import { answerJson, startServer, type Server, type ServerOptions } from "../server/server.js";
import { messageOf } from "../timeline/errors.js";
import type { Revision } from "./page/changes.js";
import { Watcher } from "./watcher.js";

export interface PlayerOptions {
  timeline: string;
  /** Default: the usual one, or the next that is free. */
  port?: number;
  /** Told what is wrong with the project, and of a change of port. */
  log(this: void, text: string): void;
}

const USUAL_PORT = 7580;
const PORTS_TRIED = 20;
/**
 * A project that does not load cannot say which files it lacks, so it is tried again this often.
 */
const RETRY_MS = 500;

/** The usual port, those after it, and then 0, which asks the system for any free one. */
const DEFAULT_PORTS = [...Array.from({ length: PORTS_TRIED }, (_, i) => USUAL_PORT + i), 0];

/** `undefined` if the port cannot be had. */
async function tryToListen(options: ServerOptions): Promise<Server | undefined> {
  try {
    return await startServer(options);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === "listen") {
      return undefined;
    }
    throw error;
  }
}

async function listen(options: ServerOptions, log: (text: string) => void): Promise<Server> {
  const ports = options.port === undefined ? DEFAULT_PORTS : [options.port];
  for (const port of ports) {
    const server = await tryToListen({ ...options, port });
    if (server) {
      if (port !== ports[0]) {
        log(`Port ${ports[0]} is taken, so this player has another.`);
      }
      return server;
    }
  }
  throw new Error(
    `Port ${ports[0]} is taken, or not yours to use. ` +
      "Name another with --port, or leave --port out to get a free one.",
  );
}

/**
 * Serves the player, with a new revision whenever the project changes. The project need not be
 * valid.
 */
export async function servePlayer({ timeline, port, log }: PlayerOptions): Promise<Server> {
  const revision: Revision = { timeline: urlOf(resolve(timeline)), id: randomUUID() };
  let loading: Promise<Project>;
  let fault: string | undefined;
  let retry: NodeJS.Timeout | undefined;
  let isClosed = false;

  function reload(isRetry: boolean): void {
    clearTimeout(retry);
    const thisLoad = loadProject(timeline);
    loading = thisLoad;
    const settle = (newFault: string | undefined): void => {
      if (thisLoad !== loading || isClosed) {
        return;
      }
      if (newFault !== fault) {
        log(newFault ?? "The project loads again.");
      }
      if (newFault !== fault || !isRetry) {
        revision.id = randomUUID();
      }
      fault = newFault;
      if (fault !== undefined) {
        retry = setTimeout(reload, RETRY_MS, true);
      }
    };
    thisLoad.then(
      ({ files }) => {
        for (const file of files) {
          if (!file.includes("node_modules")) {
            watcher.add(file);
          }
        }
        settle(undefined);
      },
      (error: unknown) => settle(messageOf(error)),
    );
  }

  const server = await listen(
    {
      timeline,
      port,
      page: "player",
      project: () => loading,
      onFile: (path) => watcher.add(path),
      routes: {
        "/_sky/revision": (_request, response) => answerJson(response, revision),
      },
    },
    log,
  );
  const watcher = new Watcher(() => reload(false));
  watcher.add(resolve(timeline));
  reload(true);
  return {
    url: server.url,
    close() {
      isClosed = true;
      watcher.close();
      clearTimeout(retry);
      return server.close();
    },
  };
}
