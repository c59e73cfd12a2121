// The air kernel. src/solvers/air/dynamics.ts runs these tasks in order.
import { updateLinks, updateNodes } from "./acoustics";
import { measure } from "./measure";
import { Air } from "./state";
import { finishTransport, prepareTransport } from "./transport";

export const TASK_LINKS: i32 = 0;
export const TASK_NODES: i32 = 1;
export const TASK_PREPARE_TRANSPORT: i32 = 2;
export const TASK_FINISH_TRANSPORT: i32 = 3;
/** This one is for one thread. */
export const TASK_MEASURE: i32 = 4;

/** Does one thread's band of rows, for the air at `address`. No task reads what it writes in another row. */
export function work(task: i32, address: i32, part: i32, parts: i32): void {
  const air = changetype<Air>(address);
  const firstRow = (air.rows * part) / parts;
  const endRow = (air.rows * (part + 1)) / parts;
  if (firstRow === endRow) return;
  if (task === TASK_LINKS) updateLinks(air, firstRow, endRow);
  else if (task === TASK_NODES) updateNodes(air, firstRow, endRow);
  else if (task === TASK_PREPARE_TRANSPORT) prepareTransport(air, firstRow, endRow);
  else if (task === TASK_FINISH_TRANSPORT) finishTransport(air, firstRow, endRow);
  else measure(air);
}
