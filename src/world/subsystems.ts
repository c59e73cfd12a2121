import { CellKernel } from "./coupling/cell-kernel.ts";
import { CouplingMatter } from "./coupling/coupling.ts";
import { createSpringModelMatter, type SpringModelMatter } from "./matter/masses/mass-matter.ts";
import { createRigidMatter, type RigidMatter } from "./matter/rigid/rigid-matter.ts";
import { createSandMatter, type SandMatter } from "./matter/sand/sand-matter.ts";
import { createVertexMatter, type VertexMatter } from "./matter/vertices/vertex-matter.ts";
import { AnimationMatter } from "./systems/animation/animation-system.ts";
import { InstrumentMatter } from "./systems/instruments/instrument-system.ts";
import { ContactSensors } from "./systems/logic/contact-sensors.ts";
import { LogicMatter } from "./systems/logic/logic-system.ts";

/** Every sort of matter, in the order in which the pointer finds them. The keys are those of a `Frame`. */
export type Matters = {
  readonly instruments: InstrumentMatter;
  readonly logic: LogicMatter;
  readonly springModels: SpringModelMatter;
  readonly vertices: VertexMatter;
  readonly rigid: RigidMatter;
  readonly sand: SandMatter;
  readonly coupling: CouplingMatter;
  readonly animations: AnimationMatter;
};

export async function createMatters(threads: number): Promise<Matters> {
  const rigid = await createRigidMatter();
  const vertices = await createVertexMatter(threads);
  const matters = {
    instruments: new InstrumentMatter(rigid.solver),
    logic: new LogicMatter(new ContactSensors(rigid.solver, vertices)),
    springModels: await createSpringModelMatter(threads),
    vertices,
    rigid,
    sand: await createSandMatter(threads),
    animations: new AnimationMatter(rigid.solver),
  };
  return { ...matters, coupling: new CouplingMatter(matters, await CellKernel.load(matters.sand.kernel)) };
}
