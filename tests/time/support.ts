import { spawnSync } from "node:child_process";
import { onTestFinished } from "vitest";
import { Runtime } from "../../src/runtime/runtime.ts";
import { mixedScene } from "../support/scenes.ts";

export async function start(scene, options = {}) {
  const runtime = await Runtime.create(scene, options);
  onTestFinished(() => runtime.dispose());
  const send = (type, rest = {}) => runtime.execute({ type, ...rest });
  return {
    runtime,
    send,
    hash: () => runtime.simulation.hash(),
    /** Plays on a display of this many Hz. */
    play(seconds, rate = 60) {
      for (let tick = 0; tick < seconds * rate; tick++) runtime.advance(1 / rate);
    },
  };
}

/** Every sort of matter, scripts that keep state and draw random numbers, logic, keys and an animation. */
export function everything() {
  const water = Array.from({ length: 40 }, (_, index) => [
    3 + 0.1 * (index % 8),
    1 + 0.1 * Math.floor(index / 8),
  ]);
  const scripts = {
    _hits: "0",
    onCollide: "(e)=>{ _hits = _hits + 1; vel = vel + [rand.uniform01, 0] }",
  };
  return {
    entities: [
      ...mixedScene().entities,
      { id: 10, kind: "water", particles: water },
      {
        id: 11,
        kind: "sand",
        origin: [1, 0],
        size: [120, 100],
        fill: [{ element: "Sand", rect: [1.5, 1.5, 2.5, 2.2] }],
      },
      {
        id: 12,
        kind: "springModel",
        positions: [
          [300, 300],
          [360, 320],
          [330, 380],
        ],
        springs: [
          [0, 1],
          [1, 2],
          [0, 2],
        ],
      },
      { id: 13, kind: "circle", position: [3, 3], radius: 0.3, controllerKeys: "w d s a", scripts },
      { id: 14, kind: "box", position: [5, 0.4], size: [0.4, 0.8] },
      {
        id: 15,
        kind: "animation",
        shape: 14,
        keyframes: [
          [0, 5, 0.4, 0],
          [150, 2, 0.4, 1],
        ],
      },
      { id: 16, kind: "logic", operation: "increment" },
      { id: 17, kind: "plot", subjects: [13], y: "position, netForce, world.energy" },
      { id: 18, kind: "arrows", subject: 3, forces: true, trail: 2 },
    ],
  };
}

export const hasFfmpeg = !spawnSync("ffprobe", ["-version"]).error;

/** The frames that are really in a video, and their rate and size. */
export function probe(path) {
  const words = "-v error -count_frames -select_streams v:0 -show_streams -of json".split(" ");
  const [stream] = JSON.parse(spawnSync("ffprobe", [...words, path], { encoding: "utf8" }).stdout).streams;
  return {
    frames: Number(stream.nb_read_frames),
    rate: stream.r_frame_rate,
    size: [stream.width, stream.height],
  };
}
