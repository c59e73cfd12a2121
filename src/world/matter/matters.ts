import type { MassMatter } from "./masses/mass-matter.ts";
import type { RigidMatter } from "./rigid/rigid-matter.ts";
import type { SandMatter } from "./sand/sand-matter.ts";
import type { VertexMatter } from "./vertices/vertex-matter.ts";

export interface Matters {
  readonly springModels: MassMatter;
  readonly vertices: VertexMatter;
  readonly rigid: RigidMatter;
  readonly sand: SandMatter;
}
