// The one import from outside the public API. It is not measured: it makes sure that a suite runs
// in the browser, and on the back end, that `render` would choose.
export { describeDriver, launchBrowser } from "../src/server/browser.ts";
export { findBrowser } from "../src/server/find-browser.ts";
