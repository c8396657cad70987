import { div, html, setAttribute, span, takesText } from "./dom.js";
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

const capOf = (key: string): string =>
  KEY_CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key);

/** What is printed on the keys of an action's first shortcut. */
const capsOf = ([key]: string[]): string[] => key.split(/(?<=Shift)\+/).map(capOf);

/** A key as `Action.keys` writes it. */
function keyNameOf({ key, shiftKey }: KeyboardEvent): string {
  if (key.length === 1) {
    return key.toLowerCase();
  }
  return shiftKey ? `Shift+${key}` : key;
}

/** AltGr, which many layouts need for a bracket, arrives as Ctrl and Alt together. */
const isForBrowser = ({ key, metaKey, ctrlKey, altKey }: KeyboardEvent): boolean =>
  metaKey || (ctrlKey && !altKey) || (altKey && key.length > 1);

const GESTURES = [
  ["Drag the timeline", "Scrub"],
  ["Wheel", "Zoom; with Shift, scroll"],
  ["Double-click a clip", "Mark it as the range"],
  ["Free camera", "Drag to look, wheel to zoom"],
  ["W A S D Q E", "Fly it; with Shift, faster"],
];

const SCROLLING_KEY = /^(Arrow|Home|End)/;
/** The parts that scroll by key while the focus is in them. */
const SCROLLING_PARTS = "aside, .curves, .fault";

/** Whether a key belongs to the control that has the focus. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) {
    return false;
  }
  if (takesText(target)) {
    return true;
  }
  if (SCROLLING_KEY.test(key)) {
    return Boolean(target.closest(SCROLLING_PARTS) ?? document.querySelector("dialog[open]"));
  }
  const isPress = key === " " || key === "Enter";
  return isPress && target.matches("button, summary, input");
}

export class Controls<Name extends string> {
  readonly #actions: Record<Name, Action>;
  readonly #switches: [HTMLElement, Action][] = [];

  constructor(actions: Record<Name, Action>) {
    this.#actions = actions;
    addEventListener("keydown", (event) => this.#press(event));
    // A clicked control gives the focus back, so that Space still plays.
    addEventListener("click", ({ detail: clickCount }) => {
      // A click that was made with a key has a count of 0.
      if (clickCount > 0) {
        document.querySelector<HTMLElement>(":is(button, summary, [type=checkbox]):focus")?.blur();
      }
    });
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
    const keyRow = ({ label, keys }: Action): HTMLElement => {
      const caps = capsOf(keys).map((cap) => html("kbd", {}, cap));
      return div("row", span("", label), span("caps", ...caps));
    };
    const titles = new Set(actions.map((action) => action.group));
    const keyGroups = [...titles].map((title) => {
      const members = actions.filter((action) => action.group === title);
      return group(title, members.map(keyRow));
    });
    const gestureRows = GESTURES.map(([gesture, result]) =>
      div("row", span("", gesture), span("dim", result)),
    );
    return div("key-groups", ...keyGroups, group("Pointer", gestureRows));
  }

  update(): void {
    for (const [button, action] of this.#switches) {
      setAttribute(button, "aria-pressed", action.isOn!());
    }
  }

  #press(event: KeyboardEvent): void {
    if (isForBrowser(event) || isForControl(event)) {
      return;
    }
    const key = keyNameOf(event);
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
