// One atmosphere in a running world, and the order of its step.
import { type Bounds, overlap } from "../../../base/bounds.ts";
import type { PagedCopy } from "../../../base/paged-copy.ts";
import { add, length, ORIGIN, scale, subtract, type Vector } from "../../../base/vector.ts";
import { boundsOfPlace } from "../../../scene/air-state.ts";
import { type AirPatch, type Atmosphere, FASTEST_WIND, placeOfAir } from "../../../scene/kinds/atmosphere.ts";
import { boundsOfSand } from "../../../scene/kinds/sand.ts";
import { gravityOf, stepSeconds } from "../../../scene/settings.ts";
import { Air } from "../../../solvers/air/air.ts";
import {
  addWind,
  advance,
  beginStep,
  fillWithWind,
  holdStill,
  isLively,
  type Pace,
  STILL_SPEED,
} from "../../../solvers/air/dynamics.ts";
import { FaceReader, lightnessOf } from "../../../solvers/air/faces.ts";
import { type Fit, Fitter } from "../../../solvers/air/fitting.ts";
import { Drag } from "../../../solvers/air/flow.ts";
import type { AirKernel } from "../../../solvers/air/kernel.ts";
import { Lattice } from "../../../solvers/air/lattice.ts";
import { Obstacles } from "../../../solvers/air/obstacles.ts";
import { findReferences } from "../../../solvers/air/references.ts";
import { loadAir, saveAir } from "../../../solvers/air/saving.ts";
import { addGas, isShutIn, nodeNear, outletOf, raiseBubbles } from "../../../solvers/air/sources.ts";
import type { Body } from "../../../solvers/rigid/body.ts";
import type { StepContext } from "../../context.ts";
import type { Matters } from "../../matter/matters.ts";
import { nearestOf } from "../../matter/rays.ts";
import type { LiveGrid } from "../../matter/sand/sand-matter.ts";
import { applyField } from "../field.ts";
import { sampleShore } from "./ambient.ts";
import { Striker } from "./blows.ts";
import {
  areSame,
  type Bodies,
  BodyFinder,
  carriedOn,
  drawWalls,
  NO_BODIES,
  ownerOf,
  wallSpeedOf,
} from "./bodies.ts";
import { CellReader } from "./cell-reader.ts";
import { DiscWalls } from "./discs.ts";
import { dragField } from "./drag.ts";
import type { RunningFan } from "./fans.ts";
import { blowCells, tradeHeat } from "./on-cells.ts";
import { paintAir } from "./patches.ts";
import { applyPushes, type Push, type Pushes } from "./pushes.ts";
import { Probe } from "./readings.ts";
import { type Clearance, leakPast } from "./seams.ts";

/** m/s² at which the wind gets up. All at once, it would strike every wall like a blast. */
const GUSTING = 40;
/** Seconds. Lively air is fitted this often even if nothing moves, so that chinks vent and bubbles rise. */
const LONGEST_UNFITTED = 0.25;

/** Gas that a reaction has made at a point: its amount, its Q and its smoke, each in m² of the air outside. */
export type Puff = readonly [x: number, y: number, amount: number, expanded: number, smoke: number];

/** All that is kept outside the kernel's memory. Its members are replaced, never changed. */
interface Status {
  isAwake: boolean;
  /** Whether something has changed the air since it was last measured, or since it was last fitted. */
  isDisturbed: boolean;
  needsFit: boolean;
  unfitted: number;
  wind: Vector;
  fit: Fit;
  /** As the walls were last drawn. */
  bodies: Bodies;
  hasDiscs: boolean;
  pushes: Pushes;
  noticed: Pushes;
  gives: ReadonlyMap<number, number>;
}

export interface AtmosphereSnapshot {
  readonly entity: Atmosphere;
  /** Both are left out before its first step. */
  readonly status?: Readonly<Status>;
  readonly planes?: PagedCopy;
}

