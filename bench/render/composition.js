// Remotion's entry point: a composition that draws one of our films on a canvas.
import { createElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import {
  cancelRender,
  Composition,
  continueRender,
  delayRender,
  registerRoot,
  useCurrentFrame,
} from "remotion";
import { setUp } from "../build/draw.js";

function Film(job) {
  const canvas = useRef();
  const frame = useCurrentFrame();
  const [loading] = useState(delayRender);
  const [film, setFilm] = useState();
  useEffect(() => {
    setUp(canvas.current, job).then(setFilm, cancelRender);
  }, []);
  useLayoutEffect(() => {
    film?.draw(frame);
  }, [film, frame]);
  useEffect(() => {
    if (!film) {
      return;
    }
    if (film.rendererName !== job.rendererName) {
      cancelRender(`Remotion draws on ${film.rendererName}, and we on ${job.rendererName}.`);
    }
    continueRender(loading);
  }, [film]);
  // The edges of foliage are not opaque on the canvas, and Remotion's PNGs would keep that.
  return createElement("canvas", { ref: canvas, style: { background: "black" } });
}

// The size, rate and length come with each job.
const calculateMetadata = ({ props }) => props.metadata;

registerRoot(() => createElement(Composition, { id: "film", component: Film, calculateMetadata }));
