// Videos are encoded by ffmpeg, which is fed raw pictures through a pipe.
import { spawn, spawnSync } from "node:child_process";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import { about, checkOutputs } from "./files.ts";
import { onInterruption } from "./interruption.ts";

/** Takes the pictures of a film, in order. */
export interface FilmSink {
  add(context: CanvasRenderingContext2D, frame: number): Promise<void> | void;
  finish?(): Promise<void>;
  /** Leaves nothing unfinished behind. It does nothing after `finish`. */
  abandon?(): void;
}

const ENCODINGS: Readonly<Record<string, string>> = {
  ".mp4": "-c:v libx264 -crf 17 -movflags +faststart -f mp4",
  ".webm": "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm",
};
/** Players want sides of even length, and the colours of HD video. */
const CONVERSION =
  "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709";

export const VIDEO_ENDINGS = Object.keys(ENCODINGS);

const ADVICE =
  "a video needs ffmpeg, which was not found. Install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg). Numbered frames still work without it: give -o a folder, such as frames/";

export function openVideo(path: string, [width, height]: readonly number[], rate: number): FilmSink {
  if (spawnSync("ffmpeg", ["-version"]).error) throw new InputError(ADVICE);
  checkOutputs(path);
  const stopListening = onInterruption(() => abandon());
  const temporary = resolve(`${path}.${process.pid}.part`);
  about(path, () => writeFileSync(temporary, ""));
  const source = `-y -v error -f rawvideo -pix_fmt rgba -s ${width}x${height} -framerate ${rate} -i -`;
  const words = `${source} ${CONVERSION} ${ENCODINGS[extname(path).toLowerCase()]}`.split(" ");
  const ffmpeg = spawn("ffmpeg", [...words, temporary], { stdio: ["pipe", "ignore", "pipe"] });
  let complaint = "";
  ffmpeg.stderr.on("data", (text) => {
    complaint += text;
  });
  // A broken pipe is reported through the exit code.
  ffmpeg.stdin.on("error", () => {});
  const exit = new Promise((done) => ffmpeg.on("close", done));
  const refuse = (): never => {
    throw new InputError(`${path}: ffmpeg failed: ${complaint.trim().split("\n")[0] || "it was stopped"}`);
  };
  const abandon = (): void => {
    stopListening();
    ffmpeg.kill("SIGKILL");
    rmSync(temporary, { force: true });
  };
  return {
    async add(context) {
      const { data } = context.getImageData(0, 0, width, height);
      if (!(await new Promise((done) => ffmpeg.stdin.write(data, done)))) return;
      await exit;
      refuse();
    },
    async finish() {
      ffmpeg.stdin.end();
      if ((await exit) !== 0) refuse();
      about(path, () => renameSync(temporary, path));
    },
    abandon,
  };
}
