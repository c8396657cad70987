import { expect, test } from "vitest";
import { parseCube } from "../src/lens/cube-file.js";

const ROWS = ["0 0 0", "1 0 0", "0 1 0", "1 1 0", "0 0 1", "1 0 1", "0 1 1", "1 1 1"];
const CLEAN = ["LUT_3D_SIZE 2", ...ROWS].join("\n");

test("a .cube gives its size, its domain and its rows in order", () => {
  const entries = ROWS.join(" ").split(" ").map(Number);
  expect(parseCube(CLEAN)).toEqual({
    lattice: { size: 2, low: [0, 0, 0], high: [1, 1, 1], entries },
  });
});

test("a .cube as programs save it reads as the clean one does", () => {
  const saved = [
    "\uFEFF# made by a grading tool",
    `TITLE "Look 2"`,
    "",
    "lut_3d_size\t2",
    "LUT_3D_INPUT_RANGE 0.0 1.0",
    ...ROWS.map((row) => `  ${row.replaceAll("1", "1.0E+00").replaceAll(" ", "\t")} `),
    "",
  ];
  for (const end of ["\r\n", "\r", "\n"]) {
    expect(parseCube(saved.join(end))).toEqual(parseCube(CLEAN));
  }
});

test.for([
  [ROWS.join("\n"), /needs a LUT_3D_SIZE/],
  ["LUT_3D_SIZE 4096", /from 2 to 129/],
  ["LUT_1D_SIZE 65537", /LUT_1D_SIZE from 2 to 65536/],
  [
    `LUT_1D_SIZE 4\n${CLEAN}`,
    /1D table of size 4 with a 3D table of size 2 has 12 rows, but this has 8/,
  ],
  [`LUT_3D_INPUT_RANGE 1 1\n${CLEAN}`, /LUT_3D_INPUT_RANGE does not rise/],
  [CLEAN.slice(0, -6), /has 8 rows, but this has 7/],
  [CLEAN.replace("1 1 0", "1,0 1,0 0,0"), /line 5, "1,0 1,0 0,0", should hold 3 numbers/],
  [`DOMAIN_MAX 0 1 1\n${CLEAN}`, /DOMAIN_MIN is not below/],
])("a faulty one is refused with its cause: %#", ([text, message]) => {
  expect(() => parseCube(text)).toThrow(message);
});
