/** Where the page posts pixels and pieces, with a ticket as the query. */
export const DELIVERY_PATH = "/_sky/deliver";

// The errors from the page that are no fault of the film's.
export const CONTEXT_LOST = "the WebGL context was lost";
export const UNDELIVERED = "the browser could not hand the pixels over";
