// Between the kernel's planes and the plain data of a scene.
import { clamp } from "../../base/math.ts";
import type { Vector } from "../../base/vector.ts";
import { AIR_PLANE_NAMES, AIR_PLANES, type AirPlane, type AirState } from "../../scene/air-state.ts";
import { type Air, FREE } from "./air.ts";

/** Air that differs from still air by less is saved as still, in each plane's own unit. */
const TRACE = 1e-5;

/** Still air, with no wind, is `null`. */
export function saveAir(air: Air, wind: Vector): AirState | null {
  const { lattice } = air;
  const { origin, spacing, columns, rows } = lattice;
  const { state, gas, volume, coolness, smoke, velocityX, velocityY } = air.planes;
  const isFree = (node: number): boolean => (state[node] & FREE) !== 0;
  const readers: Record<AirPlane, (node: number) => number | undefined> = {
    pressure: (node) => (isFree(node) ? gas[node] / volume[node] : undefined),
    trapped: (node) => (isFree(node) ? 0 : gas[node]),
    trappedVolume: (node) => (isFree(node) ? 0 : volume[node]),
    coolness: (node) => (gas[node] > 0 ? coolness[node] : 1),
    smoke: (node) => (gas[node] > 0 ? smoke[node] : 0),
    velocityX: (node) => (isFree(node) ? velocityX[node] : 0),
    velocityY: (node) => (isFree(node) ? velocityY[node] : 0),
  };
  const planes = AIR_PLANE_NAMES.flatMap((name) => {
    const [still, least, most] = AIR_PLANES[name];
    const read = readers[name];
    const plane = new Float32Array(columns * rows);
    let isStill = true;
    for (let index = 0; index < plane.length; index++) {
      const value = read(lattice.nodeAt(index % columns, Math.floor(index / columns)));
      plane[index] = clamp(value ?? least, least, most);
      isStill &&= Math.abs((value ?? still) - still) < TRACE;
    }
    return isStill ? [] : [[name, plane]];
  });
  if (planes.length === 0 && wind[0] === 0 && wind[1] === 0) return null;
  return { origin, spacing, columns, rows, wind, ...Object.fromEntries(planes) };
}

/** Fills cleared air from the nearest saved node of each. Where none was saved, the wind blows. It has yet to be fitted. */
export function loadAir(air: Air, saved: AirState | null): void {
  if (!saved) return;
  const { lattice } = air;
  const { state, volume, coolness, smoke, velocityX, velocityY } = air.planes;
  const placeOf = (index: number, axis: number): number =>
    Math.floor((lattice.origin[axis] + (index + 0.5) * lattice.spacing - saved.origin[axis]) / saved.spacing);
  for (let row = 0; row < lattice.rows; row++) {
    const savedRow = placeOf(row, 1);
    for (let column = 0; column < lattice.columns; column++) {
      const savedColumn = placeOf(column, 0);
      if (savedColumn < 0 || savedColumn >= saved.columns || savedRow < 0 || savedRow >= saved.rows) continue;
      const read = (name: AirPlane): number =>
        saved[name]?.[savedRow * saved.columns + savedColumn] ?? AIR_PLANES[name][0];
      const node = lattice.nodeAt(column, row);
      const isTrapped = read("pressure") < 0 || read("trapped") > 0;
      state[node] = isTrapped ? 0 : FREE;
      volume[node] = isTrapped ? read("trappedVolume") : 1;
      air.setGas(node, read(isTrapped ? "trapped" : "pressure"));
      coolness[node] = read("coolness");
      smoke[node] = read("smoke");
      velocityX[node] = read("velocityX");
      velocityY[node] = read("velocityY");
    }
  }
  resumeEdges(air);
}

/** Each edge lets through what flows beside it, so that a saved draught does not meet a wall. */
function resumeEdges(air: Air): void {
  const { lattice } = air;
  const { columns, rows, stride } = lattice;
  const { velocityX, velocityY, steadyFlow } = air.planes;
  for (let row = 0; row < rows; row++) {
    const west = lattice.nodeAt(0, row);
    steadyFlow[west - 1] = velocityX[west];
    velocityX[west - 1] = velocityX[west];
    steadyFlow[west + columns] = velocityX[west + columns - 1];
  }
  for (let column = 0; column < columns; column++) {
    const south = lattice.nodeAt(column, 0);
    steadyFlow[south - stride] = velocityY[south];
    velocityY[south - stride] = velocityY[south];
    steadyFlow[south + rows * stride] = velocityY[south + (rows - 1) * stride];
  }
}
