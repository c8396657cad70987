import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../src/server/browser.js";
import { folderWith, ROOT, words } from "./support/command.js";

// npm hands its own settings to scripts, and those of this repository must not reach a user's
// project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_prefix|omit))|GIT_)/.test(name),
  ),
);

async function run(cwd, program, ...args) {
  try {
    const { stdout } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 });
    return stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/**
 * The files that git would hold, in a folder of their own: packing builds, and other tests are
 * using our `dist`.
 */
async function copyOfProject() {
  const folder = folderWith();
  const listing = await run(
    ROOT,
    "git",
    ...words("ls-files -z --cached --others --exclude-standard"),
  );
  for (const name of listing.split("\0")) {
    if (name && existsSync(join(ROOT, name))) {
      cpSync(join(ROOT, name), join(folder, name));
    }
  }
  return folder;
}

let packing;

async function pack() {
  const folder = await copyOfProject();
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const output = await run(folder, "npm", "pack", "--silent");
  const tarball = output.trim().split("\n").at(-1);
  return join(folder, tarball);
}

const SOURCES = {
  "npm pack": () => (packing ??= pack()),
  async "a git URL"() {
    const folder = await copyOfProject();
    const settings = words(
      "-c user.name=test -c user.email=test@example.test -c commit.gpgsign=false",
    );
    const git = (...args) => run(folder, "git", ...settings, ...args);
    await git("init");
    await git("add", ".");
    await git("commit", "--no-verify", "-m", "Copy");
    return `git+${pathToFileURL(folder).href}`;
  },
};

const PROJECT = {
  "package.json": { private: true, type: "module" },
  "index.html": `<script type="module" src="/page.ts"></script>`,
  "page.ts": `import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
    import { createSky, type Report } from "sky-director";
    import { timeline } from "sky-director/second-sun";
    import { SkyboxLoader } from "sky-director/skybox";
    const Sky = createSky(timeline);
    await Sky.attach({ renderer: new WebGLRenderer(), scene: new Scene(), camera: new PerspectiveCamera() });
    const report: Report = Sky.report(58);
    // @ts-expect-error -- the types are real, and not any
    console.log(report.act.toFixed(), SkyboxLoader);`,
  "job.ts": `import { createSkyModel, loadTimeline } from "sky-director/core";
    import { render, type RenderResult } from "sky-director/render";
    export const result: RenderResult = await render({ output: "a.mp4", to: createSkyModel(await loadTimeline("a.json")).timeline.duration });`,
  "tsconfig.json": {
    compilerOptions: {
      module: "NodeNext",
      target: "ES2023",
      strict: true,
      noEmit: true,
      types: [],
    },
    files: ["page.ts", "job.ts"],
  },
};

/** A page whose title becomes a pixel of a sky that the lens has tinted red, after `draw`. */
const lensPage = (imports, draw) => `${imports}
  import { HalfFloatType, PerspectiveCamera, Scene, WebGLRenderer } from "three";
  import { createSky, parseTimeline } from "sky-director";
  import { createEffects, createLens } from "sky-director/lens";
  const [renderer, scene, camera] = [new WebGLRenderer(), new Scene(), new PerspectiveCamera()];
  const lens = { tint: "#ff0000", toneMapping: "none", focus: { aperture: 20 }, heat: { strength: 1 } };
  const acts = [{ name: "red", start: 0, lens }];
  const Sky = createSky(parseTimeline({ version: 1, fps: 24, duration: 1, acts }));
  await Sky.attach({ renderer, scene, camera, quality: "draft" });
  ${draw}
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  gl.readPixels(150, 140, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  document.title = pixel.join();`;

const LENS_PAGES = [
  ["three@latest", lensPage("", "createLens({ renderer, scene, camera, Sky }).tick(0);")],
  [
    "three@0.187 postprocessing",
    lensPage(
      `import { BrightnessContrastEffect, EffectComposer, EffectPass, RenderPass } from "postprocessing";`,
      `const effects = createEffects(Sky, camera);
      const composer = new EffectComposer(renderer, { frameBufferType: HalfFloatType });
      composer.addPass(new RenderPass(scene, camera));
      composer.addPass(new EffectPass(camera, new BrightnessContrastEffect(), ...effects));
      Sky.tick(0);
      for (const effect of effects) effect.tick(0);
      composer.render();`,
    ),
  ],
];

