import { REVISION } from "three";
import { expect, inject, test } from "vitest";
import { devDependencies } from "../../../package.json";

test("the three under test is the one that this project names", () => {
  expect(devDependencies[inject("three") ?? "three"]).toContain(`0.${REVISION}`);
});
