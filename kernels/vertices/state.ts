// The kernel has no static data and no heap: TypeScript lays the memory out and describes it in `State`.

/** Metres. */
export const DIAMETER: f32 = 0.1;
export const RADIUS: f32 = 0.05;

/** A loose vertex's group is its own number, and that of one with sticks alone is this much more. */
export const FIRST_STICK_GROUP: i32 = 1_048_576;
/** The group of a vertex with rods is this plus its component. */
export const FIRST_ROD_GROUP: i32 = 2_097_152;

/** Metres. Vertices this close in the middle of a pass become a pair. */
export const REACH: f32 = 0.14;

export const STATE_ADDRESS: i32 = 64;
/** See water-search.ts. */
export const BIT_TABLE_ADDRESS: i32 = 1024;
/** The motions are the first array, at a fixed place, so that a load from them needs no addition. */
export const MOTIONS_ADDRESS: i32 = 3072;

@unmanaged
export class State {
  /** The slot after the last vertex is a dummy, which fills the unused lanes of a block. */
  count: i32;
  /** Water particles are the vertices from this one on. */
  firstWater: i32;

  // Per vertex, kept from step to step.
  /** x, y in metres. */
  positions: usize;
  /** x, y: what the position is too coarse to hold. It is carried into the next step. */
  remainders: usize;
  velocities: usize;
  /** x, y: the force from shapes in the last step, from which their contacts start. */
  pushes: usize;
  inverseMasses: usize;
  /** Vertices of one group do not collide. */
  groups: usize;
  layers: usize;
  /** The first vertex of all that rods and sticks connect it to. */
  components: usize;
  /** Whether it is new, and may still overlap what it was made on. The dummy's tells whether any is. */
  newness: usize;
  /** Whether it was put in a shape or a mass, and has not been clear since. */
  embeddings: usize;
  /** Whether its rods are firm. */
  firmness: usize;
  /** The number of the island that it sleeps in, or 0 if it is awake. */
  islands: usize;
  /** A `Rest` for each. */
  rests: usize;
  /** A `Drop` for each water particle. */
  drops: usize;

  /** For each island, whether it is to wake. That of island 0 tells whether any is. */
  alarms: usize;
  /** For each island, whether any vertex sleeps in it. */
  islandUses: usize;
  /** The vertices that are awake, in order. Only these are solved. */
  awakeVertices: usize;
  awakeCount: i32;
  awakeWaterCount: i32;
  /** The same vertices, as a `Run` for each stretch of them. */
  runs: usize;
  runCount: i32;
  /** See waking.ts. There are no buckets until they are needed. */
  sleeperBuckets: usize;
  sleeperBucketCount: i32;
  nextSleepers: usize;
  sleeperLeft: f32;
  sleeperBottom: f32;
  sleeperRight: f32;
  sleeperTop: f32;
  /** x, y: a sum over what air and cells do to each vertex in this step. Read only if `hasSurroundings`. */
  surroundings: usize;
  hasSurroundings: i32;
  /** Per vertex: a `Tally`, as scratch space. */
  tallies: usize;

  /** x, y: what forces other than gravity do to each vertex throughout the step. Read only if `hasForces`. */
  accelerations: usize;
  hasForces: i32;

  /**
   * Per vertex: x, y moved since the step began, then the same as of one solver substep earlier. Working on these
   * small numbers, never on positions, keeps 32-bit floats exact enough far from the origin.
   */
  motions: usize;
  /** The motions as the pass began. */
  courses: usize;

  rodBlocks: usize;
  rodCreeps: usize;
  rodOffsets: usize;
  /** A stick's strength times the sum of its inverse masses. A rod has minus that sum. */
  rodStrengths: usize;
  rodBlockCount: i32;
  /** The vertex that fills the unused lanes of rods. It lies past the room for vertices, so that adding one changes no rod. */
  spareVertex: i32;
  /** The colour of each block. No two rods of a colour share a vertex. */
  blockColors: usize;
  colorCount: i32;
  /** The blocks that have rods to solve, by colour; and where each colour starts among them, and then the end. */
  listedBlocks: usize;
  colorStarts: usize;
  /** A `SharedBlock` for each of those that also has rods which sleep. */
  sharedBlocks: usize;
  sharedBlockCount: i32;
  /** A `RodMaterial` for each block, if any rod needs one. */
  rodMaterials: usize;
  /** The vertices of firm rods, and x, y of what each had moved a pair of sweeps earlier. */
  firmVertices: usize;
  firmMoves: usize;
  firmVertexCount: i32;
  triangles: usize;
  triangleCount: i32;
  /** A copy of those that are awake. */
  listedTriangles: usize;
  listedTriangleCount: i32;

  chambers: usize;
  chamberCount: i32;
  chamberEdges: usize;

  /** The length of a step, of a solver substep, and of a pass: the solver substeps that share one search for contacts. */
  stepSeconds: f32;
  substepSeconds: f32;
  passSeconds: f32;
  gravityX: f32;
  gravityY: f32;
  /** N/m, or 0 in a vacuum. */
  airPressure: f32;
  /** m²/s. */
  viscosity: f32;

  joints: usize;
  jointCount: i32;
  cables: usize;
  cableCount: i32;
  cableVertices: usize;
  /** What pins keep from colliding: sorted keys, as made in exemptions.ts. */
  exemptions: usize;
  exemptionCount: i32;

