import { existsSync } from "node:fs";
import { chromium, type Browser, type Page } from "playwright-core";
import { messageOf } from "../timeline/errors.js";
import { findBrowser } from "./find-browser.js";

const KINDS = ["GPU", "llvmpipe", "SwiftShader", "software"] as const;

/** What draws the pixels. Frames are byte-identical only while all of this is the same. */
export interface Backend {
  readonly kind: (typeof KINDS)[number];
  /** WebGL's own name for the device and driver. */
  readonly renderer: string;
  readonly browserVersion: string;
}

export interface Launched {
  readonly browser: Browser;
  /** Blank. */
  readonly page: Page;
  readonly backend: Backend;
  /** The flags that gave this back end. */
  readonly flags: readonly string[];
}

const angle = (name: string): string[] => [
  "--use-gl=angle",
  `--use-angle=${name}`,
  "--enable-gpu",
  "--ignore-gpu-blocklist",
];
const SWIFTSHADER = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** A long frame is no fault, and one lost context must not cost the page its WebGL. */
const PATIENCE = ["--disable-gpu-watchdog", "--disable-domain-blocking-for-3d-apis"];

/**
 * The ways to ask for WebGL, fastest first. On Linux, EGL gives the GPU if it has a driver and
 * llvmpipe if not.
 */
export function flagsToTry(platform: NodeJS.Platform, hasCard: boolean): string[][] {
  if (platform === "darwin") {
    return [angle("metal"), SWIFTSHADER];
  }
  if (platform === "win32") {
    return [angle("d3d11"), SWIFTSHADER];
  }
  return [
    angle("gl-egl"),
    ...(hasCard
      ? [[...angle("vulkan"), "--enable-features=Vulkan", "--disable-vulkan-surface"]]
      : []),
    SWIFTSHADER,
  ];
}

export function kindOf(renderer: string): Backend["kind"] {
  if (/llvmpipe/i.test(renderer)) {
    return "llvmpipe";
  }
  if (/swiftshader/i.test(renderer)) {
    return "SwiftShader";
  }
  return /softpipe|basic render|software/i.test(renderer) ? "software" : "GPU";
}

export const describeBackend = ({ kind, renderer, browserVersion }: Backend): string =>
  `${kind}: ${renderer}, Chromium ${browserVersion}`;

/** Runs in the page. Chromium falls back in silence, so only this string says what it chose. */
function rendererName(): string | undefined {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const name =
    info && gl?.getExtension("EXT_color_buffer_float")
      ? (gl.getParameter(info.UNMASKED_RENDERER_WEBGL) as string)
      : undefined;
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

async function launchWith(executablePath: string, flags: readonly string[]): Promise<Launched> {
  const browser = await chromium.launch({
    executablePath,
    args: [...flags, ...PATIENCE],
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

/**
 * Starts a headless browser on the fastest back end that works, or with the `flags` of an earlier
 * launch.
 */
export async function launchBrowser(named?: string, flags?: readonly string[]): Promise<Launched> {
  const path = findBrowser(named);
  const hasCard = ["/dev/nvidiactl", "/dev/dri/renderD128"].some((device) => existsSync(device));
  const rank = ({ backend }: Launched): number => KINDS.indexOf(backend.kind);
  let best: Launched | undefined;
  let fault: unknown;
  for (const each of flags ? [flags] : flagsToTry(process.platform, hasCard)) {
    if (best && rank(best) <= KINDS.indexOf(each === SWIFTSHADER ? "SwiftShader" : "GPU")) {
      break;
    }
    const next = await launchWith(path, each).catch((error: unknown) => void (fault = error));
    const [better, worse] =
      best && (!next || rank(best) <= rank(next)) ? [best, next] : [next, best];
    await worse?.browser.close();
    best = better;
  }
  if (!best) {
    throw new Error(
      `The browser at ${path} cannot draw: ${messageOf(fault)
        .split("\n")[0]
        .replace(/^\w+\.\w+: /, "")}`,
    );
  }
  return best;
}