const firstStatus = (wind: Vector): Status => ({
  isAwake: false,
  isDisturbed: true,
  needsFit: true,
  unfitted: 0,
  wind,
  fit: { volumes: new Map(), stirring: 0, hasCrushed: false, bubbles: [] },
  bodies: NO_BODIES,
  hasDiscs: false,
  pushes: new Map(),
  noticed: new Map(),
  gives: new Map(),
});

export class LiveAtmosphere {
  readonly air: Air;
  readonly bounds: Bounds;
  readonly probe: Probe;
  /** Until its first step its entity is the truth, and the planes are at most a preview. */
  hasBegun = false;
  isPreviewed = false;
  private status = firstStatus(ORIGIN);
  private readonly obstacles: Obstacles;
  private readonly fitter: Fitter;
  private readonly faces: FaceReader;
  private readonly striker: Striker;
  private readonly finder: BodyFinder;
  private readonly cells: CellReader;
  private readonly discs: DiscWalls;
  /** Whether `meanGauge` holds the pressure of sleeping air. */
  private isHeldStill = false;

  constructor(
    kernel: AirKernel,
    readonly entity: Atmosphere,
    private readonly matters: Matters,
  ) {
    const lattice = new Lattice(placeOfAir(entity));
    this.air = new Air(kernel, lattice);
    this.bounds = boundsOfPlace(lattice);
    this.obstacles = new Obstacles(lattice);
    this.fitter = new Fitter(this.air, this.obstacles);
    this.faces = new FaceReader(this.air, this.obstacles);
    this.striker = new Striker(this.faces, lattice.spacing);
    this.probe = new Probe(this.air, this.obstacles);
    this.finder = new BodyFinder(this.bounds, lattice.spacing, entity.layers);
    this.cells = new CellReader(this.air, this.obstacles.cells);
    this.discs = new DiscWalls(lattice, this.obstacles, entity.layers);
  }

  get isAwake(): boolean {
    return this.status.isAwake;
  }

  get grids(): LiveGrid[] {
    return [...this.matters.sand.grids.values()].filter(
      ({ entity }) =>
        (entity.layers & this.entity.layers) !== 0 && overlap(boundsOfSand(entity), this.bounds),
    );
  }

  contains(x: number, y: number): boolean {
    const { bounds } = this;
    return x >= bounds[0] && y >= bounds[1] && x < bounds[2] && y < bounds[3];
  }

  /** m² of the sealed vessel that a node is in. */
  volumeAround(node: number): number | undefined {
    const { lattice, planes } = this.air;
    const nodes = this.status.fit.volumes.get(planes.region[node]);
    return nodes && nodes * lattice.spacing * lattice.spacing;
  }

  /** Makes the planes fit to be read. It changes no result. */
  preview(): this {
    if (!this.hasBegun && !this.isPreviewed) this.load();
    this.isPreviewed = true;
    return this;
  }

  /** See `Ambient.sample`. Still air with no vessel has nothing to add. */
  sample(points: Float64Array, pressures: Float32Array): void {
    const { isAwake, fit } = this.status;
    if (this.hasBegun && (isAwake || fit.volumes.size > 0))
      sampleShore(this.air, this.obstacles, this.probe, points, pressures);
  }

  read(): Atmosphere {
    return this.hasBegun
      ? { ...this.entity, fill: [], air: saveAir(this.air, this.status.wind) }
      : this.entity;
  }

  paint(patch: AirPatch): void {
    this.begin();
    paintAir(this.air, this.obstacles, patch);
    this.status.needsFit = true;
    this.disturb();
  }

  disturb(): void {
    this.status.isDisturbed = true;
  }

