/** Film frame 1 is the picture after the first frame's steps. */
export const frameName = (frame: number, ending: string, stem = "frame"): string =>
  `${stem}_${String(frame).padStart(6, "0")}${ending}`;
