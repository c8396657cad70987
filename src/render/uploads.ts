import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import type { Route } from "../server/server.js";

/** Receives the pixels and encoded segments that the render page posts to Node. */
export class UploadReceiver {
  readonly #pending = new Map<string, (bytes: Buffer) => void>();
  readonly #spareBuffers: Buffer[] = [];
  #nextId = 0;

  /** The route to which the page posts, with the upload's id as the query. */
  readonly route: Route = async (request, response, url) => {
    const id = url.search.slice(1);
    const resolve = this.#pending.get(id);
    if (resolve) {
      resolve(await this.#readBody(request));
      this.#pending.delete(id);
    }
    response.end();
  };

  /** A new id for the page to post under, and the bytes that it will post. */
  expect(): { id: string; bytes: Promise<Buffer> } {
    const id = String(this.#nextId++);
    const bytes = new Promise<Buffer>((resolve) => this.#pending.set(id, resolve));
    return { id, bytes };
  }

  /**
   * Takes back a frame's buffer for the next frame. With new memory for each, Node would collect
   * garbage for longer than it encodes.
   */
  recycle(bytes: Buffer): void {
    this.#spareBuffers.push(bytes);
  }

  /** The body is kept out of Node's buffer pool, so that it is aligned for any typed array. */
  async #readBody(request: IncomingMessage): Promise<Buffer> {
    const length = Number(request.headers["content-length"]);
    const canReuse = this.#spareBuffers.at(-1)?.length === length;
    const body = canReuse ? this.#spareBuffers.pop()! : Buffer.allocUnsafeSlow(length);
    let received = 0;
    request.on("data", (chunk: Buffer) => {
      received += chunk.copy(body, received);
    });
    await finished(request);
    return body;
  }
}
