// Guards each reach past Box2D's public interface, by comparing it with that interface.
import { expect, test } from "vitest";
import { LENGTH, SPEED, SPIN } from "../../src/solvers/rigid/box2d/units.ts";
import { GRAVITY, runFor, worldOf } from "../support/measure.ts";

test("poses and velocities read from the heap are those of the getters", async () => {
  const world = await worldOf([{ id: 1, kind: "box", position: [1, 5], velocity: [2, 3], spin: 1.5 }]);
  world.step(20);
  const { box2d, structure } = world.subsystems.rigid.solver;
  const { api } = box2d.instance;
  const { handle } = structure.parts.get(1).body;
  const [position, velocity, rotation] = [
    api.b2Body_GetPosition(handle),
    api.b2Body_GetLinearVelocity(handle),
    api.b2Body_GetRotation(handle),
  ];
  expect(world.find(1)).toMatchObject({
    // The kernel keeps the digits that Box2D rounds off.
    position: [expect.closeTo(position.x / LENGTH, 6), expect.closeTo(position.y / LENGTH, 6)],
    velocity: [velocity.x / SPEED, velocity.y / SPEED],
    spin: api.b2Body_GetAngularVelocity(handle) / SPIN,
    angle: expect.closeTo(Math.atan2(rotation.s, rotation.c), 9),
  });
});

test("contacts read from the heap carry a resting box's weight at its corners", async () => {
  const world = await worldOf([{ id: 1, kind: "box", position: [3, 0.5], density: 5 }]);
  runFor(world, 0.3);
  const { solver } = world.subsystems.rigid;
  const contacts = solver.contactsOf(solver.structure.parts.get(1).body);
  expect(contacts.map(({ point }) => point[0]).sort()).toEqual([expect.closeTo(2.5), expect.closeTo(3.5)]);
  expect(Math.abs(contacts[0].normal[1])).toBeCloseTo(1, 5);
  expect(contacts[0].normalForce + contacts[1].normalForce).toBeCloseTo(5 * GRAVITY, 1);
});

test("a heap copy resumes exactly, also after the heap has grown", async () => {
  const world = await worldOf([{ kind: "circle", position: [0, 1], velocity: [1, -3] }]);
  const snapshot = world.snapshot();
  world.step(100);
  const hash = world.hash();
  world.edit({
    type: "add",
    entities: Array.from({ length: 4000 }, (_, x) => ({
      kind: "box",
      position: [x / 3, 9],
      size: [0.2, 0.2],
    })),
  });
  world.step();
  world.restore(snapshot);
  world.step(100);
  expect(world.hash()).toBe(hash);
});
