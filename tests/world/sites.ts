// One thing of each sort that a joint can hold, all of the same mass, so that one formula serves them all.

/** kg. */
export const MASS = 0.02;
const RADIUS = 0.05;

/** For each sort: the entity at a point, the values that put an end on it, and where that site is in a report. */
export const SORTS = {
  background: {
    entities: () => [],
    end: (end, _id, point) => ({ [end.toLowerCase()]: null, [`anchor${end}`]: point }),
  },
  shape: {
    entities: (id, position, velocity = [0, 0]) => [
      { id, kind: "circle", position, velocity, radius: RADIUS, density: MASS / (Math.PI * RADIUS ** 2) },
    ],
    end: (end, id) => ({ [end.toLowerCase()]: id, [`anchor${end}`]: [0, 0] }),
    positionIn: ({ position }) => position,
  },
  vertex: {
    entities: (id, position, velocity = [0, 0]) => [
      { id, kind: "vertexObject", vertices: [position], velocity },
    ],
    end: (end, id) => ({ [end.toLowerCase()]: id, [`vertex${end}`]: 0 }),
    positionIn: ({ position }) => position,
  },
  mass: {
    entities: (id, [x, y], [speedX, speedY] = [0, 0]) => [
      {
        id,
        kind: "springModel",
        positions: [[100 * x, 100 * y]],
        velocities: [[10 * speedX, 10 * speedY]],
        massIds: [7],
      },
    ],
    end: (end, id) => ({ [end.toLowerCase()]: id, [`mass${end}`]: 7 }),
    positionIn: ({ masses: [[, x, y]] }) => [x / 100, y / 100],
  },
};

export const MOVING_SORTS = ["shape", "vertex", "mass"];

export const positionOf = (world, sort, id) => SORTS[sort].positionIn(world.stateOf(id));
