import { useFrame, useThree } from "@react-three/fiber";
import {
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
  type Ref,
} from "react";
import { createDirector, type Director } from "../director/director.js";
import type { AttachOptions } from "../rig/options.js";
import { createSky } from "../director/sky.js";
import type { Sky } from "../rig/sky.js";
import type { TimeInput } from "../timeline/spec.js";
import type { Timeline } from "../timeline/timeline.js";
import { SkyContext, type SkyContextValue } from "./hooks.js";

export interface SkyDirectorProps extends Omit<AttachOptions, "renderer" | "scene" | "camera"> {
  /**
   * From `parseTimeline` or `loadTimeline`. A new one is swapped in at the same second, so keep it
   * out of the render function.
   */
  timeline: Timeline;
  /**
   * The film's time, or a function that is read in every frame. Default: it plays from when it is
   * mounted.
   */
  time?: TimeInput | (() => number);
  /** Whether a film that plays by itself starts again at its end. Default: true. */
  loop?: boolean;
  /** Whether the shots move the default camera. Default: only when the timeline writes shots. */
  shots?: boolean;
  ref?: Ref<Sky>;
  children?: ReactNode;
}

/** Puts a sky on the `<Canvas>` that it stands in. */
export function SkyDirector({
  timeline,
  time,
  loop = true,
  shots,
  ref,
  children,
  quality,
  onSeek,
  north,
  groundLevel,
  metresPerUnit,
}: SkyDirectorProps): ReactNode {
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const camera = useThree((state) => state.camera);
  const invalidate = useThree((state) => state.invalidate);
  const [context] = useState<SkyContextValue>(() => ({ Sky: createSky(timeline), stages: [] }));
  const { Sky, stages } = context;
  const [director, setDirector] = useState<Director>();
  const [swaps, setSwaps] = useState(0);
  const [failure, setFailure] = useState<{ error: unknown }>();
  const startedAt = useRef<number>(undefined);
  useImperativeHandle(ref, () => Sky, [Sky]);

  useLayoutEffect(() => {
    let isCurrent = true;
    const options = { quality, onSeek, north, groundLevel, metresPerUnit };
    Sky.attach({ renderer, scene, camera, ...options }).then(
      () => {
        if (isCurrent) {
          setDirector(createDirector({ Sky, renderer, scene, camera, stages }));
        }
      },
      (error: unknown) => {
        if (isCurrent) {
          setFailure({ error });
        }
      },
    );
    return () => {
      isCurrent = false;
      setDirector(undefined);
      Sky.dispose();
      invalidate();
    };
  }, [
    Sky,
    stages,
    renderer,
    scene,
    camera,
    invalidate,
    quality,
    onSeek,
    north,
    groundLevel,
    metresPerUnit,
  ]);

  // This runs again after each swap, in case the timeline changed back while that one was loading.
  useEffect(() => {
    if (!director || Sky.timeline === timeline) {
      return;
    }
    const before = Sky.timeline;
    Sky.setTimeline(timeline).then(
      () => {
        if (Sky.timeline !== before) {
          setSwaps((count) => count + 1);
        }
      },
      (error: unknown) => setFailure({ error }),
    );
  }, [Sky, director, timeline, swaps]);

  // A canvas that draws on demand needs a frame after every change of props.
  useEffect(() => invalidate());

  useFrame(({ clock }) => {
    if (!director || !Sky.root) {
      return;
    }
    director.shots = shots ?? Sky.timeline.hasShots;
    if (time !== undefined) {
      director.stage(typeof time === "function" ? time() : Sky.timeline.time(time));
      return;
    }
    startedAt.current ??= clock.elapsedTime;
    const played = Math.max(0, clock.elapsedTime - startedAt.current);
    director.stage(loop ? played % Sky.timeline.duration : played);
    if (loop || played < Sky.timeline.duration) {
      invalidate();
    }
  });

  if (failure) {
    throw failure.error;
  }
  return <SkyContext value={context}>{children}</SkyContext>;
}
