import { formatSeconds } from "../../inspect/format.js";
import { QUALITIES } from "../../rig/quality.js";
import type { LoadedProject } from "../../server/page/loaded-project.js";
import { messageOf } from "../../timeline/errors.js";
import { readTypedTime } from "../typed-time.js";
import { actionsOf } from "./actions.js";
import { addressedTime, createAddressWriter } from "./address.js";
import { followChanges } from "./changes.js";
import { Controls } from "./controls.js";
import { div, html, select, setAttribute, setText, span } from "./dom.js";
import { icon } from "./icons.js";
import type { Monitor } from "./monitor.js";
import { SideBar } from "./panels/side-bar.js";
import { Sound } from "./sound.js";
import { TimeWindow } from "./tracks/time-window.js";
import { Tracks } from "./tracks/tracks.js";
import { Transport } from "./transport.js";
import { TransportBar } from "./transport-bar.js";
import { Viewer } from "./viewer.js";

const ASPECTS = { "16:9": 16 / 9, "2.39:1": 2.39, "4:3": 4 / 3, "1:1": 1, "9:16": 9 / 16 };

/** After a stall, the free camera and a scrolling timeline move on by no more than this. */
const LONGEST_STEP_S = 0.25;

/** Builds the player round a monitor, and runs it. */
export function startPlayer(monitor: Monitor): void {
  const sound = new Sound();
  const transport = new Transport(sound, () => performance.now());
  const view = new TimeWindow();
  const tracks = new Tracks(transport, view, sound);
  const viewer: Viewer = new Viewer({
    onLoad,
    onFault: (text) => monitor.setFault(text),
    onDrawn(frame) {
      monitor.showFrame(frame, viewer);
      sideBar.update(frame);
    },
  });
  const sideBar = new SideBar(viewer);
  const help = html("dialog", { "aria-label": "Keys" });
  const controls = new Controls(
    actionsOf({
      transport,
      viewer,
      sound,
      view,
      help,
      monitor: monitor.element,
      typeTime: () => bar.field.focus(),
    }),
  );
  const bar: TransportBar = new TransportBar(transport, controls, goTo);
  const name = span("name");
  const facts = span("facts");
  let isFirstLoad = true;

  function goTo(typed: string): void {
    if (viewer.project) {
      const { frame, note } = readTypedTime(viewer.project.Sky.timeline, typed, transport.frame);
      transport.seek(frame);
      bar.showMistake(note ?? "");
    }
  }

  function goToAddress(address: string): void {
    try {
      goTo(addressedTime(address) ?? "0");
    } catch (error) {
      bar.showMistake(`The time in the address: ${messageOf(error)}`);
    }
  }

  function onLoad({ Sky, manifest }: LoadedProject): void {
    const { fps, frameCount, duration } = Sky.timeline;
    // A sound that is replaced during play joins in at the playhead.
    void sound.load(manifest.audio).then(() => sound.cue(transport.t, transport.speed));
    transport.setFilm(fps, frameCount);
    tracks.setFilm(Sky);
    if (isFirstLoad) {
      goToAddress(location.href);
    }
    isFirstLoad = false;
    const shortName = decodeURIComponent(manifest.timeline).split("/").slice(-2).join("/");
    document.title = `${shortName} · sky-director`;
    setText(name, shortName);
    const rate = Number((fps.num / fps.den).toFixed(3));
    setText(facts, `${formatSeconds(duration)} · ${rate} fps`);
    setAttribute(document.body, "data-sound", sound.isPresent);
  }

  const aspect = select(
    "Aspect ratio",
    Object.keys(ASPECTS) as (keyof typeof ASPECTS)[],
    "16:9",
    (chosen) => {
      viewer.aspect = ASPECTS[chosen];
      monitor.element.style.setProperty("--aspect", String(ASPECTS[chosen]));
    },
  );
  const quality = select("Quality", QUALITIES, viewer.quality, (chosen) => {
    viewer.quality = chosen;
    viewer.load();
  });
  const button = controls.button.bind(controls);
  const tools = [
    button("freeCamera", "camera", "Free camera"),
    button("save", "save", "Save frame"),
    button("fullScreen", "fullScreen"),
    button("panels", "panels"),
    button("help", "keys", "Keys"),
  ];
  const closeHelp = html("button", { "aria-label": "Close" }, icon("clear"));
  const helpHeader = html("form", { method: "dialog" }, html("h2", {}, "Keys"), closeHelp);
  help.append(helpHeader, controls.help());
  monitor.element.prepend(viewer.element);
  document.body.append(
    html("header", {}, span("logo"), name, facts, div("buttons", aspect, quality, ...tools)),
    bar.element,
    tracks.element,
    sideBar.element,
    help,
    sound.element,
  );

  // A click on the backdrop has the dialog itself as its target.
  help.addEventListener("click", ({ target }) => {
    if (target === help) {
      help.close();
    }
  });
  // By now the player may have written its own second over the new address.
  addEventListener("hashchange", ({ newURL }) => goToAddress(newURL));
  void followChanges(viewer, monitor);

  const writeAddress = createAddressWriter();
  let lastMs = performance.now();
  let pixelRatio = 1;
  requestAnimationFrame(function onDisplayFrame(nowMs) {
    requestAnimationFrame(onDisplayFrame);
    transport.advance();
    const stepS = Math.min(LONGEST_STEP_S, (nowMs - lastMs) / 1000);
    lastMs = nowMs;
    viewer.freeCamera.advance(stepS);
    tracks.scrubber.advance(stepS);
    // A window that is moved to another screen keeps its size, and so fires no event.
    if (devicePixelRatio !== pixelRatio) {
      pixelRatio = devicePixelRatio;
      monitor.element.style.setProperty("--pixel-ratio", String(pixelRatio));
      viewer.invalidate();
    }
    viewer.show(transport.t, transport.speed !== 0);
    for (const part of [controls, bar, tracks]) {
      part.update();
    }
    if (viewer.project) {
      writeAddress(transport.t);
    }
  });
  // A hidden tab gets no display frames, but its sound must still stop or loop at the mark.
  sound.element.addEventListener("timeupdate", () => transport.advance());
}
