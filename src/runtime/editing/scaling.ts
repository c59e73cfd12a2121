// Stretching and mirroring matter that is made of points or cells.
import { boundsOf } from "../../base/bounds.ts";
import { InputError } from "../../base/errors.ts";
import { checkLimit, limits } from "../../base/limits.ts";
import type { Vector } from "../../base/vector.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { boundsOfSand, type Sand } from "../../scene/kinds/sand.ts";
import { modelToWorld, type SpringModel, worldToModel } from "../../scene/kinds/spring-model.ts";
import { movePoints, spans, type VertexObject } from "../../scene/kinds/vertex-object.ts";
import { WATER_SPACING, type Water } from "../../scene/kinds/water.ts";
import { pointAt } from "./vertices.ts";

/** Along the world's axes. A negative scale mirrors. */
interface Stretch {
  readonly scale: Vector;
  carry(point: Vector): Vector;
}

const mirrored = (velocities: Float64Array, scale: Vector): Float64Array =>
  velocities.map((speed, index) => speed * Math.sign(scale[index % 2]));

/** Links keep their strain, so that a reshaped thing stays as it is put. */
function stretched(lengths: Float64Array, ends: Uint32Array, from: Float64Array, to: Float64Array) {
  const [before, after] = [spans(from, ends), spans(to, ends)];
  return lengths.map((length, link) =>
    before[link] > 0 ? (length * after[link]) / before[link] : after[link],
  );
}

export function reshaped(object: VertexObject, carry: (point: Vector, place: number) => Vector): object {
  const vertices = new Float64Array(object.vertices.length);
  for (let place = 0; place < vertices.length / 2; place++)
    vertices.set(carry(pointAt(object.vertices, place), place), 2 * place);
  return {
    vertices,
    rodLengths: stretched(object.rodLengths, object.rods, object.vertices, vertices),
    stickLengths: stretched(object.stickLengths, object.sticks, object.vertices, vertices),
  };
}

function scaledObject(object: VertexObject, { scale, carry }: Stretch): object {
  return {
    ...reshaped(object, carry),
    velocity: object.velocity.map((speed, axis) => speed * Math.sign(scale[axis])),
    velocities: mirrored(object.velocities, scale),
  };
}

/** Water cannot be squeezed, so the patch that each particle stands for is filled afresh at the spacing of rest. */
function scaledWater({ particles, velocities }: Water, { scale, carry }: Stretch): object {
  const moved = movePoints(particles, { angle: 0, carry });
  const turned = mirrored(velocities, scale);
  if (scale.every((factor) => Math.abs(factor) === 1)) return { particles: moved, velocities: turned };
  const [width, height] = scale.map(Math.abs);
  checkLimit((particles.length / 2) * Math.ceil(width) * Math.ceil(height), limits.vertices, "particles");
  const points = Array.from({ length: moved.length / 2 }, (_, particle) => pointAt(moved, particle));
  const [left, bottom] = boundsOf(points);
  const spots = new Map<string, readonly [point: Vector, source: number]>();
  // In spacings from the corner of the first patch, a spot's middle is at a whole number and a half.
  const spotsFrom = (offset: number, span: number): number[] => {
    const [first, end] = [0, span].map((more) => Math.round(offset / WATER_SPACING + more + 1e-3));
    return Array.from({ length: end - first }, (_, index) => first + index);
  };
  for (const [source, [x, y]] of points.entries())
    for (const row of spotsFrom(y - bottom, height))
      for (const column of spotsFrom(x - left, width)) {
        const [across, up] = [column + (1 - width) / 2, row + (1 - height) / 2];
        spots.set(`${column} ${row}`, [[left + across * WATER_SPACING, bottom + up * WATER_SPACING], source]);
      }
  const filled = [...spots.values()];
  if (filled.length === 0) throw new InputError("no water would be left");
  return {
    particles: Float64Array.from(filled.flatMap(([point]) => point)),
    velocities: Float64Array.from(
      turned.length > 0 ? filled.flatMap(([, from]) => pointAt(turned, from)) : [],
    ),
  };
}

/** The box goes with the masses, and its walls and its own gravity are mirrored with it. */
function scaledModel(model: SpringModel, { scale, carry }: Stretch): object {
  const [left, bottom] = boundsOf([model.origin, modelToWorld(model, model.boxSize)].map(carry));
  const placed = { ...model, origin: [left, bottom] as const };
  const positions = movePoints(model.positions, {
    angle: 0,
    carry: (point) => worldToModel(placed, carry(modelToWorld(model, point))),
  });
  const across = scale[0] < 0 ? 0 - model.gravityDirection : model.gravityDirection;
  return {
    origin: placed.origin,
    boxSize: model.boxSize.map((side, axis) => side * Math.abs(scale[axis])),
    positions,
    velocities: mirrored(model.velocities, scale),
    restLengths: stretched(model.restLengths, model.springs, model.positions, positions),
    gravityDirection: scale[1] < 0 ? 180 - across : across,
    ...(scale[0] < 0 && { wallLeft: model.wallRight, wallRight: model.wallLeft }),
    ...(scale[1] < 0 && { wallTop: model.wallBottom, wallBottom: model.wallTop }),
  };
}

/** Cells keep their size, so the grid gains or loses some. Each takes after the old cell that its middle came from. */
function scaledGrid(grid: Sand, { scale, carry }: Stretch): object {
  const bounds = boundsOfSand(grid);
  const [left, bottom] = boundsOf([carry([bounds[0], bounds[1]]), carry([bounds[2], bounds[3]])]);
  const size = grid.size.map((count, axis) => Math.max(1, Math.round(count * Math.abs(scale[axis]))));
  checkLimit(Math.max(...size), limits.sandSide, "cells along a side");
  if (!grid.cells) return { origin: [left, bottom], size };
  const [columns, rows] = [0, 1].map((axis) =>
    Array.from({ length: size[axis] }, (_, cell) => {
      const share = (cell + 0.5) / size[axis];
      return Math.floor((scale[axis] < 0 ? 1 - share : share) * grid.size[axis]);
    }),
  );
  const words = new Int32Array(size[0] * size[1]);
  for (const [y, row] of rows.entries())
    for (let x = 0; x < columns.length; x++)
      words[y * size[0] + x] = grid.cells.words[row * grid.size[0] + columns[x]];
  // The two high bytes of a cell are its signed speeds along the axes.
  const bytes = new Int8Array(words.buffer);
  for (const axis of [0, 1].filter((each) => scale[each] < 0))
    for (let at = 2 + axis; at < bytes.length; at += 4) bytes[at] = -bytes[at];
  return { origin: [left, bottom], size, cells: { ...grid.cells, size, words } };
}

/** The values that change, or `undefined` for any other kind of entity. */
export function scaledMatter(entity: Entity, stretch: Stretch): object | undefined {
  if (entity.kind === "vertexObject") return scaledObject(entity, stretch);
  if (entity.kind === "water") return scaledWater(entity, stretch);
  if (entity.kind === "springModel") return scaledModel(entity, stretch);
  return entity.kind === "sand" ? scaledGrid(entity, stretch) : undefined;
}
