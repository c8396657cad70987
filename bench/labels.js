/** Labels a comparison in which the peer is set up as its documentation says. */
export const asUsersRunIt = (work) => `as its users run it: ${work}`;

/** Labels a comparison in which one side is adjusted, so that both do about the same work. */
export const atMatchedWork = (work) => `at matched work: ${work}`;
