/** Where the page posts pixels and pieces, with a ticket as the query. */
export const DELIVERY_PATH = "/_sky/deliver";

/** The one error from the page that is no fault of the film's. */
export const CONTEXT_LOST = "the WebGL context was lost";
