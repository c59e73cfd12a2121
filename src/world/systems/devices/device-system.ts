import type { Hasher } from "../../../base/hash.ts";
import { distance, type Vector } from "../../../base/vector.ts";
import { labelOf } from "../../../scene/entities.ts";
import { type Device, deviceKinds, drivenValue, type Emitter } from "../../../scene/kinds/devices.ts";
import type { Entity } from "../../../scene/kinds/index.ts";
import { isShape, type Shape } from "../../../scene/kinds/shapes.ts";
import type { Json } from "../../../scene/property.ts";
import { stepSeconds } from "../../../scene/settings.ts";
import type { StepContext } from "../../context.ts";
import { Draft } from "../../draft.ts";
import { type BoundKey, isOn, keyOf } from "../../keys.ts";
import type { System } from "../../system.ts";
import type { SensorSystem } from "../sensors/sensor-system.ts";
import { sparing } from "../sparing.ts";
import { advanced, drive } from "./driving.ts";
import { countOf, emitElement, emitModels, emitWater, rateOf } from "./emitting.ts";
import type { DevicePicture } from "./picture.ts";
import { teleport } from "./teleporting.ts";

/** Summed steps fall short of a whole emission by less than this. */
const ROUNDING = 1e-9;
/** Metres from a teleporter's exit within which it is picked. */
const EXIT_REACH = 0.2;

interface Devices {
  /** By id, with their present state. */
  readonly devices: Map<number, Device>;
  /** The id of the water that each emitter adds to. */
  readonly streams: Map<number, number>;
}

const copyOf = ({ devices, streams }: Devices): Devices => ({
  devices: new Map(devices),
  streams: new Map(streams),
});

/** Drivers, emitters and teleporters. */
export class DeviceSystem implements System<Devices, DevicePicture> {
  readonly kinds = deviceKinds.map(({ name }) => name);
  private kept: Devices = { devices: new Map(), streams: new Map() };

  constructor(private readonly sensors: SensorSystem) {}

  private get all(): Device[] {
    return [...this.kept.devices.values()];
  }

  apply(put: readonly Entity[], removed: readonly number[]): void {
    const { devices, streams } = this.kept;
    for (const id of removed) for (const map of [devices, streams]) map.delete(id);
    for (const device of put) devices.set(device.id, device as Device);
  }

  /** Drivers write, and then emitters send out what is due. */
  run(context: StepContext): void {
    const { devices } = this.kept;
    if (devices.size === 0) return;
    const drivers = this.all.filter((each) => each.kind === "driver").filter(({ enabled }) => enabled);
    // All advance first, because one may write to another, which copies that one's state.
    for (const driver of drivers) devices.set(driver.id, advanced(driver, stepSeconds(context.settings)));
    const draft = new Draft(context);
    for (const driver of drivers) sparing(context, labelOf(driver), () => drive(driver, draft, context));
    sparing(context, "drivers", () => draft.commit());
    for (const each of this.all)
      if (each.kind === "emitter" && each.enabled && isOn(each, context.keys))
        sparing(context, labelOf(each), () => this.emit(each, context));
  }

  private emit(emitter: Emitter, context: StepContext): void {
    const { devices, streams } = this.kept;
    const { id, emits, limit } = emitter;
    const rate = rateOf(emitter);
    if (rate === 0 || emitter.emitted >= limit) return;
    let { readiness, emitted } = emitter;
    const ages: number[] = [];
    for (; readiness >= 1 - ROUNDING && emitted < limit; readiness = Math.max(0, readiness - 1)) {
      ages.push(Math.max(0, readiness - 1) / rate);
      emitted = Math.min(emitted + countOf(emitter), Math.ceil(limit));
    }
    devices.set(id, { ...emitter, emitted, readiness: readiness + rate * stepSeconds(context.settings) });
    if (ages.length === 0) return;
    if (emits === "model") emitModels(emitter, ages, context);
    else if (emits === "element") emitElement(emitter, context);
    else streams.set(id, emitWater(emitter, ages, streams.get(id), context));
  }

  /** Sends on what the sensors have noticed in this step. */
  teleport(context: StepContext): void {
    if (this.kept.devices.size === 0) return;
    const sent = new Set<number>();
    for (const each of this.all)
      if (each.kind === "teleporter" && each.enabled)
        sparing(context, labelOf(each), () =>
          teleport(each, this.sensors.visitsTo(each.sensor), sent, context),
        );
  }

  read(entity: Entity): Entity {
    return this.kept.devices.get(entity.id) ?? entity;
  }

  report(entity: Entity): Record<string, Json> {
    const device = this.read(entity);
    if (device.kind === "driver") return { value: drivenValue(device, 0) };
    return device.kind === "emitter" ? { emitted: device.emitted } : {};
  }

  boundKeys(): BoundKey[] {
    return this.all.flatMap((each): BoundKey[] =>
      each.kind === "emitter" ? [[keyOf(each.key), each.name || "runs an emitter"]] : [],
    );
  }

  pick(point: Vector, tolerance: number): number | undefined {
    return this.all.findLast(
      (each) => distance(point, each.position) <= tolerance + ("size" in each ? each.size / 2 : EXIT_REACH),
    )?.id;
  }

  draw(context: StepContext): DevicePicture {
    const entrances: Record<number, Shape> = {};
    for (const each of this.all) {
      const sensor = each.kind === "teleporter" && context.find(each.sensor as number);
      if (sensor && isShape(sensor)) entrances[each.id] = sensor;
    }
    return { devices: this.all, entrances };
  }

  hash(hasher: Hasher): void {
    for (const each of this.all) {
      if (each.kind === "driver") hasher.numbers(Float64Array.of(each.phase, each.elapsed));
      if (each.kind === "emitter") hasher.numbers(Float64Array.of(each.emitted, each.readiness));
    }
  }

  snapshot(): Devices {
    return copyOf(this.kept);
  }

  restore(snapshot: Devices): void {
    this.kept = copyOf(snapshot);
  }
}
