// A spring model has units of its own, so that a file's numbers are never scaled or rounded: some models
// balance on the last digit. `origin` and three scales place it in the world.
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import { hypot } from "../../base/math.ts";
import { add, ORIGIN, scale, type Vector } from "../../base/vector.ts";
import { defineKind, type EntityOfKind } from "../kind.ts";
import { indexPairs, indices, numbers, points } from "../packed-property.ts";
import { boolean, choice, color, integer, number, optional, vector } from "../property.ts";
import { inSection } from "../sections.ts";
import { layers } from "./shapes.ts";
import { transformModel } from "./spring-model-transform.ts";
import { checkLength } from "./vertex-object.ts";

const ANY_NUMBER = [-Number.MAX_VALUE, Number.MAX_VALUE] as const;
const MASS_RANGE = [1e-12, 1e15] as const;
const SCALE_RANGE = [1e-9, 1e6] as const;

const parts = {
  positions: points({ range: ANY_NUMBER, isState: true, help: "Where each mass is, in the model's units." }),
  velocities: points({ range: ANY_NUMBER, isState: true, help: "How fast each mass moves." }),
  masses: numbers({ range: MASS_RANGE, isState: true, help: "The size of each mass; by default, `mass`." }),
  elasticities: numbers({ isState: true, help: "One for each mass; by default, `elasticity`." }),
  massIds: numbers({
    isState: true,
    help: "A number for each mass, unique in the model; by default, from 1.",
  }),
  fixed: indices({ isState: true, help: "The masses that never move, counted from 0." }),
  centerMass: optional(
    integer(0, {
      range: [0, limits.vertices],
      isState: true,
      isHidden: true,
      help: "The mass that the forces take as the centre, counted from 0. By default it is the middle of the box.",
    }),
  ),
  springs: indexPairs({ isState: true, help: "The two masses of each spring, counted from 0." }),
  stiffnesses: numbers({ isState: true, help: "One for each spring; by default, `stiffness`." }),
  dampings: numbers({ isState: true, help: "One for each spring; by default, `damping`." }),
  restLengths: numbers({ isState: true, help: "One for each spring; by default, its present length." }),
};

export const newPartProperties = inSection("New parts", {
  mass: number(1, { range: MASS_RANGE, help: "The size of a new mass." }),
  elasticity: number(1, { help: "The share of its speed that a new mass keeps in a bounce." }),
  stiffness: number(1, { help: "A new spring's force for each unit of stretch." }),
  damping: number(1, { help: "A new spring's force for each unit of stretching speed." }),
});

const forces = inSection("Forces", {
  gravity: choice(["world", "own", "off"], "world", { help: "Which gravity the masses feel." }),
  gravityStrength: number(10, { help: "The acceleration of the model's own gravity." }),
  gravityDirection: number(0, { unit: "°", help: "Of its own gravity: 0 is down, and 90 is right." }),
  centering: boolean(false, { help: "Whether the centre of mass is pulled to the centre." }),
  centeringStiffness: number(5, { help: "That pull's force for each unit of distance." }),
  centeringDamping: number(2, { help: "That pull's force for each unit of speed." }),
  attraction: boolean(false, { help: "Whether each mass is drawn to the centre." }),
  attractionStrength: number(10, { help: "The acceleration at a distance of 1." }),
  attractionExponent: number(0, { help: "It falls with this power of the distance; 2 gives orbits." }),
  viscosity: number(0, { help: "Deceleration for each unit of speed." }),
  collisions: boolean(false, { help: "Whether the masses bounce off each other." }),
});

const walls = inSection("Walls", {
  wallTop: boolean(false, { help: "Whether the box has a ceiling." }),
  wallLeft: boolean(false, { help: "Whether the box has a left wall." }),
  wallRight: boolean(false, { help: "Whether the box has a right wall." }),
  wallBottom: boolean(false, { help: "Whether the box has a floor." }),
  boxSize: vector([642, 550], { range: [1, 1e9], help: "The box's width and height, in the model's units." }),
  stickiness: number(0, { help: "The momentum that a wall takes from each bounce." }),
  repulsion: boolean(false, { help: "Whether the walls push masses away." }),
  repulsionStrength: number(10_000, { help: "The acceleration at a gap of 1." }),
  repulsionExponent: number(1, { help: "It falls with this power of the gap." }),
});