  /** The first part of a step: fits the air around where things now are, and takes in new gas. */
  prepare(puffs: readonly Puff[], { settings, random }: StepContext): void {
    this.begin();
    const { air, obstacles, status } = this;
    const seconds = stepSeconds(settings);
    status.unfitted += seconds;
    const hasMoved = this.survey(seconds);
    // Loose walls give way even while they rest, and a fit takes that back.
    const isDue = status.unfitted > LONGEST_UNFITTED || status.gives.size > 0;
    if (hasMoved || status.needsFit || (status.isAwake && isDue)) {
      this.refit();
      raiseBubbles(air, obstacles, status.fit.bubbles);
    }
    for (const puff of puffs) this.inject(puff);
    if (tradeHeat(air, this.cells, seconds, random.state)) this.disturb();

    const wanted = scale(settings.wind, Math.min(1, FASTEST_WIND / length(settings.wind)));
    const gap = subtract(wanted, status.wind);
    if (length(gap) === 0) return;
    const wind =
      length(gap) > GUSTING * seconds
        ? add(status.wind, scale(gap, (GUSTING * seconds) / length(gap)))
        : wanted;
    addWind(air, subtract(wind, status.wind));
    status.wind = wind;
    this.disturb();
  }

  /** The second part: advances the air, and pushes all matter. It adds to the kilograms of inertia that bodies are lent. */
  step(context: StepContext, fans: readonly RunningFan[], addedMasses: Map<Body, number>): void {
    const { air, status, matters } = this;
    const seconds = stepSeconds(context.settings);
    const wasDisturbed = status.isDisturbed;
    if (status.isAwake || wasDisturbed || fans.length > 0) {
      status.isAwake = isLively(air) || status.fit.stirring > STILL_SPEED || fans.length > 0;
      this.isHeldStill = false;
    }
    const isUnchanged = !status.isAwake && !wasDisturbed;
    status.isDisturbed = false;
    if (!status.isAwake && !this.isHeldStill) holdStill(air);
    this.isHeldStill = !status.isAwake;

    if (status.hasDiscs && status.fit.volumes.size > 0) findReferences(air, this.obstacles);
    if (!isUnchanged) {
      const { moving } = status.bodies;
      const pace = status.isAwake
        ? beginStep(air, seconds, wallSpeedOf(moving), gravityOf(context.settings), status.wind)
        : undefined;
      status.pushes = this.advanceAmongBodies(pace, fans, seconds, addedMasses);
      this.striker.strike(matters.rigid, status.bodies);
    }
    const drag = new Drag(air, seconds);
    const pushes = new Map([...status.pushes, ...this.dragSmallBodies(drag)]);
    status.noticed = applyPushes(matters.rigid.solver, pushes, status.noticed);
    if (status.hasDiscs) this.discs.push(air, matters.vertices.solver, seconds);
    applyField(
      dragField(drag, this.bounds, this.entity.layers),
      [matters.vertices, matters.springModels],
      context,
    );
    if (drag.stirring > STILL_SPEED * seconds) this.disturb();
    if (status.isAwake) blowCells(air, this.cells, seconds, context.random.state + 1);
  }

  snapshot(previous?: AtmosphereSnapshot): AtmosphereSnapshot {
    const { entity } = this;
    return this.hasBegun
      ? { entity, status: { ...this.status }, planes: this.air.snapshot(previous?.planes) }
      : { entity };
  }

  restore({ status, planes }: AtmosphereSnapshot): void {
    this.hasBegun = status !== undefined;
    this.isPreviewed = false;
    this.isHeldStill = false;
    if (!status || !planes) return;
    this.status = { ...status };
    this.air.restore(planes);
    this.cells.reset();
    drawWalls(this.obstacles.scenery, status.bodies.scenery);
    drawWalls(this.obstacles.bodies, status.bodies.moving);
  }

  private begin(): void {
    if (!this.hasBegun) this.load();
    this.hasBegun = true;
  }

  private load(): void {
    const { air, entity, obstacles } = this;
    this.status = firstStatus(entity.air?.wind ?? ORIGIN);
    air.clear();
    fillWithWind(air, this.status.wind);
    loadAir(air, entity.air);
    this.cells.reset();
    obstacles.scenery.clear();
    obstacles.bodies.clear();
    this.survey();
    this.refit();
    for (const patch of entity.fill) paintAir(air, obstacles, patch);
    this.status.needsFit = true;
  }

