import { effect } from "@preact/signals";
import type { Shot, Viewer } from "../../../render/three/viewer.ts";
import type { Frame } from "../../../world/frame.ts";
import { client } from "../../state.ts";
import { isPaceBorrowed } from "../timeline/lockstep.ts";
import { cameraPlace, distortion, isSpinning, mode, redraw, revision, style, viewer } from "./state.ts";
import { spotOf, subject } from "./subjects.ts";

/** Radians a second. */
const SPIN_RATE = 0.5;
/** Seconds. After a rest, the camera goes on as if only this much time had passed. */
const LONGEST_GAP = 0.25;

const shotOf = (frame: Frame): Shot => ({
  style: style.value,
  mode: mode.value,
  distortion: distortion.value,
  subject: subject.value && spotOf(subject.value, frame),
});

/** Draws whenever the world or the shot changes, and for as long as the camera moves. Returns a function that stops it. */
export function keepDrawing(shown: Viewer): () => void {
  let [request, lastTime] = [0, performance.now()];
  const stop = effect(() => {
    const [frame, spins] = [client.frame.value, isSpinning.value];
    revision.value;
    cancelAnimationFrame(request);
    if (!frame) return;
    const shot = shotOf(frame);
    // During a recording the camera moves by the film's time, and not by the clock's.
    const longestGap = isPaceBorrowed.value ? 0 : LONGEST_GAP;
    request = requestAnimationFrame((time) => {
      const seconds = Math.min(Math.max(0, time - lastTime) / 1000, longestGap);
      lastTime = time;
      if (spins) shown.rig.orbit(SPIN_RATE * seconds, 0);
      const isMoving = shown.draw(frame, shot, seconds);
      cameraPlace.value = {
        position: shown.rig.camera.position.toArray(),
        target: shown.rig.target.toArray(),
      };
      if (longestGap > 0 && (isMoving || spins)) redraw();
    });
  });
  return () => {
    stop();
    cancelAnimationFrame(request);
  };
}

/** If the 3D view is open, draws it as a frame of a film that lasts `seconds`. Returns whether it did. */
export function film3d(context: CanvasRenderingContext2D, frame: Frame, seconds: number): boolean {
  const shown = viewer.value;
  if (!shown) return false;
  if (isSpinning.value) shown.rig.orbit(SPIN_RATE * seconds, 0);
  shown.film(context, frame, shotOf(frame), seconds);
  return true;
}
