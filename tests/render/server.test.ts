import { symlinkSync } from "node:fs";
import { get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { flagsToTry, kindOf } from "../../src/server/browser.js";
import { usualPlaces } from "../../src/server/find-browser.js";
import { urlOf } from "../../src/server/paths.js";
import { startServer } from "../../src/server/server.js";
import { makeFilm } from "./support.js";

test("the server gives the project's files, and no others", async () => {
  const film = makeFilm(
    { acts: [{ name: "a", start: 0, file: "../shared/act.json" }] },
    {
      "100% #1.txt": "0123456789",
      ".env": "x",
      "../shared/act.json": "{}",
      "../shared/private.txt": "x",
    },
  );
  symlinkSync(film.path("../shared"), film.path("link"));
  const server = await startServer({ timeline: film.path("timeline.json"), page: "render" });
  onTestFinished(() => server.close());
  const { hostname, port } = new URL(server.url);
  const status = (path, headers) =>
    new Promise((resolve) =>
      get({ hostname, port, path, headers }, (response) => resolve(response.resume().statusCode)),
    );
  const file = (name, headers) => status(urlOf(film.path(name)), headers);

  expect(hostname).toBe("127.0.0.1");
  expect([
    await file("100% #1.txt"),
    await file("100% #1.txt", { range: "bytes=2-3" }),
    await file("../shared/act.json"),
    await status("/slate.js"),
  ]).toEqual([200, 206, 200, 200]);
  expect([
    await file(".env"),
    await file("link/private.txt"),
    await file("../shared/private.txt"),
  ]).toEqual([403, 403, 404]);
  for (const path of [
    "/../shared/private.txt",
    "/..%2fshared%2fprivate.txt",
    "/_sky/pages/..%2f..%2fpackage.json",
    "/%zz",
  ]) {
    expect(await status(path)).toBeGreaterThanOrEqual(400);
  }
  expect([
    await file("slate.js", { host: "example.test" }),
    await file("slate.js", { origin: "http://example.test" }),
  ]).toEqual([403, 403]);
});

test("a browser is looked for where each system installs it", () => {
  expect(usualPlaces("darwin", { HOME: "/Users/me" })).toContain(
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  );
  expect(usualPlaces("win32", { "PROGRAMFILES(X86)": "C:\\Program Files (x86)" })).toContain(
    "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
  );
  expect(usualPlaces("linux", { PATH: "/usr/bin:/snap/bin" })).toContain("/snap/bin/chromium");
});

test("each system asks for its own GPU interface first, and for SwiftShader last", () => {
  const angles = (...args) =>
    flagsToTry(...args).map(
      (flags) => flags.find((flag) => flag.startsWith("--use-angle")).split("=")[1],
    );
  expect([angles("darwin", false), angles("win32", false), angles("linux", true)]).toEqual([
    ["metal", "swiftshader"],
    ["d3d11", "swiftshader"],
    ["gl-egl", "vulkan", "swiftshader"],
  ]);
});

test.each([
  ["ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)", "GPU"],
  ["ANGLE (Mesa/X.org, llvmpipe (LLVM 15.0.6 256 bits), OpenGL ES 3.2)", "llvmpipe"],
  [
    "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)",
    "SwiftShader",
  ],
  ["ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)", "software"],
])("%s is %s", (renderer, kind) => expect(kindOf(renderer)).toBe(kind));
