import type { Camera, Scene } from "three";
import type { Renderer } from "../backend/backend.js";
import { clampToFilm } from "../model/state-evaluator.js";
import { clamp } from "../model/math.js";
import { createPose } from "../model/shot.js";
import type { Sky } from "../rig/sky.js";
import { frameAt, secondsAt } from "../time/rate.js";
import type { TimeInput } from "../timeline/spec.js";
import { poseCamera } from "./pose.js";
import type { Stage } from "./stage.js";

export interface DirectorOptions {
  /** Already attached. */
  Sky: Sky;
  renderer: Renderer;
  scene: Scene;
  camera: Camera;
  /** The scene's own stages, in the order in which they run. */
  stages?: readonly Stage[];
  /** The stage that draws the frame. Default: `renderer.render(scene, camera)`. */
  lens?: Stage;
  /** Whether the shots move the camera. Default: only when the timeline writes shots. */
  shots?: boolean;
  /** Whether play starts again at the end. Default: false. */
  loop?: boolean;
}

export interface Director {
  readonly t: number;
  readonly frame: number;
  readonly playing: boolean;
  shots: boolean;
  loop: boolean;
  /** Film seconds for each real one. Below 0 it plays backwards. */
  speed: number;
  /**
   * Runs every stage for second `t`: the camera, the scene's own, the sky, the lens. A host with
   * its own loop calls only this.
   */
  draw(this: void, t?: number): void;
  /** The same without the lens, for a host that draws the scene itself. */
  stage(this: void, t?: number): void;
  /** Resolves when every stage has what second `t` needs. */
  prepare(this: void, t?: number): Promise<void>;
  /** Jumps to seconds, a timecode, or a cue or act name, and draws. */
  seek(this: void, time: TimeInput): void;
  /** Pauses, moves by whole frames, and draws. */
  step(this: void, frames?: number): void;
  /** Plays in real time. A slow machine drops frames and keeps time. */
  play(this: void): void;
  pause(this: void): void;
  /**
   * Plays by a host's clock, such as an audio element's: `clock` gives film seconds, and is read
   * once a display frame until `pause`.
   */
  follow(this: void, clock: () => number): void;
  /** Stops, and disposes the stages and the lens. The sky is left attached. */
  dispose(this: void): void;
}

export function createDirector(options: DirectorOptions): Director {
  const { Sky, renderer, scene, camera, stages = [] } = options;
  const lens = options.lens ?? { name: "render", tick: () => renderer.render(scene, camera) };
  const pose = createPose();
  let t = 0;
  let dt = 0;
  /** The pending animation frame, while it plays. */
  let request: number | undefined;
  /** Where and when the real clock was last set. */
  let mark = { t: 0, ms: 0, speed: 1 };

  const lastFrame = (): number => Sky.timeline.frameCount - 1;
  const frame = (): number => Math.min(frameAt(t, Sky.timeline.fps), lastFrame());

  function setMark(speed = mark.speed): void {
    mark = { t, ms: performance.now(), speed };
  }

  function stage(time = t): void {
    const held = clampToFilm(time, Sky.timeline);
    dt = held - t;
    t = held;
    if (director.shots) {
      poseCamera(camera, Sky.evaluator.poseAt(t, pose), Sky.root);
    }
    for (let i = 0; i < stages.length; i++) {
      stages[i].tick(t, dt, frame());
    }
    Sky.tick(t, dt, frame());
  }

  function draw(time = t): void {
    stage(time);
    lens.tick(t, dt, frame());
  }

  function pause(): void {
    if (request !== undefined) {
      cancelAnimationFrame(request);
    }
    request = undefined;
  }

  function follow(clock: () => number): void {
    pause();
    const next = (): void => {
      request = requestAnimationFrame(next);
      try {
        draw(clock());
      } catch (error) {
        pause();
        throw error;
      }
    };
    request = requestAnimationFrame(next);
  }

  function realTime(): number {
    const { duration } = Sky.timeline;
    const now = mark.t + ((performance.now() - mark.ms) / 1000) * mark.speed;
    if (director.loop) {
      return now - duration * Math.floor(now / duration);
    }
    if (now < 0 || now >= duration) {
      pause();
    }
    return now;
  }

  function seek(time: TimeInput): void {
    const seconds = typeof time === "number" ? time : Sky.timeline.time(time);
    Sky.markJump();
    draw(seconds);
    setMark();
  }

  const director: Director = {
    shots: options.shots ?? Sky.timeline.hasShots,
    loop: options.loop ?? false,
    get t() {
      return t;
    },
    get frame() {
      return frame();
    },
    get playing() {
      return request !== undefined;
    },
    get speed() {
      return mark.speed;
    },
    set speed(speed) {
      setMark(speed);
    },
    draw,
    stage,
    seek,
    pause,
    follow,
    async prepare(time = t) {
      for (const each of [...stages, lens]) {
        await each.prepare?.(clampToFilm(time, Sky.timeline));
      }
    },
    step(frames = 1) {
      pause();
      const target = clamp(frame() + Math.round(frames), 0, lastFrame());
      draw(secondsAt(target, Sky.timeline.fps));
    },
    play() {
      if (t >= Sky.timeline.duration && mark.speed > 0) {
        t = 0;
      }
      setMark();
      follow(realTime);
    },
    dispose() {
      pause();
      for (const each of [...stages, lens]) {
        each.dispose?.();
      }
    },
  };
  return director;
}