  /** Bounds on all positions and velocities, as found by `survey`. */
  left: f32;
  bottom: f32;
  right: f32;
  top: f32;
  leastVelocityX: f32;
  leastVelocityY: f32;
  mostVelocityX: f32;
  mostVelocityY: f32;
  /** m/s: the fastest that a vertex can near another, or water that is within its reach. */
  closingSpeed: f32;
  /** The result of `measureRun`. */
  extent: usize;
  /** See zones.ts. The width is 0 if there are none. */
  zones: usize;
  zoneAxis: i32;
  zoneStart: f32;
  zoneWidth: f32;
  /** Where the vertices that are not water will be in the middle of the pass, widened by `REACH`. */
  solidLeft: f32;
  solidBottom: f32;
  solidRight: f32;
  solidTop: f32;

  /** See culling.ts. */
  strips: usize;
  stripCount: i32;
  map: usize;
  exposedVertices: usize;
  /** Those, or all that are awake: the vertices that are sorted in this pass, each into a slot. */
  searchedVertices: usize;
  slotCount: i32;

  /** A cell is as wide as the longest reach between two vertices. */
  cellsPerMetre: f32;
  /** A power of two. */
  keyCount: i32;
  /** Metres: about how wide the crowd of vertices is. */
  crowdWidth: f32;
  /** Keys from one row of cells to the next. */
  rowKeys: i32;
  keys: usize;
  /** Where each key's vertices start in the sorted arrays. */
  keyStarts: usize;
  sortedX: usize;
  sortedY: usize;
  sortedGroups: usize;
  sortedLayers: usize;
  sortedVertices: usize;

  /** Whether there are two groups or more. If not, no vertices can collide. */
  hasRivals: i32;
  bands: usize;
  bandCount: i32;
  candidates: usize;
  pairBlocks: usize;

  // Water, in the order of the sorted arrays.
  /** The first slot that holds any, and the one after the last. */
  firstWaterSlot: i32;
  endWaterSlot: i32;
  /** A copy of `sortedX`, in which all that is not water is infinitely far away. */
  waterX: usize;
  /** Each vertex's place in that order. */
  slots: usize;
  /** Per slot: x, y and pressure, in four floats. */
  waterPoints: usize;
  /** Laid out likewise: x, y of the displacement in the last solver substep, and the two shears. */
  waterStrides: usize;
  /** Laid out likewise: the suction, the most that it may be, and the openness. */
  waterSeals: usize;
  /** Per slot: the address of its motion, or of a spare one if it is not water. */
  waterMotions: usize;
  /** Per slot: x, y of its place when the step began. */
  waterStarts: usize;
  /** Per slot: the walls' part of the sum S, and then all of it. */
  waterSums: usize;
  waterSuctions: usize;
  /** Per slot: the walls' part of the tensor in water-shear.ts. The first two then take the particle's new shears. */
  axialShears: usize;
  diagonalShears: usize;
  wallTraces: usize;
  /** Per slot: x, y of the weighted sum of the walls' normals. */
  wallNormals: usize;
  waterCreeps: usize;
  waterAllowances: usize;
  neighbours: usize;
  /** For each four slots, how many rows of neighbours they have. */
  neighbourCounts: usize;
  wedges: usize;
  wedgeCount: i32;

  proxies: usize;
  proxyCount: i32;
  pieces: usize;
  pieceCount: i32;
  copiedRows: usize;
  copiedRowCount: i32;
  rows: usize;
  rowCount: i32;
  contacts: usize;
  contactCount: i32;
  contactCapacity: i32;
  /** Per vertex: scratch space for going through its contacts. */
  lastContacts: usize;

  /** See tangles.ts. The table is in use only in a step that watches for them. */
  watchesForTangles: i32;
  tangles: usize;
  tangleBuckets: usize;
  tangleCount: i32;
  tangleCapacity: i32;
  tangledPairCount: i32;
  /** The results of `steer`. */
  steeredX: f64;
  steeredY: f64;
  nudgeForce: f64;
}

/** Vertices that are awake and follow each other, and that all can move or all cannot. A loop over it looks nothing up. */
@unmanaged
export class Run {
  first: i32;
  end: i32;
  isMovable: i32;
}

export function runAt(index: i32): Run {
  return changetype<Run>(state().runs + index * offsetof<Run>());
}

export function state(): State {
  return changetype<State>(STATE_ADDRESS);
}

/** Where one thread's share of `count` items starts. */
export function shareStart(count: i32, part: i32, parts: i32): i32 {
  return i32((i64(count) * part) / parts);
}

export function loadFloat(array: usize, index: i32): f32 {
  return load<f32>(array + (index << 2));
}

export function loadInteger(array: usize, index: i32): i32 {
  return load<i32>(array + (index << 2));
}

export function isAsleep(vertex: i32): bool {
  return loadInteger(state().islands, vertex) !== 0;
}

/** Whether it has a rod or a stick. */
export function isLinked(vertex: i32): bool {
  return loadInteger(state().groups, vertex) >= FIRST_STICK_GROUP;
}

/** Where a vertex is now, along one axis. */
export function placeOf(vertex: i32, axis: i32): f64 {
  return f64(loadFloat(state().positions, 2 * vertex + axis)) + loadFloat(state().motions, 4 * vertex + axis);
}

export function awakeVertex(place: i32): i32 {
  return loadInteger(state().awakeVertices, place);
}

export function searchedVertex(place: i32): i32 {
  return loadInteger(state().searchedVertices, place);
}

export function storeFloat(array: usize, index: i32, value: f32): void {
  store<f32>(array + (index << 2), value);
}

export function addFloat(array: usize, index: i32, value: f32): void {
  storeFloat(array, index, loadFloat(array, index) + value);
}

export function storeInteger(array: usize, index: i32, value: i32): void {
  store<i32>(array + (index << 2), value);
}