const solver = inSection("Solver", {
  timeStep: number(0.025, { range: [1e-9, 1e6], help: "The length of a step, in the model's unit of time." }),
  adaptive: boolean(false, { help: "Whether the length of a step follows the error." }),
  precision: number(1, { range: [1e-12, 1e12], help: "The error that an adaptive step may make." }),
  coefficients: choice(["textbook", "xspringies"], "textbook", {
    help: "Files from XSpringies need its solver to move as they did: one coefficient is mistyped, and steps are never divided to stay stable.",
  }),
  adaptedStep: optional(
    number(0.025, {
      range: [0, Infinity],
      isState: true,
      isHidden: true,
      help: "The length that the adaptive solver will try next.",
    }),
  ),
  stepRate: optional(
    number(400, {
      unit: "1/s",
      range: [1, 1e6],
      help: "If given, this many steps are taken in a second of world time, whatever their length.",
    }),
  ),
});

const placement = inSection("In the world", {
  origin: vector(ORIGIN, { unit: "m", help: "Where the box's lower left corner is." }),
  metresPerUnit: number(0.01, { unit: "m", range: SCALE_RANGE, help: "The model's unit of length." }),
  kilogramsPerUnit: number(0.02, { unit: "kg", range: SCALE_RANGE, help: "The model's unit of mass." }),
  secondsPerUnit: number(0.1, { unit: "s", range: SCALE_RANGE, help: "The model's unit of time." }),
  layers,
  collideWater: boolean(true, { help: "Whether water is stopped by the masses." }),
});

const appearance = inSection("Appearance", {
  color: color([0.16, 0.45, 0.85, 1], { help: "The colour of the free masses." }),
  showSprings: boolean(true, { help: "Whether the springs are drawn." }),
});

interface Placed {
  readonly origin: Vector;
  readonly metresPerUnit: number;
}

export const modelToWorld = (model: Placed, point: Vector): Vector =>
  add(model.origin, scale(point, model.metresPerUnit));

export function worldToModel({ origin, metresPerUnit }: Placed, point: Vector): Vector {
  return [(point[0] - origin[0]) / metresPerUnit, (point[1] - origin[1]) / metresPerUnit];
}

/** The present distance between a spring's two masses. */
export function springLength(positions: Float64Array, springs: Uint32Array, spring: number): number {
  const [a, b] = [2 * springs[2 * spring], 2 * springs[2 * spring + 1]];
  return hypot(positions[a] - positions[b], positions[a + 1] - positions[b + 1]);
}

function checkMasses(what: string, list: Iterable<number>, count: number): void {
  for (const mass of list) {
    if (mass >= count) throw new InputError(`${what} needs mass ${mass}, and there are only ${count}`);
  }
}

function filled(
  name: string,
  given: Float64Array,
  count: number,
  each: (index: number) => number,
): Float64Array {
  checkLength(name, given.length, count);
  return given.length === count ? given : new Float64Array(count).map((_, index) => each(index));
}

export const springModel = defineKind(
  "springModel",
  "Point masses on damped springs, in a box with forces of its own.",
  { ...parts, ...forces, ...walls, ...solver, ...newPartProperties, ...placement, ...appearance },
  {
    countParts: ({ positions, springs }) => ({ mass: positions.length / 2, modelSpring: springs.length / 2 }),
    sites: [],
    structure: [
      "masses",
      "elasticities",
      "fixed",
      "centerMass",
      "springs",
      "stiffnesses",
      "dampings",
      "restLengths",
    ],
    transform: transformModel,
    complete(model) {
      const { positions, springs } = model;
      const [massCount, springCount] = [positions.length / 2, springs.length / 2];
      checkLimit(massCount, limits.vertices, "masses");
      checkLimit(springCount, limits.constraints, "springs");
      checkMasses("springs", springs, massCount);
      checkMasses("fixed", model.fixed, massCount);
      checkMasses("centerMass", model.centerMass === null ? [] : [model.centerMass], massCount);
      checkLength("velocities", model.velocities.length / 2, massCount);
      const massIds = filled("massIds", model.massIds, massCount, (mass) => mass + 1);
      if (new Set(massIds).size < massCount || !massIds.every(Number.isSafeInteger))
        throw new InputError("massIds must be whole numbers that all differ");
      return {
        ...model,
        massIds,
        velocities: filled("velocities", model.velocities, 2 * massCount, () => 0),
        masses: filled("masses", model.masses, massCount, () => model.mass),
        elasticities: filled("elasticities", model.elasticities, massCount, () => model.elasticity),
        stiffnesses: filled("stiffnesses", model.stiffnesses, springCount, () => model.stiffness),
        dampings: filled("dampings", model.dampings, springCount, () => model.damping),
        restLengths: filled("restLengths", model.restLengths, springCount, (spring) =>
          springLength(positions, springs, spring),
        ),
      };
    },
  },
);

export type SpringModel = EntityOfKind<typeof springModel>;

export const isSpringModel = (entity: { readonly kind: string }): entity is SpringModel =>
  entity.kind === springModel.name;

export const springModelKinds = [springModel] as const;
