import { createElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import {
  cancelRender,
  Composition,
  continueRender,
  delayRender,
  registerRoot,
  useCurrentFrame,
} from "remotion";
import { setUp } from "../build/render-direct.js";

function Picture(job) {
  const canvas = useRef();
  const frame = useCurrentFrame();
  const [wait] = useState(delayRender);
  const [set, keepSet] = useState();
  useEffect(() => void setUp(canvas.current, job).then(keepSet, cancelRender), []);
  useLayoutEffect(() => set?.draw(frame), [set, frame]);
  useEffect(() => {
    if (set && set.renderer !== job.renderer) {
      cancelRender(`Remotion draws on ${set.renderer}, and we on ${job.renderer}.`);
    }
    if (set) {
      continueRender(wait);
    }
  }, [set]);
  return createElement("canvas", { ref: canvas });
}

const sized = ({ props }) => ({ width: props.width, height: props.height });

registerRoot(() =>
  createElement(Composition, {
    id: "picture",
    component: Picture,
    fps: 24,
    durationInFrames: 2400,
    calculateMetadata: sized,
  }),
);
