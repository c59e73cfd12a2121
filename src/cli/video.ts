// Videos are encoded by ffmpeg, which is fed raw pictures through a pipe. The sound is gathered in a file, and
// joins the pictures at the end.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { appendFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { InputError } from "../base/errors.ts";
import type { Music } from "../runtime/sound/soundtrack.ts";
import { SAMPLE_RATE } from "../runtime/sound/voices.ts";
import { about, checkNotAnInput, checkOutputs, readBytes } from "./files.ts";
import { onInterruption } from "./interruption.ts";

/** Takes the pictures of a film, in order. */
export interface FilmSink {
  add(context: CanvasRenderingContext2D, frame: number): Promise<void> | void;
  /** Left and right in turn. */
  addSound?(samples: Float32Array): void;
  finish?(): Promise<void>;
  /** Leaves nothing unfinished behind. It does nothing after `finish`. */
  abandon?(): void;
}

const ENCODINGS: Readonly<Record<string, { video: string; audio: string; container: string }>> = {
  ".mp4": {
    video: "-c:v libx264 -crf 17",
    audio: "-c:a aac -b:a 192k",
    container: "-movflags +faststart -f mp4",
  },
  ".webm": {
    video: "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
    audio: "-c:a libopus -b:a 160k",
    container: "-f webm",
  },
};
/** Players want the colours of HD video. */
const CONVERSION =
  "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709";
const RAW_SOUND = `-f f32le -ar ${SAMPLE_RATE} -ac 2`;

export const VIDEO_ENDINGS = Object.keys(ENCODINGS);

const ADVICE =
  "a video needs ffmpeg, which was not found. Install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg). Numbered frames still work without it: give -o a folder, such as frames/";

const wordsOf = (text: string): string[] => text.split(" ");

function checkFfmpeg(): void {
  if (spawnSync("ffmpeg", ["-version"]).error) throw new InputError(ADVICE);
}

/** So many seconds of a sound file, from a time in it. */
export function readMusic(path: string, from: number, seconds: number): Music {
  checkFfmpeg();
  // This refuses what is no file, and keeps the film from being written over it.
  readBytes(path);
  const output = wordsOf(`-ss ${from.toFixed(6)} -t ${seconds.toFixed(6)} -vn ${RAW_SOUND} -`);
  const { status, stdout } = spawnSync("ffmpeg", ["-v", "error", "-i", resolve(path), ...output], {
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new InputError(`${path}: ffmpeg finds no sound in this file`);
  return (index, side) => (8 * index < stdout.length ? stdout.readFloatLE(8 * index + 4 * side) : undefined);
}

/** `done` waits for the end, and throws if it failed. */
function startFfmpeg(path: string, words: readonly string[]): { child: ChildProcess; done(): Promise<void> } {
  const child = spawn("ffmpeg", ["-y", "-v", "error", ...words], { stdio: ["pipe", "ignore", "pipe"] });
  let complaint = "";
  child.stderr.on("data", (text) => {
    complaint += text;
  });
  // A broken pipe is reported through the exit code.
  child.stdin.on("error", () => {});
  const exit = new Promise((done) => child.on("close", done));
  return {
    child,
    async done() {
      child.stdin.end();
      if ((await exit) === 0) return;
      throw new InputError(`${path}: ffmpeg failed: ${complaint.trim().split("\n")[0] || "it was stopped"}`);
    },
  };
}

/** The sides must be of even length. */
export function openVideo(path: string, [width, height]: readonly number[], rate: number): FilmSink {
  checkFfmpeg();
  checkOutputs(path);
  checkNotAnInput(path);
  const stopListening = onInterruption(() => abandon());
  const parts = ["pictures", "sound", "both"].map((name) => resolve(`${path}.${process.pid}.${name}.part`));
  const [pictures, samples, both] = parts;
  about(path, () => writeFileSync(pictures, ""));
  const { video, audio, container } = ENCODINGS[extname(path).toLowerCase()];
  const source = `-f rawvideo -pix_fmt rgba -s ${width}x${height} -framerate ${rate} -i -`;
  let ffmpeg = startFfmpeg(path, [...wordsOf(`${source} ${CONVERSION} ${video} ${container}`), pictures]);
  let hasSound = false;
  const abandon = (): void => {
    stopListening();
    ffmpeg.child.kill("SIGKILL");
    for (const part of parts) rmSync(part, { force: true });
  };
  return {
    addSound(sound) {
      about(path, () => (hasSound ? appendFileSync : writeFileSync)(samples, new Uint8Array(sound.buffer)));
      hasSound = true;
    },
    async add(context) {
      const { data } = context.getImageData(0, 0, width, height);
      if (await new Promise((done) => ffmpeg.child.stdin?.write(data, done))) await ffmpeg.done();
    },
    async finish() {
      await ffmpeg.done();
      if (hasSound) {
        const inputs = ["-i", pictures, ...wordsOf(RAW_SOUND), "-i", samples];
        ffmpeg = startFfmpeg(path, [...inputs, ...wordsOf(`-c:v copy ${audio} ${container}`), both]);
        await ffmpeg.done();
      }
      about(path, () => renameSync(hasSound ? both : pictures, path));
    },
    abandon,
  };
}
