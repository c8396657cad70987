import type { ConsoleMessage, Page } from "playwright-core";
import { launchBrowser, type Driver } from "./browser.js";
import { pageScript } from "./html.js";
import { describePageError, type Project } from "./project.js";
import { startServer, type ServerOptions } from "./server.js";

export interface PageSessionOptions extends Pick<ServerOptions, "page" | "routes" | "onFile"> {
  project: Project;
  /** The browser's path. Default: it is found. */
  browser?: string;
  /** An earlier session's flags, to get its back end without a search. */
  flags?: readonly string[];
  /** Called with what the page logs as an error or fails to catch. */
  onWarning?: (text: string) => void;
}

type Arguments<Member> = Member extends (...args: infer Args) => unknown ? Args : never;
type Result<Member> = Member extends (...args: never[]) => infer Value ? Awaited<Value> : never;

/**
 * One headless browser, showing one page of one project. `Api` is the type of the page's module.
 */
export interface PageSession<Api> {
  readonly page: Page;
  readonly backend: Driver;
  readonly flags: readonly string[];
  /**
   * Calls one of the page's exports with JSON arguments. What that throws arrives as a PageError.
   */
  call<Name extends keyof Api & string>(
    name: Name,
    ...args: Arguments<Api[Name]>
  ): Promise<Result<Api[Name]>>;
  close(): Promise<void>;
}

/**
 * Thrown by code in the page, and not by the browser failing. It names the scene's file and line if
 * it arose there.
 */
export class PageError extends Error {
  override readonly name = "PageError";
}

/** Chromium's "Failed to load" does not say what failed, so the path is added. */
function describeConsoleError(message: ConsoleMessage): string {
  const text = message.text();
  const { url } = message.location();
  if (text.startsWith("Failed to load") && url) {
    return `${text}: ${decodeURI(new URL(url).pathname)}`;
  }
  return text;
}

/**
 * The script that calls one of a page's exports. What that throws is returned as data, to tell it
 * from a failure of the browser.
 */
function callScript(page: string, name: string, args: unknown[]): string {
  const moduleUrl = JSON.stringify(pageScript(page));
  const argsLiteral = JSON.stringify(JSON.stringify(args));
  return `import(${moduleUrl})
    .then((api) => api[${JSON.stringify(name)}](...JSON.parse(${argsLiteral})))
    .then(
      (value) => ({ value }),
      (error) => ({ error: { message: String(error?.message ?? error), stack: error?.stack } }),
    )`;
}

export async function openPageSession<Api>(options: PageSessionOptions): Promise<PageSession<Api>> {
  const { project, onWarning } = options;
  const server = await startServer({ ...options, timeline: project.path, project: () => project });
  const launching = launchBrowser(options.browser, options.flags);
  const { browser, page, backend, flags } = await launching.catch(async (error: unknown) => {
    await server.close();
    throw error;
  });
  async function close(): Promise<void> {
    await Promise.all([browser.close(), server.close()]);
  }
  page.on("pageerror", (error) => onWarning?.(describePageError(project, error)));
  page.on("console", (message) => {
    if (message.type() === "error") {
      onWarning?.(describeConsoleError(message));
    }
  });
  await page.goto(server.url, { timeout: 0 }).catch(async (error: unknown) => {
    await close();
    throw error;
  });

  async function call(name: string, ...args: unknown[]): Promise<unknown> {
    const script = callScript(options.page, name, args);
    const { value, error } = await page.evaluate<{ value?: unknown; error?: Error }>(script);
    if (error) {
      throw new PageError(describePageError(project, error));
    }
    return value;
  }
  return { page, backend, flags, call: call as PageSession<Api>["call"], close };
}
