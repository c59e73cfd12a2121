// The flow kernel. src/solvers/sand/flow.ts calls these in order, on one thread.
import { advanceMembers } from "./advance";
import { prepareFaces } from "./faces";
import { updateMembers } from "./momentum";
import { endNode, firstNode, gatherNodes, NODE_BYTES } from "./nodes";
import { solvePressure } from "./sound";
import { clearPlane, flow } from "./state";

export { findMembers } from "./members";
export { countNodes } from "./nodes";
export { isAnyStirred, stirAll, wakeBodies } from "./rest";
export { useFlow } from "./state";
export { findUnsupported, hasCoverChanged } from "./support";
export { listShore, loosenPowder, wakeBesideThings, wakeUnderAir } from "./surroundings";
export { survey, surveyBorder } from "./survey";

/** Enough for each of its four members to go at the greatest speed along both axes. */
const MOVES_PER_NODE: i32 = 96;

/** Moves the members that are awake by one step. `room` holds a node and an equation for each node, and two more. */
export function moveMembers(room: usize): void {
  clearPlane(flow.torn);
  gatherNodes(room);
  prepareFaces();
  solvePressure();
  updateMembers();
  advanceMembers(MOVES_PER_NODE * i32((endNode - firstNode) / NODE_BYTES));
}
