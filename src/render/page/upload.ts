import { UPLOAD_PATH, UPLOAD_FAILED } from "./protocol.js";

// A shared worker is the one place that Playwright does not watch. From the page, it copies a typed
// array's bytes through its own protocol, ten times as slowly; and Blobs, which it does not copy,
// pile up in the browser until it takes no more.
const SCRIPT = `onconnect = ({ ports: [port] }) => {
  port.onmessage = ({ data: { url, body } }) =>
    fetch(url, { method: "POST", body })
      .then((response) => response.text())
      .catch(() => port.postMessage(url));
};`;

const { port } = new SharedWorker(
  URL.createObjectURL(new Blob([SCRIPT], { type: "text/javascript" })),
);
port.onmessage = () => reportError(new Error(UPLOAD_FAILED));

/** Sends bytes to Node, and does not wait. Their buffer is given away. */
export function upload(uploadId: string, body: ArrayBufferView<ArrayBuffer>): void {
  port.postMessage({ url: `${location.origin}${UPLOAD_PATH}?${uploadId}`, body }, [body.buffer]);
}
