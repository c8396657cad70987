import type { Action } from "./controls.js";
import type { Sound } from "./sound.js";
import type { TimeWindow } from "./tracks/time-window.js";
import type { Transport } from "./transport.js";
import type { Viewer } from "./viewer.js";

/** The parts of the player that its actions work on. */
export interface PlayerParts {
  transport: Transport;
  viewer: Viewer;
  sound: Sound;
  view: TimeWindow;
  /** What fills the screen. */
  monitor: HTMLElement;
  help: HTMLDialogElement;
  typeTime(this: void): void;
}

export type ActionName = keyof ReturnType<typeof actionsOf>;

/** How long a browser is given to start a download. */
const DOWNLOAD_START_MS = 60_000;

async function saveFrame({ viewer, transport }: PlayerParts): Promise<void> {
  const download = `frame-${String(transport.frame).padStart(4, "0")}.png`;
  const picture = await viewer.capture(transport.t);
  if (!picture) {
    return;
  }
  const href = URL.createObjectURL(picture);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}

/** Everything that a key or a button can do. */
export function actionsOf(parts: PlayerParts) {
  const { transport, viewer, sound, view, monitor, help } = parts;
  const cues = (): number[] => Object.values(viewer.project?.Sky.timeline.cues ?? {});
  const edits = (): number[] => {
    const { acts = [], shots = [] } = viewer.project?.Sky.timeline ?? {};
    return [...cues(), ...[...acts, ...shots].map(({ start }) => start)];
  };
  const framesPerSecond = (): number => Math.round(transport.fps.num / transport.fps.den) || 1;
  const inGroup =
    (group: string) =>
    (label: string, keys: string[], run: () => unknown, more: Partial<Action> = {}): Action => ({
      group,
      label,
      keys,
      run,
      ...more,
    });
  const play = inGroup("Play");
  const move = inGroup("Move");
  const range = inGroup("Range and zoom");
  const picture = inGroup("Picture");
  const repeats = { repeats: true };
  const { classList } = document.body;

  const stepSeconds = (seconds: number): void => transport.step(seconds * framesPerSecond());
  const jumpToEdit = (direction: 1 | -1): void => transport.jump(edits(), direction);
  function toggleLoop(): void {
    transport.loop = !transport.loop;
  }
  function toggleMute(): void {
    sound.element.muted = !sound.element.muted;
  }
  function toggleFreeCamera(): void {
    if (viewer.project) {
      viewer.freeCamera.toggle(viewer.project);
    }
  }

  return {
    play: play("Play or pause", [" "], () => transport.play(transport.speed === 0 ? 1 : 0)),
    reverse: play("Backwards; again for faster", ["j"], () => transport.shuttle(-1)),
    stop: play("Stop", ["k"], () => transport.play(0)),
    forwards: play("Forwards; again for faster", ["l"], () => transport.shuttle(1)),
    loop: play("Loop", ["r"], toggleLoop, { isOn: () => transport.loop }),
    mute: play("Mute", ["m"], toggleMute, { isOn: () => sound.element.muted }),

    previousFrame: move("Previous frame", ["ArrowLeft", ","], () => transport.step(-1), repeats),
    nextFrame: move("Next frame", ["ArrowRight", "."], () => transport.step(1), repeats),
    previousSecond: move("Back a second", ["Shift+ArrowLeft"], () => stepSeconds(-1), repeats),
    nextSecond: move("On a second", ["Shift+ArrowRight"], () => stepSeconds(1), repeats),
    previousCue: move("Previous cue", ["["], () => transport.jump(cues(), -1), repeats),
    nextCue: move("Next cue", ["]"], () => transport.jump(cues(), 1), repeats),
    previousEdit: move("Previous cue, act or shot", ["ArrowUp"], () => jumpToEdit(-1), repeats),
    nextEdit: move("Next cue, act or shot", ["ArrowDown"], () => jumpToEdit(1), repeats),
    start: move("First frame", ["Home"], () => transport.seek(0)),
    end: move("Last frame", ["End"], () => transport.step(Infinity)),
    typeTime: move("Type a time", ["t"], parts.typeTime),

    markIn: range("Mark in", ["i"], () => transport.mark("markIn")),
    markOut: range("Mark out", ["o"], () => transport.mark("markOut")),
    clearMarks: range("Clear the marks", ["x"], () => transport.clearMarks()),
    zoomIn: range("Zoom in", ["+", "="], () => view.zoom(0.5, transport.t), repeats),
    zoomOut: range("Zoom out", ["-", "_"], () => view.zoom(2, transport.t), repeats),
    fit: range("Fit the film", ["0", "\\"], () => view.set(0, Infinity)),

    freeCamera: picture("Free camera", ["c"], toggleFreeCamera, {
      isOn: () => Boolean(viewer.freeCamera.pose),
    }),
    save: picture("Save this frame", ["p"], () => saveFrame(parts)),
    fullScreen: picture("Full screen", ["f"], () =>
      document.fullscreenElement ? document.exitFullscreen() : monitor.requestFullscreen(),
    ),
    panels: picture("Panels", ["n"], () => classList.toggle("no-panels"), {
      isOn: () => !classList.contains("no-panels"),
    }),
    help: picture("Keys", ["?", "h"], () => (help.open ? help.close() : help.showModal())),
  };
}
