// The air's velocity at a point, and the drag between it and what is too small to be a wall. Points are in spacings.
import { AIR_PRESSURE } from "../../scene/air-state.ts";
import { AIR_DENSITY, type Air, FREE, isOpen, VENTED } from "./air.ts";
import { SIDES, signOf } from "./lattice.ts";

/** Of a disc, by its width. A long cylinder has about 1.2. */
const DRAG_COEFFICIENT = 1.2;

/** Linear between the links on a node's two sides along an axis, for a point `offset` spacings from the node. */
export function flowAt(air: Air, node: number, axis: number, offset: number): number {
  const velocities = axis === 0 ? air.planes.velocityX : air.planes.velocityY;
  const behind = velocities[node - air.lattice.steps[2 * axis]];
  return behind + (0.5 + Math.max(-0.5, Math.min(0.5, offset))) * (velocities[node] - behind);
}

/** Pushes small things, one after another, and the air back. */
export class Drag {
  /** Newtons on the last. */
  forceX = 0;
  forceY = 0;
  /** m/s: the most that any has changed the air's speed. */
  stirring = 0;

  constructor(
    private readonly air: Air,
    private readonly seconds: number,
  ) {}

  /**
   * With u the air's velocity past a disc of the width w, and k = ½·C·ρ·w·|u|, implicit in both their masses:
   *   F = k·u / (1 + k·Δt·(1/m + 1/m_air)) − ¼·π·w²·∇p
   * Returns false if the point is not in the air.
   */
  push(
    x: number,
    y: number,
    velocityX: number,
    velocityY: number,
    width: number,
    inverseMass: number,
  ): boolean {
    const { air, seconds } = this;
    const { lattice } = air;
    const { spacing, steps } = lattice;
    const planes = air.planes;
    const { state, pressure, meanGauge } = planes;
    const across = lattice.across(x);
    const up = lattice.up(y);
    if (!lattice.contains(across, up)) return false;
    const node = lattice.nodeAt(Math.round(across), Math.round(up));
    if ((state[node] & (FREE | VENTED)) !== FREE) return false;

    const flowX = flowAt(air, node, 0, across - Math.round(across)) - velocityX;
    const flowY = flowAt(air, node, 1, up - Math.round(up)) - velocityY;
    const density = AIR_DENSITY * pressure[node];
    const rate = 0.5 * DRAG_COEFFICIENT * density * width * Math.sqrt(flowX * flowX + flowY * flowY);
    // The air of two links along each axis takes the reaction.
    const airMass = 2 * density * spacing * spacing;
    const drag = rate === 0 ? 0 : rate / (1 + rate * seconds * (inverseMass + 1 / airMass));
    this.forceX = drag * flowX;
    this.forceY = drag * flowY;
    // What is lighter than the air that it displaces is thrown no faster than that air.
    const area = Math.min((Math.PI * width * width) / 4, 1 / (AIR_DENSITY * inverseMass));
    for (let side = 0; side < SIDES; side++) {
      if (!isOpen(state, steps, node, side)) continue;
      const change = drag === 0 ? 0 : (drag * (side >> 1 ? flowY : flowX) * seconds) / airMass;
      (side >> 1 ? planes.velocityY : planes.velocityX)[side & 1 ? node + steps[side] : node] -= change;
      this.stirring = Math.max(this.stirring, Math.abs(change));
      if (!lattice.contains(across + 1, up + 1) || !lattice.contains(across - 1, up - 1)) continue;
      const slope =
        (signOf(side) * AIR_PRESSURE * (meanGauge[node + steps[side]] - meanGauge[node])) / (2 * spacing);
      if (side >> 1) this.forceY -= area * slope;
      else this.forceX -= area * slope;
    }
    return true;
  }
}
