// Pulling a whole selection through the physics. It works by ordinary inputs, so history replays it.
import { add, length, ORIGIN, pointAt, scale, subtract, type Vector } from "../base/vector.ts";
import { findAll } from "../scene/change.ts";
import type { Entity } from "../scene/kinds/index.ts";
import { isShape } from "../scene/kinds/shapes.ts";
import { modelToWorld } from "../scene/kinds/spring-model.ts";
import { PARTICLE_MASS } from "../scene/kinds/water.ts";
import type { Selection } from "../scene/selection.ts";
import { partsIn } from "../scene/selection.ts";
import { gravityOf, stepSeconds } from "../scene/settings.ts";
import { massOf } from "../scene/shape-geometry.ts";
import type { World } from "../world/world.ts";
import { meanOver, velocityAt } from "./editing/parts.ts";
import type { WorldInput } from "./inputs.ts";

/** rad/s. A pulled thing closes on its target as a critically damped spring of this frequency would. */
const FREQUENCY = 20;
/** The most that the frequency times a step may be. A force that acts off centre overshoots beyond it. */
const LARGEST_TURN = 0.2;
/** m/s². It bounds what a pulled thing can do to an obstacle. */
const STRENGTH = 300;

interface Load {
  readonly mass: number;
  readonly position: Vector;
  readonly velocity: Vector;
}

const placesIn = (points: Float64Array): number[] => [...Array(points.length / 2).keys()];
const meanOf = (points: Float64Array): Vector =>
  points.length > 0 ? meanOver(placesIn(points), (place) => pointAt(points, place)) : ORIGIN;

/** The whole mass, with the place and the speed of the part that is held. */
function loadOf(entity: Entity, selection: Selection): Load | undefined {
  if (isShape(entity)) return { ...entity, mass: entity.static ? Infinity : massOf(entity) };
  if (entity.kind === "water") {
    const { particles, velocities } = entity;
    const mass = (PARTICLE_MASS * particles.length) / 2;
    return { mass, position: meanOf(particles), velocity: meanOf(velocities) };
  }
  if (entity.kind === "springModel") {
    const fixed = new Set(entity.fixed);
    const units = entity.masses.reduce((sum, mass, index) => sum + (fixed.has(index) ? 0 : mass), 0);
    return {
      mass: units * entity.kilogramsPerUnit,
      position: modelToWorld(entity, meanOf(entity.positions)),
      velocity: scale(meanOf(entity.velocities), entity.metresPerUnit / entity.secondsPerUnit),
    };
  }
  const [parts] = partsIn([entity], selection);
  if (!parts?.vertices.length) return undefined;
  const { object, vertices } = parts;
  return {
    mass: object.vertexMass * object.vertexIds.length,
    position: meanOver(vertices, (place) => pointAt(object.vertices, place)),
    velocity: meanOver(vertices, (place) => velocityAt(object, place)),
  };
}

export class SelectionMouseJoint {
  /** World seconds until it lets go. */
  secondsLeft = Infinity;
  private offset = ORIGIN;
  /** Where each thing was when it was taken hold of. */
  private readonly starts = new Map<number, Vector>();
  /** The solver's mouse joint takes single vertices of one object, and can bend it. Any other object is pulled as a whole. */
  private readonly hold: Extract<WorldInput, { type: "hold" }> | undefined;

  constructor(
    private readonly world: World,
    private readonly selection: Selection,
  ) {
    const entities = findAll(world, selection.ids);
    const [parts] = partsIn(selection.vertexIds?.length ? entities : [], selection)
      .filter(({ vertices }) => vertices.length > 0)
      .sort((a, b) => b.vertices.length - a.vertices.length);
    this.hold = parts && {
      type: "hold",
      id: parts.object.id,
      vertices: parts.vertices,
      point: pointAt(parts.object.vertices, parts.vertices[0]),
    };
    for (const entity of entities) {
      const load = entity.id === this.hold?.id ? undefined : loadOf(entity, selection);
      if (load && load.mass > 0 && load.mass < Infinity) this.starts.set(entity.id, load.position);
    }
  }

  holds({ ids, vertexIds = [] }: Selection): boolean {
    return `${ids} ${vertexIds}` === `${this.selection.ids} ${this.selection.vertexIds ?? []}`;
  }

  /** The inputs that take hold. */
  begin(): WorldInput[] {
    return this.hold ? [this.hold] : [];
  }

  /** The inputs that move every target on. */
  shift(offset: Vector): WorldInput[] {
    this.offset = add(this.offset, offset);
    return this.hold ? [{ type: "drag", point: add(this.hold.point, this.offset) }] : [];
  }

  /** The inputs for the next step.      F = m·(ω²·(target − x) − 2·ω·v − g) */
  pull(): WorldInput[] {
    const { world, selection } = this;
    const seconds = stepSeconds(world.settings);
    const frequency = Math.min(FREQUENCY, LARGEST_TURN / seconds);
    this.secondsLeft -= seconds;
    return [...this.starts].flatMap(([id, start]): WorldInput[] => {
      const entity = world.find(id);
      const load = entity && loadOf(entity, selection);
      if (!load || load.mass === Infinity) return [];
      const gap = subtract(add(start, this.offset), load.position);
      const wanted = subtract(scale(gap, frequency * frequency), scale(load.velocity, 2 * frequency));
      const allowed = scale(wanted, Math.min(1, STRENGTH / length(wanted)));
      const falls = isShape(entity)
        ? entity.usesGravity
        : !("gravity" in entity) || entity.gravity === "world";
      const force = scale(subtract(allowed, falls ? gravityOf(world.settings) : ORIGIN), load.mass);
      const point = selection.vertexIds?.length ? load.position : undefined;
      return [{ type: "force", id, force, torque: 0, point }];
    });
  }
}
