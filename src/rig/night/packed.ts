import { FIRST_LETTER } from "./catalogue.packed";

/** scripts/catalogue.mjs packs one number in a letter. */
export function unpack(letters: string): Uint8Array {
  return Uint8Array.from(letters, (letter) => letter.charCodeAt(0) - FIRST_LETTER);
}

/** Makes a value when it is first asked for, and keeps it for every sky on the page. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
