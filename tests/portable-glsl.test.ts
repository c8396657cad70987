// GLSL that is legal, and that drivers which we cannot run take badly.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const sources = execFileSync("git", ["ls-files", "*.glsl"], { encoding: "utf8" })
  .trim()
  .split("\n")
  .map((path) => ({ path, code: readFileSync(path, "utf8").replaceAll(/\/\/.*/g, "") }));

function matches(pattern) {
  expect(sources.length).toBeGreaterThan(50);
  return sources.flatMap(({ path, code }) =>
    [...code.matchAll(pattern)].map((match) => ({ path, code, match })),
  );
}

test("no varying is flat, which costs an index buffer on Metal and a geometry shader on Direct3D", () => {
  expect(matches(/\bflat\s+(varying|in|out)\b/g).map(({ path }) => path)).toEqual([]);
});

test("a shadow sampler is read only by `texture` after a break, which ANGLE does with no gradients", () => {
  const reads = matches(/\bsampler2DShadow\s+(\w+)/g).flatMap(({ code, match: [, name] }) =>
    [...code.matchAll(new RegExp(`(texture\\w*)\\(\\s*${name}\\b`, "g"))].map((read) => ({
      call: read[1],
      followsBreak: /\bfor \([^}]*\bbreak;[^}]*$/.test(code.slice(0, read.index)),
    })),
  );
  expect(reads.length).toBeGreaterThan(0);
  expect(reads).toEqual(reads.map(() => ({ call: "texture", followsBreak: true })));
});

test("no smoothstep has constant edges in falling order, for which it is undefined", () => {
  /** A number, or a named float or a part of a named vector. Anything else is NaN. */
  function valueOf(text, code) {
    const [, sign, name, part = "x"] = /^(-?)([A-Z_]+)(?:\.([xyzw]))?$/.exec(text) ?? [];
    const declared = name && new RegExp(`\\b${name} = (?:vec\\d\\()?([^;)]+)`).exec(code);
    return Number(declared ? sign + declared[1].split(",")["xyzw".indexOf(part)].trim() : text);
  }
  const calls = matches(/smoothstep\(\s*([^,]+),\s*([^,]+),/g);
  expect(calls.length).toBeGreaterThan(50);
  const falling = calls.filter(
    ({ code, match: [, from, to] }) =>
      valueOf(from, code) >= valueOf(to, code) || to === `-${from}`,
  );
  expect(falling.map(({ path, match }) => `${path}: ${match[0]}`)).toEqual([]);
});
