import { csvHeader, csvRow } from "../runtime/csv.ts";
import { meterOf, track } from "../world/probes.ts";
import { startRecording } from "../world/systems/instruments/plot-recording.ts";
import type { World } from "../world/world.ts";
import { about } from "./files.ts";

/** Collects a CSV table. With no names, it tracks what the scene plots, or else the world's energy. */
export function startTracking(world: World, names: readonly string[]): { addRow(): void; text(): string } {
  const meter = meterOf(world);
  const asked = names.flatMap((name) => about(`--track ${name}`, () => meter.find(name)));
  const plotted = [...world.declared()].flatMap((entity) =>
    entity.kind === "plot" ? startRecording(entity, meter).quantities : [],
  );
  const quantities = [asked, plotted].find(({ length }) => length > 0) ?? meter.find("world.energy");
  track(world, quantities);
  const lines = [csvHeader(["time", ...quantities.map(({ key }) => key)])];
  return {
    addRow() {
      const present = meterOf(world);
      lines.push(csvRow([world.time, ...quantities.map((quantity) => present.read(quantity))]));
    },
    text: () => lines.join(""),
  };
}
