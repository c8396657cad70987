// Adds up the stages that .ci/run left in a folder. A stage with no tests counts as one, and so
// does one that failed outside its tests.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
let [passed, failed] = [0, 0];
for (const name of readdirSync(folder).filter((each) => each.endsWith(".status"))) {
  const hasFailed = Number(readFileSync(join(folder, name), "utf8")) !== 0;
  const report = join(folder, name.replace(/status$/, "json"));
  const { numPassedTests = hasFailed ? 0 : 1, numFailedTests = 0 } = existsSync(report)
    ? JSON.parse(readFileSync(report, "utf8"))
    : {};
  passed += numPassedTests;
  failed += Math.max(numFailedTests, Number(hasFailed));
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
