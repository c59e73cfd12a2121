import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { withNoisesOf } from "../../src/runtime/sound/noises.ts";
import { Soundtrack } from "../../src/runtime/sound/soundtrack.ts";
import { Voices } from "../../src/runtime/sound/voices.ts";
import { createSimulation } from "../../src/script/simulation.ts";
import { jostle, scratchFolder } from "../support/cli.ts";
import { hasFfmpeg } from "../time/support.ts";
import { DROP, impactIn, picturesOf, soundOf, strengthAt, tone } from "./support.ts";

const VISIBLE = [-4, -1, 4, 5];
const SEMITONES = Array.from({ length: 84 }, (_, step) => 50 * 2 ** (step / 12));
const peakOf = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

function pitchOf(samples) {
  const strengths = SEMITONES.map((hertz) => strengthAt(samples.subarray(0, 1000), hertz));
  return SEMITONES[strengths.indexOf(Math.max(...strengths))];
}

async function voiceOfDropped(values) {
  const simulation = await createSimulation({ ...DROP, entities: [{ ...DROP.entities[0], ...values }] });
  onTestFinished(() => simulation.dispose());
  const [noise] = withNoisesOf([], simulation.step(80, true), simulation.world);
  return new Voices().of(noise);
}

test("a ball four times as large sounds an octave lower", async () => {
  const small = await voiceOfDropped({ density: 7.8, radius: 0.1 });
  const large = await voiceOfDropped({ density: 7.8, radius: 0.4 });
  expect(pitchOf(small) / pitchOf(large)).toBeCloseTo(2, 1);
});

test("glass is higher than steel, wood and rubber in turn, and steel rings on after wood has stopped", async () => {
  const materials = [
    { element: "Glass" },
    { density: 7.8 },
    { density: 0.6 },
    { restitution: 0.85, friction: 1.5 },
  ];
  const voices = await Promise.all(materials.map(voiceOfDropped));
  const pitches = voices.map(pitchOf);
  for (const index of [1, 2, 3]) expect(pitches[index - 1] / pitches[index]).toBeGreaterThan(1.4);
  expect(peakOf(voices[1].subarray(7200))).toBeGreaterThan(10 * peakOf(voices[2].subarray(7200)));
});

test("a sound track keeps time at an odd frame rate, and a barrage does not clip", () => {
  const blast = { timbre: "explosion", size: 1, loudness: 1, point: [0, 0] };
  const track = new Soundtrack(29.97);
  const frames = Array.from({ length: 100 }, (_, step) => track.next([blast, blast], VISIBLE, step));
  frames.push(track.finish());
  expect(frames.reduce((sum, { length }) => sum + length / 2, 0)).toBe(Math.round(4_800_000 / 29.97));
  expect(Math.max(...frames.map(peakOf))).toBeLessThan(1);
});

test("a noise is on its own side, and faint if it is far out of view", () => {
  const sidesAt = (x) => {
    const track = new Soundtrack(30);
    track.next([{ timbre: "wood", size: 1, loudness: 1, point: [x, 0] }], VISIBLE, 1);
    const mix = track.finish();
    return [0, 1].map((side) => peakOf(mix.filter((_, at) => at % 2 === side)));
  };
  const [left, right] = sidesAt(3);
  expect(right).toBeGreaterThan(2 * left);
  expect(sidesAt(100)[1]).toBeLessThan(right / 20);
});

describe.skipIf(!hasFfmpeg && process.env.CI !== "true")("render", () => {
  function film(name, ...words) {
    const path = scratchFolder({ "a.jostle": JSON.stringify({ jostle: 2, ...DROP }), "a.wav": tone(440) });
    const given = words.map((word) => (/^a\./.test(word) ? path(word) : word));
    const options = "--camera --seconds 0.8 --size 161x121".split(" ");
    return { path, ...jostle("render", path("a.jostle"), "-o", path(name), ...options, ...given) };
  }

  test.each([
    ["a.mp4", 50],
    ["a.webm", 24],
  ])(
    "in %s at %i frames a second, an impact is heard when it is seen, and no edge is black",
    (name, rate) => {
      const { path } = film(name, "--fps", String(rate));
      const { seen, heard } = impactIn(path(name), [162, 122], rate);
      expect(Math.abs(seen - 0.41)).toBeLessThan(1 / rate);
      expect(Math.abs(heard - seen)).toBeLessThan(0.5 / rate);
      expect(picturesOf(path(name), [162, 122])[0].at(-3)).toBeGreaterThan(100);
    },
  );

  test("music is added, and the world can be silent", () => {
    const sound = soundOf(film("a.mp4", "--music", "a.wav", "--silent").path("a.mp4"));
    expect(strengthAt(sound, 440)).toBeGreaterThan(0.03);
    expect(peakOf(sound)).toBeLessThan(0.12);
  });

  test.each([
    ["a.mp4", "a.jostle", "no sound in this file"],
    ["a.png", "a.wav", "needs a video"],
  ])("%s with the music %s is refused, and nothing is written", (name, music, message) => {
    const { path, stderr } = film(name, "--music", music);
    expect(stderr).toContain(message);
    expect(readdirSync(path())).toEqual(["a.jostle", "a.wav"]);
  });
});
