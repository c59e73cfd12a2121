import { RigidSolver } from "../solvers/rigid/solver.ts";
import { VertexSolver } from "../solvers/vertices/solver.ts";
import { RigidMatter } from "./rigid-matter.ts";
import { VertexMatter } from "./vertex-matter.ts";

/** Every sort of matter, in the order in which the pointer finds them. The keys are those of a `Frame`. */
export type Matters = {
  readonly vertices: VertexMatter;
  readonly rigid: RigidMatter;
};

export async function createMatters(threads: number): Promise<Matters> {
  return {
    vertices: new VertexMatter(await VertexSolver.create(threads)),
    rigid: new RigidMatter(await RigidSolver.create()),
  };
}
