/** Where the page posts pixels and segments, with an id as the query. */
export const UPLOAD_PATH = "/_sky/upload";

// The errors from the page that are no fault of the film's.
export const CONTEXT_LOST = "the WebGL context was lost";
export const UPLOAD_FAILED = "the browser could not hand the pixels over";

/** The colour space in which the page encodes video, and with which the joined file is tagged. */
export const BT709 = {
  primaries: "bt709",
  transfer: "bt709",
  matrix: "bt709",
  fullRange: false,
} as const;
