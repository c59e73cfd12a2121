import type { Music } from "../../../runtime/sound/soundtrack.ts";
import { SAMPLE_RATE } from "../../../runtime/sound/voices.ts";
import { bytesOfFile } from "../../files.ts";

export async function decodeMusic(file: File): Promise<Music> {
  const { buffer } = await bytesOfFile(file);
  const decoded = await new OfflineAudioContext(2, 1, SAMPLE_RATE)
    .decodeAudioData(buffer as ArrayBuffer)
    .catch(() => {
      throw new Error(`this browser finds no sound in ${file.name}`);
    });
  const sides = [0, 1].map((side) => decoded.getChannelData(Math.min(side, decoded.numberOfChannels - 1)));
  return (index, side) => sides[side][index];
}
