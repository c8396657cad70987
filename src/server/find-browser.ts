import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";
import { chromium } from "playwright-core";

type Environment = Record<string, string | undefined>;

/** Where Chrome, Chromium and Edge install themselves, best first. */
export function usualPlaces(platform: NodeJS.Platform, env: Environment): string[] {
  if (platform === "win32") {
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]].filter(
      (folder) => folder !== undefined,
    );
    const programs = [
      "Google\\Chrome\\Application\\chrome.exe",
      "Chromium\\Application\\chrome.exe",
      "Microsoft\\Edge\\Application\\msedge.exe",
    ];
    return programs.flatMap((program) => folders.map((folder) => win32.join(folder, program)));
  }
  if (platform === "darwin") {
    const folders = ["/Applications", posix.join(env.HOME ?? homedir(), "Applications")];
    return ["Google Chrome", "Chromium", "Microsoft Edge"].flatMap((name) =>
      folders.map((folder) => `${folder}/${name}.app/Contents/MacOS/${name}`),
    );
  }
  const folders = (env.PATH ?? "").split(":").filter(Boolean);
  const programs = [
    "chromium",
    "google-chrome-stable",
    "google-chrome",
    "chromium-browser",
    "microsoft-edge",
  ];
  return programs.flatMap((program) => folders.map((folder) => posix.join(folder, program)));
}

/** The browser that was named, or else `CHROME_PATH`, the system's, or Playwright's download. */
export function findBrowser(named?: string): string {
  const asked = named ?? process.env.CHROME_PATH;
  if (asked) {
    if (!existsSync(asked)) {
      const source = named ? "--browser" : "CHROME_PATH";
      throw new Error(`There is no browser at ${asked}, which ${source} names.`);
    }
    return asked;
  }
  const candidates = [...usualPlaces(process.platform, process.env), chromium.executablePath()];
  const found = candidates.find((path) => existsSync(path));
  if (!found) {
    throw new Error(
      "No browser was found. Install Chrome or Chromium " +
        "(or run: npx playwright-core install chromium), " +
        "or name one with --browser or CHROME_PATH.",
    );
  }
  return found;
}
