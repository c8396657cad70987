import { div, html, setAttribute, span } from "./dom.js";
import { icon, type IconName } from "./icons.js";

/**
 * One thing that the player can do. Its key, its button and its line in the help all come from
 * this.
 */
export interface Action {
  group: string;
  label: string;
  /**
   * Each is a `KeyboardEvent.key`, with `Shift+` before a named key. The first is the one shown.
   */
  keys: string[];
  run(): void;
  /** Whether a held key runs it again. */
  repeats?: boolean;
  /** For a switch. */
  isOn?(): boolean;
}

const KEY_CAPS: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

const capsOf = ([key]: string[]): string[] =>
  key
    .split(/(?<=Shift)\+/)
    .map((part) => KEY_CAPS[part] ?? (part.length === 1 ? part.toUpperCase() : part));

const GESTURES = [
  ["Drag the timeline", "Scrub"],
  ["Wheel", "Zoom; with Shift, scroll"],
  ["Double-click a clip", "Mark it as the range"],
  ["Free camera", "Drag to look, wheel to zoom"],
  ["W A S D Q E", "Fly it; with Shift, faster"],
];

/** Whether a key belongs to the control that has the focus. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) {
    return false;
  }
  return (
    target.matches("input[type=text], select") ||
    ((key === " " || key === "Enter") && target.matches("button, summary, input"))
  );
}

export class Controls<Name extends string> {
  readonly #actions: Record<Name, Action>;
  readonly #switches: [HTMLElement, Action][] = [];

  constructor(actions: Record<Name, Action>) {
    this.#actions = actions;
    addEventListener("keydown", (event) => this.#press(event));
    // A clicked control gives the focus back, so that Space still plays.
    addEventListener(
      "click",
      ({ detail }) =>
        detail > 0 &&
        document.querySelector<HTMLElement>(":is(button, summary, [type=checkbox]):focus")?.blur(),
    );
  }

  button(name: Name, picture: IconName, caption?: string): HTMLButtonElement {
    const action = this.#actions[name];
    const title = `${action.label} (${capsOf(action.keys).join("+")})`;
    const button = html(
      "button",
      { title, "aria-label": action.label, "data-action": name },
      icon(picture),
      ...(caption ? [span("caption", caption)] : []),
    );
    button.addEventListener("click", () => action.run());
    if (action.isOn) {
      this.#switches.push([button, action]);
    }
    return button;
  }

  /** The key help. */
  help(): HTMLElement {
    const actions = Object.values<Action>(this.#actions);
    const group = (title: string, rows: HTMLElement[]): HTMLElement =>
      html("section", {}, html("h3", {}, title), ...rows);
    const keyRow = ({ label, keys }: Action): HTMLElement =>
      div("row", span("", label), span("caps", ...capsOf(keys).map((cap) => html("kbd", {}, cap))));
    return div(
      "key-groups",
      ...[...new Set(actions.map((action) => action.group))].map((title) =>
        group(title, actions.filter((action) => action.group === title).map(keyRow)),
      ),
      group(
        "Pointer",
        GESTURES.map(([gesture, result]) => div("row", span("", gesture), span("dim", result))),
      ),
    );
  }

  update(): void {
    for (const [button, action] of this.#switches) {
      setAttribute(button, "aria-pressed", action.isOn!());
    }
  }

  #press(event: KeyboardEvent): void {
    // AltGr, which many layouts need for a bracket, arrives as Ctrl and Alt together.
    if (
      event.metaKey ||
      (event.ctrlKey && !event.altKey) ||
      (event.altKey && event.key.length > 1) ||
      isForControl(event)
    ) {
      return;
    }
    const key =
      event.key.length === 1
        ? event.key.toLowerCase()
        : (event.shiftKey ? "Shift+" : "") + event.key;
    const action = Object.values<Action>(this.#actions).find(({ keys }) => keys.includes(key));
    if (!action) {
      return;
    }
    event.preventDefault();
    if (!event.repeat || action.repeats) {
      action.run();
    }
  }
}
