import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import send from "send";
import { namesOnDisk } from "../skybox/files/folder.js";
import { messageOf } from "../timeline/errors.js";
import { fileAt, listableFolderAt, mayServe } from "./access.js";
import { pageHtml } from "./html.js";
import { ADDONS_PATH, addonsFolder, bundlesOf, PAGES_FOLDER, threeFolder } from "./installed.js";
import { SCENE_PATH, type Manifest } from "./page/manifest.js";
import { shownPath, urlOf } from "./paths.js";
import { describePageError, loadProject, type Project } from "./project.js";

export type Route = (
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
) => void | Promise<void>;

export interface ServerOptions {
  /** The timeline's path. It need not be valid yet. */
  timeline: string;
  /** The page that `/` shows: a script in `dist/pages`. */
  page: string;
  /** Default: any that is free. */
  port?: number;
  /** Called whenever the page asks for the project. Default: loads it afresh. */
  project?: () => Project | Promise<Project>;
  /** More routes, by path. */
  routes?: Record<string, Route>;
  /**
   * Called with each project file that the page asks for, whether or not it exists. It may reject,
   * to refuse it.
   */
  onFile?: (path: string) => void | Promise<void>;
}

export interface Server {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

function answer(response: ServerResponse, status: number, body: string, type = "text/plain"): void {
  response
    .writeHead(status, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" })
    .end(body);
}

export function answerJson(response: ServerResponse, value: unknown): void {
  answer(response, 200, JSON.stringify(value), "application/json");
}

function manifestOf({ path, audio }: Project): Manifest {
  return {
    name: shownPath(path),
    timeline: urlOf(path),
    audio: audio && urlOf(audio),
  };
}

/** Answers a request for one of the project's files, or with `?list` for the names in a folder. */
async function serveProjectFile(
  project: Project,
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
  onFile: ServerOptions["onFile"],
): Promise<void> {
  const path = fileAt(project, url.pathname);
  const exists = existsSync(path);
  if (exists && !(await mayServe(project, path))) {
    return answer(response, 403, "That is not one of the project's files.");
  }
  if (url.search === "?list") {
    const folder = listableFolderAt(project, url.pathname) ?? path;
    const names = await namesOnDisk(folder).catch(() => null);
    return answerJson(response, names);
  }
  await onFile?.(path);
  if (!exists) {
    return answer(response, 404, "There is no such file.");
  }
  response.setHeader("cache-control", "no-store");
  const sendOptions = { dotfiles: "allow", index: false, cacheControl: false } as const;
  send(request, encodeURIComponent(path), sendOptions).pipe(response);
}

/**
 * Serves one page and one project's files, on loopback. Rejects with Node's EADDRINUSE error if the
 * port is taken.
 */
export async function startServer(options: ServerOptions): Promise<Server> {
  const { timeline, page, port = 0, onFile } = options;
  const load = options.project ?? (() => loadProject(timeline));
  const staticFolders = {
    "/_sky/pages/": PAGES_FOLDER,
    [ADDONS_PATH]: addonsFolder(),
    "/_sky/three/": threeFolder(),
    "/_sky/mediabunny/": bundlesOf("mediabunny"),
    "/_sky/aac/": bundlesOf("@mediabunny/aac-encoder"),
  };
  let project: Project | undefined;

  const routes: Record<string, Route> = {
    "/": (_request, response) =>
      answer(response, 200, pageHtml(page, resolve(timeline)), "text/html"),
    "/_sky/project.json": async (_request, response) => {
      project = await load();
      answerJson(response, manifestOf(project));
    },
    [SCENE_PATH]: (_request, response) =>
      answer(response, 200, project?.scene?.code ?? "", "text/javascript"),
    "/_sky/describe": async (request, response) => {
      const error = (await json(request)) as Error;
      answer(response, 200, describePageError(project, error));
    },
    ...options.routes,
  };

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // Another site's page can reach loopback under its own name, or post to it.
    const { host = "", origin = `http://${host}` } = request.headers;
    if (!LOOPBACK.test(host) || origin !== `http://${host}`) {
      return answer(response, 403, "Only this server's own page may ask.");
    }
    const url = new URL(origin + request.url);
    if (Object.hasOwn(routes, url.pathname)) {
      return routes[url.pathname](request, response, url);
    }
    for (const [prefix, root] of Object.entries(staticFolders)) {
      if (url.pathname.startsWith(prefix)) {
        send(request, url.pathname.slice(prefix.length), { root }).pipe(response);
        return;
      }
    }
    project ??= await load();
    await serveProjectFile(project, request, response, url, onFile);
  }

  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    respond(request, response).catch((error: unknown) => {
      if (response.headersSent) {
        response.destroy();
      } else {
        answer(response, 422, messageOf(error));
      }
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
