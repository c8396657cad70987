// Adds up the stages that .ci/run left in a folder. A stage with no tests counts as one, and so
// does one that failed outside its tests.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function countsOf(statusPath) {
  const hasFailed = Number(readFileSync(statusPath, "utf8")) !== 0;
  const ownCounts = hasFailed ? { passed: 0, failed: 1 } : { passed: 1, failed: 0 };
  const reportPath = statusPath.replace(/status$/, "json");
  const report = existsSync(reportPath) ? JSON.parse(readFileSync(reportPath, "utf8")) : {};
  return {
    passed: report.numPassedTests ?? ownCounts.passed,
    failed: Math.max(report.numFailedTests ?? 0, ownCounts.failed),
  };
}

const folder = process.argv[2];
let passed = 0;
let failed = 0;
for (const name of readdirSync(folder).filter((each) => each.endsWith(".status"))) {
  const counts = countsOf(join(folder, name));
  passed += counts.passed;
  failed += counts.failed;
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