  /** Draws the obstacles as they are now. Returns whether they have changed. */
  private survey(seconds?: number): boolean {
    const { status, obstacles, matters } = this;
    const haveCellsMoved = this.cells.read(this.grids, seconds);
    const bodies = this.finder.find(matters.rigid.solver, seconds ?? 0);
    const hasSceneryMoved = !areSame(status.bodies.scenery, bodies.scenery);
    const haveBodiesMoved = !areSame(status.bodies.moving, bodies.moving);
    if (hasSceneryMoved) drawWalls(obstacles.scenery, bodies.scenery);
    if (haveBodiesMoved) drawWalls(obstacles.bodies, bodies.moving);
    const hadDiscs = status.hasDiscs;
    status.bodies = bodies;
    status.hasDiscs = this.discs.draw(matters.vertices.solver);
    return haveCellsMoved || hasSceneryMoved || haveBodiesMoved || hadDiscs || status.hasDiscs;
  }

  private refit(): void {
    const { status } = this;
    status.fit = this.fitter.fit(status.unfitted, status.gives);
    status.unfitted = 0;
    status.needsFit = false;
    this.disturb();
  }

  private inject([x, y, amount, expanded, smoke]: Puff): void {
    if (!this.contains(x, y)) return;
    const { air, obstacles } = this;
    const { lattice } = air;
    const node = outletOf(air, obstacles, nodeNear(air, obstacles, lattice.across(x), lattice.up(y)));
    const area = lattice.spacing * lattice.spacing;
    addGas(air, node, amount / area, expanded / area, smoke / area);
    this.status.needsFit ||= isShutIn(air, node);
    this.disturb();
  }

  /** Each body keeps its speed through the step, and takes the mean of its pushes. Sleeping air has no `pace`. */
  private advanceAmongBodies(
    pace: Pace | undefined,
    fans: readonly RunningFan[],
    seconds: number,
    addedMasses: Map<Body, number>,
  ): Pushes {
    const { air, status } = this;
    const { moving } = status.bodies;
    const { rigid, sand } = this.matters;
    const clearance: Clearance = (from, to) =>
      nearestOf([rigid.castRay(from, to), sand.castRay(from, to)])?.distance;
    const area = air.lattice.spacing * air.lattice.spacing;
    const slices = pace?.slices ?? 1;
    const pushes = new Map<Body, Push>();
    const gives = new Map<number, number>();
    for (let slice = 0; slice < slices; slice++) {
      if (slice > 0) {
        status.bodies = {
          ...status.bodies,
          moving: moving.map((each) => carriedOn(each, (seconds * slice) / slices)),
        };
        drawWalls(this.obstacles.bodies, status.bodies.moving);
        status.fit = this.fitter.fit(0, status.gives);
      }
      if (pace) advance(air, pace, fans);
      const { volumes, hasCrushed } = status.fit;
      for (const placed of status.bodies.moving) {
        const { body, outline, placing } = placed;
        if (body.isStatic) continue;
        const pressing = this.faces.press(outline.faces, placing, ownerOf(body), volumes, hasCrushed);
        const { x = 0, y = 0, torque = 0 } = pushes.get(body) ?? {};
        pushes.set(body, {
          x: x + pressing.forceX / slices,
          y: y + pressing.forceY / slices,
          torque: torque + pressing.torque / slices,
        });
        if (slice === 0 && leakPast(air, placed, pressing, clearance, seconds)) this.disturb();
        const volumeOf = (region: number): number => area * (volumes.get(region) as number);
        const { massScale, give } = lightnessOf(pressing, body, volumeOf, seconds);
        gives.set(ownerOf(body), give);
        if (pace && massScale > 1)
          addedMasses.set(body, Math.max(addedMasses.get(body) ?? 0, (massScale - 1) * body.mass));
      }
    }
    air.planes.inflow.fill(0);
    status.gives = gives;
    return pushes;
  }

  private *dragSmallBodies(drag: Drag): Iterable<[Body, Push]> {
    for (const { body, placing } of this.status.bodies.small)
      if (
        drag.push(placing.x, placing.y, placing.velocityX, placing.velocityY, 2 * body.reach, 1 / body.mass)
      )
        yield [body, { x: drag.forceX, y: drag.forceY, torque: 0 }];
  }
}
