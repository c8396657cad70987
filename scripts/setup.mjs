// Readies a fresh clone: `node scripts/setup.mjs [browser] [tools] [firefox]`. It imports nothing
// that must first be installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { FIREFOX, needsXvfb } from "./firefox.mjs";

/** The tests read our files back with the first three, and run the farm on the last. */
const TOOLS = {
  ffmpeg: "ffmpeg",
  ffprobe: "ffmpeg",
  exrheader: "openexr",
  "redis-server": "redis-server",
};
/** Firefox has WebGL on Linux only with a display, and draws it through Mesa. */
const FIREFOX_PACKAGES = ["firefox-esr", "xvfb", "libgl1", "libgl1-mesa-dri", "libpci3"];
/** Chromium, Mesa's llvmpipe for it to draw with, and a font. */
const BROWSER_PACKAGES = [
  "chromium",
  "libegl1",
  "libegl-mesa0",
  "libgl1-mesa-dri",
  "libgles2",
  "fonts-dejavu-core",
];

// Each says whether it succeeded. Output goes to stderr, to leave stdout to the next command.
const run = (command, args, options) =>
  spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options }).status === 0;
const node = (...args) => run(process.execPath, args);
const isMissing = (program) =>
  spawnSync(program, ["--version"], { stdio: "ignore" }).error !== undefined;

const isRoot = process.getuid?.() === 0;

function stop(message) {
  console.error(message);
  process.exit(1);
}

function aptInstall(packages) {
  if (!isRoot || isMissing("apt-get")) {
    return false;
  }
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], { env });
  return run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], { env });
}

function npm(...args) {
  // Under `npm run`, this is the same npm that started us.
  const cli = process.env.npm_execpath;
  if (cli?.endsWith("npm-cli.js")) {
    return node(cli, ...args);
  }
  return run("npm", args, { shell: process.platform === "win32" });
}

function installAndBuild() {
  const installed = statSync("node_modules/.package-lock.json", { throwIfNoEntry: false });
  const isUpToDate = installed && installed.mtimeMs >= statSync("package-lock.json").mtimeMs;
  if (isUpToDate) {
    if (!node("scripts/build.mjs")) {
      stop("The build failed.");
    }
    return;
  }
  // This builds as well, through `prepare`.
  if (!npm("ci", "--include=dev", "--no-audit", "--no-fund")) {
    stop("npm ci failed.");
  }
}

async function ensureBrowser() {
  const { build } = await import("esbuild");
  const outfile = "out/setup/find-browser.mjs";
  await build({
    entryPoints: ["src/server/find-browser.ts"],
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  const { findBrowser } = await import(pathToFileURL(outfile));
  try {
    findBrowser();
    return;
  } catch (error) {
    if (process.env.CHROME_PATH) {
      stop(error.message);
    }
  }
  // Ubuntu's `chromium` is only a pointer to a snap.
  const isDebian =
    existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (isDebian && aptInstall(BROWSER_PACKAGES)) {
    return;
  }
  const withLibraries = isRoot ? ["--with-deps"] : [];
  const playwright = "node_modules/playwright-core/cli.js";
  if (!node(playwright, "install", ...withLibraries, "--no-shell", "chromium")) {
    stop("Install Chrome or Chromium, or set CHROME_PATH to one, and run this again.");
  }
}

function ensureTools() {
  const missing = Object.keys(TOOLS).filter(isMissing);
  const packages = [...new Set(missing.map((tool) => TOOLS[tool]))];
  if (packages.length > 0 && !aptInstall(packages)) {
    stop(
      `The tests need more programs. Install ${packages.join(", ")} ` +
        "(with apt-get, or Homebrew, where redis-server is redis) and run this again.",
    );
  }
}

function ensureFirefox() {
  const isReady = !isMissing(FIREFOX) && !(needsXvfb && isMissing("Xvfb"));
  if (!isReady && !aptInstall(FIREFOX_PACKAGES)) {
    stop(
      "Install firefox-esr, or set FIREFOX_PATH to a Firefox. With no display, install xvfb too.",
    );
  }
}

installAndBuild();
if (process.argv.includes("browser")) {
  await ensureBrowser();
}
if (process.argv.includes("tools")) {
  ensureTools();
}
if (process.argv.includes("firefox")) {
  ensureFirefox();
}
