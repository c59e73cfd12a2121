// A pressure wave strikes a brittle shape, whether or not that is fixed. A net force F that lasted as long as a jolt
// does would bring the energy  (F·t)² / (2·m).
import { massOf } from "../../../scene/shape-geometry.ts";
import type { Face, FaceReader } from "../../../solvers/air/faces.ts";
import type { Part } from "../../../solvers/rigid/body.ts";
import { JOLT_SECONDS } from "../../matter/rigid/jolts.ts";
import type { RigidMatter } from "../../matter/rigid/rigid-matter.ts";
import { type Bodies, facesOfPart, ownerOf } from "./bodies.ts";

const NO_VESSELS = new Map<number, number>();

export class Striker {
  private readonly faces = new WeakMap<Part, readonly Face[][]>();

  constructor(
    private readonly reader: FaceReader,
    private readonly spacing: number,
  ) {}

  strike(rigid: RigidMatter, { scenery, moving }: Bodies): void {
    if (rigid.brittle.length === 0) return;
    const placings = new Map([...scenery, ...moving].map(({ body, placing }) => [body, placing]));
    for (const shape of rigid.brittle) {
      const part = rigid.solver.structure.parts.get(shape.id) as Part;
      const placing = placings.get(part.body);
      if (!placing || shape.kind === "plane") continue;
      const faces = this.faces.get(part) ?? facesOfPart(part, shape, this.spacing);
      this.faces.set(part, faces);
      const { forceX, forceY, peak, peakX, peakY } = this.reader.press(
        faces,
        placing,
        ownerOf(part.body),
        NO_VESSELS,
        false,
      );
      const energy =
        ((forceX * forceX + forceY * forceY) * JOLT_SECONDS * JOLT_SECONDS) / (2 * massOf(shape));
      rigid.strike(
        shape.id,
        peak > 0 ? [peakX, peakY] : rigid.solver.states.toWorld(part.body, part.center),
        energy,
      );
    }
  }
}
