// Everything that the world is made of, and how a change reaches each part.

import type { Census } from "../scene/census.ts";
import type { Change } from "../scene/change.ts";
import type { Entity } from "../scene/kinds/index.ts";
import type { FindHolder } from "../scene/site.ts";
import { AirKernel } from "../solvers/air/kernel.ts";
import { MANY_CHARGES } from "../solvers/long-range/charge-tree.ts";
import { LongRangeKernel } from "../solvers/long-range/kernel.ts";
import { MANY_PAIRS } from "../solvers/long-range/pulls.ts";
import { MANY_SHAPES } from "../solvers/rigid/box2d/world.ts";
import { CellKernel } from "./coupling/cell-kernel.ts";
import { Coupling } from "./coupling/coupling.ts";
import { wakeAroundScenery } from "./coupling/scenery.ts";
import { placedBy } from "./coupling/tangles/placed.ts";
import { AirSystem } from "./fields/atmosphere/air-system.ts";
import { Electromagnetism } from "./fields/electromagnetism.ts";
import { EVERYWHERE } from "./fields/field.ts";
import { areAlike } from "./fingerprint.ts";
import { JointSystem } from "./joints/joint-system.ts";
import { MassMatter } from "./matter/masses/mass-matter.ts";
import type { Draggable, Matter } from "./matter/matter.ts";
import type { Matters } from "./matter/matters.ts";
import { createRigidMatter, type RigidMatter } from "./matter/rigid/rigid-matter.ts";
import { createSandMatter, type SandMatter } from "./matter/sand/sand-matter.ts";
import { createVertexMatter, type VertexMatter } from "./matter/vertices/vertex-matter.ts";
import type { Stateful, System } from "./system.ts";
import { AnimationSystem } from "./systems/animation/animation-system.ts";
import { DeviceSystem } from "./systems/devices/device-system.ts";
import { Flashes } from "./systems/flashes.ts";
import { InstrumentSystem } from "./systems/instruments/instrument-system.ts";
import { LifeSystem } from "./systems/life/life-system.ts";
import { ContactSensors } from "./systems/logic/contact-sensors.ts";
import { LogicSystem } from "./systems/logic/logic-system.ts";
import { SensorSystem } from "./systems/sensors/sensor-system.ts";

export class Subsystems implements Matters {
  readonly springModels = new MassMatter();
  readonly life = new LifeSystem();
  readonly flashes = new Flashes();
  readonly electromagnetism: Electromagnetism;
  readonly sensors: SensorSystem = new SensorSystem(this);
  readonly devices = new DeviceSystem(this.sensors);
  readonly coupling: Coupling;
  readonly air: AirSystem;
  readonly joints: JointSystem;
  readonly logic: LogicSystem;
  readonly animations: AnimationSystem;
  readonly instruments: InstrumentSystem;
  /** In the order in which the pointer finds them. */
  readonly matters: readonly Matter[];
  readonly draggables: readonly (Matter & Draggable)[];
  readonly stateful: readonly Stateful[];
  private readonly systems: readonly System[];
  private readonly systemOfKind: ReadonlyMap<string, System>;

  private constructor(
    readonly rigid: RigidMatter,
    readonly vertices: VertexMatter,
    readonly sand: SandMatter,
    cellKernel: CellKernel,
    makeAirKernel: () => AirKernel,
    private readonly longRange: LongRangeKernel,
  ) {
    this.electromagnetism = new Electromagnetism(this, longRange);
    this.coupling = new Coupling(this, cellKernel);
    this.air = new AirSystem(this, makeAirKernel);
    this.joints = new JointSystem(rigid.solver, vertices.solver, this.coupling);
    this.logic = new LogicSystem(new ContactSensors(rigid.solver, this.coupling, this.sensors));
    this.animations = new AnimationSystem(rigid.solver);
    this.instruments = new InstrumentSystem(rigid.solver, this.sensors);
    this.draggables = [this.springModels, vertices, rigid];
    this.matters = [...this.draggables, sand];
    this.systems = [
      ...this.matters,
      this.joints,
      this.air,
      this.logic,
      this.devices,
      this.animations,
      this.instruments,
    ];
    this.stateful = [
      ...this.systems,
      this.coupling,
      this.coupling.tangles,
      this.life,
      this.flashes,
      this.electromagnetism,
      this.sensors,
    ];
    this.systemOfKind = new Map(this.systems.flatMap((system) => system.kinds.map((kind) => [kind, system])));
  }

