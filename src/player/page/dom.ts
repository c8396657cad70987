type Child = Node | string;
type Attributes = Record<string, string | number | undefined>;

function filled<Made extends Element>(
  element: Made,
  attributes: Attributes,
  children: Child[],
): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...children);
  return element;
}

/** A new element. A string becomes a text node, so a timeline's words are never read as markup. */
export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => filled(document.createElement(tag), attributes, children);

export const svg = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const div = (classes: string, ...children: Child[]): HTMLDivElement =>
  html("div", { class: classes }, ...children);
export const span = (classes: string, ...children: Child[]): HTMLSpanElement =>
  html("span", { class: classes }, ...children);

/** A long name that may wrap after each dot or underscore. */
export const wrappable = (name: string): Child[] =>
  name.split(/(?<=[._])/).flatMap((part) => [part, html("wbr")]);

/** Leaves unchanged text alone, which spares a layout and keeps a selection. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

export function setAttribute(
  element: Element,
  name: string,
  value: string | number | boolean,
): void {
  if (element.getAttribute(name) !== String(value)) {
    element.setAttribute(name, String(value));
  }
}

/** Whether typing goes into this element. A dropdown looks its options up by their letters. */
export const takesText = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input[type=text], select");

/**
 * Calls `onChoice` at each choice in a dropdown. One made with the pointer gives the focus back, so
 * that Space still plays. One made with a key keeps it for the next key.
 */
export function onChoose(dropdown: HTMLSelectElement, onChoice: () => void): void {
  let isByPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    dropdown.addEventListener(type, () => (isByPointer = type === "pointerdown"));
  }
  dropdown.addEventListener("change", () => {
    onChoice();
    if (isByPointer) {
      dropdown.blur();
    }
  });
}

export function select<Value extends string>(
  label: string,
  values: readonly Value[],
  chosen: Value,
  onChange: (value: Value) => void,
): HTMLSelectElement {
  const element = html(
    "select",
    { title: label, "aria-label": label },
    ...values.map((value) => new Option(value, value, false, value === chosen)),
  );
  onChoose(element, () => onChange(element.value as Value));
  return element;
}

/**
 * Follows the main button or a finger. `begin` returns what to do with each move, or nothing to let
 * the press pass.
 */
export function onDrag(
  element: HTMLElement,
  begin: (press: PointerEvent) => ((move: PointerEvent) => void) | undefined,
): void {
  element.addEventListener("pointerdown", (press) => {
    const follow = press.button === 0 && press.isPrimary ? begin(press) : undefined;
    if (!follow) {
      return;
    }
    const drag = new AbortController();
    const { signal } = drag;
    const onMove = (move: PointerEvent): void => {
      if (move.pointerId === press.pointerId) {
        follow(move);
      }
    };
    element.setPointerCapture(press.pointerId);
    element.addEventListener("pointermove", onMove, { signal });
    element.addEventListener("lostpointercapture", () => drag.abort(), { signal });
    follow(press);
  });
}
