/**
 * Calls `listener` whenever one of three's constructors first sets `field` on a new object. The
 * field is then the object's own, so that no later read or write costs anything.
 */
export function onConstruction<Made extends object>(
  { prototype }: { prototype: Made },
  field: keyof Made,
  listener: (made: Made, value: unknown) => void,
): void {
  Object.defineProperty(prototype, field, {
    set(this: Made, value: unknown) {
      const own = { value, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, field, own);
      listener(this, value);
    },
  });
}
