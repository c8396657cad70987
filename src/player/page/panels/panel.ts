import { div, html, setText, span, wrappable } from "../dom.js";
import type { Row } from "../../../inspect/summary.js";

/** A titled part of the side bar that folds away. */
export function panel(title: string, ...children: Node[]): HTMLDetailsElement {
  return html(
    "details",
    { class: "panel", open: "", "data-panel": title },
    html("summary", {}, title),
    ...children,
  );
}

/** Shows rows of a label and a value in `box`, reusing the elements that are there. */
export function showRows(box: HTMLElement, rows: readonly Row[]): void {
  while (box.children.length > rows.length) {
    box.lastElementChild!.remove();
  }
  while (box.children.length < rows.length) {
    box.append(div("row", span("label"), span("swatch"), span("value")));
  }
  rows.forEach((row, i) => {
    const [label, swatch, value] = box.children[i].children as HTMLCollectionOf<HTMLElement>;
    if (label.textContent !== row.label) {
      label.replaceChildren(...wrappable(row.label));
    }
    setText(value, row.text);
    swatch.hidden = !row.color;
    if (row.color) {
      swatch.style.background = row.color;
    }
  });
}
