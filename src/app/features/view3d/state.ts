import { signal } from "@preact/signals";
import type { Style } from "../../../render/three/particles.ts";
import type { CameraMode, Rig } from "../../../render/three/rig.ts";
import type { Distortion, Triple, Viewer } from "../../../render/three/viewer.ts";

export const NO_DISTORTION: Distortion = { rotate: [0, 0, 0], translate: [0, 0, 0], scale: [1, 1, 1] };

export const isShown = signal(false);
export const style = signal<Style>("spheres");
export const mode = signal<CameraMode>("rotating");
export const isSpinning = signal(false);
export const distortion = signal(NO_DISTORTION);

/** Present once three.js has loaded. */
export const viewer = signal<Viewer | undefined>(undefined);

/** Where the camera was, and what it looked at, in the last picture. */
export const cameraPlace = signal<{ readonly position: Triple; readonly target: Triple } | undefined>(
  undefined,
);

/** Counts the changes that no other signal tells of. */
export const revision = signal(0);

export function redraw(): void {
  revision.value = revision.peek() + 1;
}

export function steer(change: (rig: Rig) => void): void {
  if (viewer.value) change(viewer.value.rig);
  redraw();
}