const ourTool = (path) => join(ROOT, "node_modules", path);

/** The title that a built page gives itself. */
async function titleOfBuiltPage(root) {
  const server = await preview({
    root,
    configFile: false,
    preview: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  const { browser, page } = await launchBrowser();
  onTestFinished(() => browser.close());
  const crash = new Promise((_, reject) => page.once("pageerror", reject));
  await page.goto(server.resolvedUrls.local[0]);
  await Promise.race([
    crash,
    page.waitForFunction(() => document.title, null, { timeout: 90_000 }),
  ]);
  return page.title();
}

test.for(LENS_PAGES)(
  "the packed lens installs, checks and draws beside %s",
  async ([peers, page]) => {
    const tsconfig = { ...PROJECT["tsconfig.json"], files: ["page.ts"] };
    const folder = folderWith({ ...PROJECT, "page.ts": page, "tsconfig.json": tsconfig });
    const packages = words(peers);
    await run(
      folder,
      "npm",
      "install",
      await SOURCES["npm pack"](),
      `@types/${packages[0]}`,
      ...packages,
    );
    await run(folder, process.execPath, ourTool("typescript/bin/tsc"));
    await run(folder, process.execPath, ourTool("vite/bin/vite.js"), "build");
    const [red, ...rest] = (await titleOfBuiltPage(folder)).split(",").map(Number);
    expect(red).toBeGreaterThan(40);
    expect(rest).toEqual([0, 0, 255]);
  },
);

test("the build gives the licence of each package that it bundles", () => {
  const notices = readFileSync(join(ROOT, "dist/NOTICE"), "utf8").split(/^== /m);
  for (const [name, terms] of Object.entries({
    commander: "TJ Holowaychuk",
    "d3-celestial": "Olaf Frohn",
    "fastest-levenshtein": "Permission is hereby granted",
    gsap: "https://gsap.com/standard-license",
    "jsonc-parser": "Microsoft",
    postprocessing: "This notice may not be removed",
    zod: "Colin McDonnell",
  })) {
    expect(notices.find((notice) => notice.startsWith(`${name} `))).toContain(terms);
  }
});

test("the peer range holds the releases of three that are tested, and no others", () => {
  const read = (path) => JSON.parse(readFileSync(join(ROOT, path, "package.json"), "utf8"));
  const [oldest, newest] = ["three", "three-next"].map((name) =>
    Number(read(`node_modules/${name}`).version.split(".")[1]),
  );
  expect(read(".").peerDependencies.three).toBe(`>=0.${oldest}.0 <0.${newest + 1}.0`);
});

test.each(Object.keys(SOURCES))(
  "installed from %s, with no flags, beside three 0.187 and then the newest",
  { timeout: 600_000 },
  async (from) => {
    const source = await SOURCES[from]();
    const folder = folderWith(PROJECT);
    const node = (...args) => run(folder, process.execPath, ...args);
    const cli = (command) => run(folder, "npx", "--no", "sky-director", ...words(command));
    const installed = () =>
      JSON.parse(readFileSync(join(folder, "node_modules/three/package.json"), "utf8")).version;

    for (const version of ["0.187", "latest"]) {
      await run(
        folder,
        "npm",
        "install",
        `three@${version}`,
        `@types/three@${version}`,
        ...(version === "latest" ? [] : [source]),
      );
      expect(installed().startsWith("0.187.")).toBe(version === "0.187");
      for (const optional of ["postprocessing", "bullmq", "react"]) {
        expect(existsSync(join(folder, "node_modules", optional))).toBe(false);
      }

      const report = JSON.parse(await cli("report --at 58 --json"));
      expect(report.act).toBe("oven");
      const rendered = await cli("render -o a.mp4 --frames 720-721 --size 96x54 --quality draft");
      expect(rendered).toMatch(/2 frames drawn/);
      await node(ourTool("typescript/bin/tsc"));
      await node(ourTool("vite/bin/vite.js"), "build");
      expect(existsSync(join(folder, "dist/index.html"))).toBe(true);
    }
    const script = `import schema from "sky-director/timeline.schema.json" with { type: "json" };
    import { Sky } from "sky-director/second-sun";
    import { render } from "sky-director/render";
    console.log(schema.required.join(), Sky.report(0).act, typeof render);`;
    expect(await node("--input-type=module", "-e", script)).toBe(
      "version,fps,duration,acts shore function\n",
    );
  },
);
