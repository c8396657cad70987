import { existsSync } from "node:fs";
import { chromium, type Browser, type Page } from "playwright-core";
import { messageOf } from "../timeline/errors.js";
import { rendererName } from "../backend/webgl/renderer-name.js";
import { findBrowser } from "./find-browser.js";

const GPU_DEVICES = ["/dev/nvidiactl", "/dev/dri/renderD128"];

/** Fastest first. */
const BACKEND_KINDS = ["GPU", "llvmpipe", "SwiftShader", "software"] as const;

/** What draws the pixels. Frames are byte-identical only while all of this is the same. */
export interface Driver {
  readonly kind: (typeof BACKEND_KINDS)[number];
  /** WebGL's own name for the device and driver. */
  readonly renderer: string;
  readonly browserVersion: string;
}

export interface LaunchedBrowser {
  readonly browser: Browser;
  /** Blank. */
  readonly page: Page;
  readonly backend: Driver;
  /** The flags that gave this back end. */
  readonly flags: readonly string[];
}

const angleFlags = (name: string): string[] => [
  "--use-gl=angle",
  `--use-angle=${name}`,
  "--enable-gpu",
  "--ignore-gpu-blocklist",
];
const SWIFTSHADER_FLAGS = [
  "--use-gl=angle",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
];

const VULKAN_FLAGS = [
  ...angleFlags("vulkan"),
  "--enable-features=Vulkan",
  "--disable-vulkan-surface",
];

/** A long frame is no fault, and one lost context must not cost the page its WebGL. */
const LONG_RENDER_FLAGS = ["--disable-gpu-watchdog", "--disable-domain-blocking-for-3d-apis"];

/**
 * The ways to ask for WebGL, fastest first. On Linux, EGL gives the GPU if it has a driver and
 * llvmpipe if not.
 */
export function flagsToTry(platform: NodeJS.Platform, hasGpu: boolean): string[][] {
  if (platform === "darwin") {
    return [angleFlags("metal"), SWIFTSHADER_FLAGS];
  }
  if (platform === "win32") {
    return [angleFlags("d3d11"), SWIFTSHADER_FLAGS];
  }
  const vulkan = hasGpu ? [VULKAN_FLAGS] : [];
  return [angleFlags("gl-egl"), ...vulkan, SWIFTSHADER_FLAGS];
}

export function kindOf(renderer: string): Driver["kind"] {
  if (/llvmpipe/i.test(renderer)) {
    return "llvmpipe";
  }
  if (/swiftshader/i.test(renderer)) {
    return "SwiftShader";
  }
  return /softpipe|basic render|software/i.test(renderer) ? "software" : "GPU";
}

export const describeDriver = ({ kind, renderer, browserVersion }: Driver): string =>
  `${kind}: ${renderer}, Chromium ${browserVersion}`;

async function launchWith(
  executablePath: string,
  flags: readonly string[],
): Promise<LaunchedBrowser> {
  const browser = await chromium.launch({
    executablePath,
    args: [...flags, ...LONG_RENDER_FLAGS],
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  try {
    const page = await browser.newPage();
    const renderer = await page.evaluate(rendererName);
    if (!renderer) {
      throw new Error("it has no WebGL2 with float targets");
    }
    return {
      browser,
      page,
      flags,
      backend: { kind: kindOf(renderer), renderer, browserVersion: browser.version() },
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

const isFaster = (kind: Driver["kind"], than: Driver["kind"]): boolean =>
  BACKEND_KINDS.indexOf(kind) < BACKEND_KINDS.indexOf(than);

/** The first line of Playwright's message, without the name of its method. */
function launchFailure(error: unknown): string {
  const [firstLine] = messageOf(error).split("\n");
  return firstLine.replace(/^\w+\.\w+: /, "");
}

/**
 * Starts a headless browser on the fastest back end that works, or with the `flags` of an earlier
 * launch.
 */
export async function launchBrowser(
  named?: string,
  flags?: readonly string[],
): Promise<LaunchedBrowser> {
  const path = findBrowser(named);
  const hasGpu = GPU_DEVICES.some((device) => existsSync(device));
  const candidates = flags ? [flags] : flagsToTry(process.platform, hasGpu);
  let best: LaunchedBrowser | undefined;
  let lastError: unknown;
  for (const candidate of candidates) {
    const bestPossible = candidate === SWIFTSHADER_FLAGS ? "SwiftShader" : "GPU";
    if (best && !isFaster(bestPossible, best.backend.kind)) {
      break;
    }
    let launched: LaunchedBrowser;
    try {
      launched = await launchWith(path, candidate);
    } catch (error) {
      lastError = error;
      continue;
    }
    if (!best || isFaster(launched.backend.kind, best.backend.kind)) {
      await best?.browser.close();
      best = launched;
    } else {
      await launched.browser.close();
    }
  }
  if (!best) {
    throw new Error(`The browser at ${path} cannot draw: ${launchFailure(lastError)}`);
  }
  return best;
}