  static async create(threads: number): Promise<Subsystems> {
    const longRange = await LongRangeKernel.load(threads);
    const rigid = await createRigidMatter(threads, longRange);
    const vertices = await createVertexMatter(threads);
    let sand: SandMatter | undefined;
    try {
      sand = await createSandMatter(threads);
      return new Subsystems(
        rigid,
        vertices,
        sand,
        await CellKernel.load(sand.kernel),
        await AirKernel.prepare(threads),
        longRange,
      );
    } catch (error) {
      // Their threads would hold their memory for ever.
      vertices.dispose();
      sand?.dispose();
      throw error;
    }
  }

  /** Settles once the threads that a new world needs have started. */
  async started({ attractors, shapes }: Census): Promise<void> {
    const charges = this.rigid.charged.length + this.vertices.solver.status.rigging.charges.amounts.length;
    if (charges >= MANY_CHARGES || attractors * shapes >= MANY_PAIRS) await this.longRange.pool.start();
    if (shapes >= MANY_SHAPES) await this.rigid.solver.box2d.pool.start();
    await this.air.started;
  }

  systemOf({ kind }: Entity): System {
    return this.systemOfKind.get(kind) as System;
  }

  matterOf(entity: Entity | undefined): Matter | undefined {
    const system = entity && this.systemOf(entity);
    return this.matters.find((matter) => matter === system);
  }

  /** `before` holds the entities as they were. A solver hears of its matter and its joints at once, and rebuilds once. */
  apply(change: Change, before: ReadonlyMap<number, Entity>): void {
    const { put, removed, settings } = change;
    let changed: Map<number, Entity> | undefined;
    const find: FindHolder = (id) => {
      changed ??= new Map(put.map((entity) => [entity.id, entity]));
      return changed.get(id) ?? before.get(id);
    };
    const shareOf = (system: System) => {
      const isOwn = (entity?: Entity): boolean => entity !== undefined && this.systemOf(entity) === system;
      // An entity that becomes another kind, as a thruster does a rocket, leaves its old system.
      const left = put.filter((entity) => !isOwn(entity) && isOwn(before.get(entity.id))).map(({ id }) => id);
      return { put: put.filter(isOwn), removed: [...removed.filter((id) => isOwn(before.get(id))), ...left] };
    };
    const ofJoints = shareOf(this.joints);
    const routed = new Map<System, typeof ofJoints>([
      [this.rigid, this.joints.shareOf("shapes", ofJoints.put, ofJoints.removed, find)],
      [this.vertices, this.joints.shareOf("vertices", ofJoints.put, ofJoints.removed, find)],
    ]);

    this.coupling.tangles.notePlaced(placedBy(this, change, before));
    const { settings: oldSettings } = this.rigid.solver;
    if (settings && oldSettings && areAlike(settings, oldSettings)) this.rigid.solver.settings = settings;
    else if (settings) {
      this.rigid.configure(settings);
      this.vertices.solver.sleep.disturbWithin(EVERYWHERE);
    }
    const wakeAroundNew = wakeAroundScenery(this, change, before);
    for (const system of this.systems) {
      const own = shareOf(system);
      const allPut = own.put.concat(routed.get(system)?.put ?? []);
      const allRemoved = own.removed.concat(routed.get(system)?.removed ?? []);
      if (allPut.length + allRemoved.length > 0) system.apply(allPut, allRemoved, find);
    }
    wakeAroundNew();
    this.life.notice(put, removed);
    this.air.forgetPreviews();
    this.rigid.forgetLight();
  }

  /** Stops the threads. */
  dispose(): void {
    this.vertices.dispose();
    this.sand.dispose();
    this.air.dispose();
    this.longRange.pool.dispose();
    this.rigid.solver.box2d.pool.dispose();
  }
}
