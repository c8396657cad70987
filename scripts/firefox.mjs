// Runs Vitest's browser tests in a stock Firefox, over WebDriver BiDi. Playwright drives only its
// own build. setup.mjs reads this file before anything is installed.
import { spawn } from "node:child_process";
import { once } from "node:events";

export const FIREFOX = process.env.FIREFOX_PATH ?? "/usr/bin/firefox-esr";
/** On Linux, even a headless Firefox has no WebGL without an X display. */
export const needsXvfb = process.platform === "linux" && !process.env.DISPLAY;

const PREFERENCES = {
  "webgl.force-enabled": true,
  // The tests need only localhost, which is never looked up.
  "network.dns.disabled": true,
};

class FirefoxProvider {
  name = "firefox";
  supportsParallelism = false;
  #xvfb;
  #browser;

  getCommandsContext() {
    return {};
  }

  async openPage(_sessionId, url) {
    this.#browser ??= await this.#launch();
    const page = await this.#browser.newPage();
    await page.goto(url, { timeout: 0 });
  }

  async close() {
    await this.#browser?.close();
    this.#xvfb?.kill();
  }

  async #launch() {
    const { launch } = await import("puppeteer-core");
    const env = needsXvfb ? { ...process.env, DISPLAY: await this.#openDisplay() } : process.env;
    return launch({
      browser: "firefox",
      executablePath: FIREFOX,
      extraPrefsFirefox: PREFERENCES,
      env,
    });
  }

  /** Xvfb takes a free display and prints its number. */
  async #openDisplay() {
    this.#xvfb = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    await once(this.#xvfb, "spawn");
    const [number] = await once(this.#xvfb.stdout, "data");
    return `:${String(number).trim()}`;
  }
}

export async function firefox() {
  const { defineBrowserProvider } = await import("@vitest/browser");
  return defineBrowserProvider({ name: "firefox", providerFactory: () => new FirefoxProvider() });
}
