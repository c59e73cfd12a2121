// The kernel that couples sand to other matter. src/world/coupling calls it, on one thread.
export { beginSweep, endSweep, keepLaid } from "./cover";
export { findFacesOfDiscs, flagDiscsNearCells } from "./disc-contacts";
export { layDiscs } from "./disc-cover";
export { pressOnDiscs } from "./disc-forces";
export { useField } from "./field";
export { buoyCells } from "./flotsam";
export { noteThing } from "./moving-walls";
export { moveBody, placeBody } from "./outline";
export { findFacesOfOutline } from "./outline-contacts";
export { pressOnRing } from "./outline-forces";
export { carryOnStencil, drawCircle, drawPolygon, layStencil } from "./stencil";
export { sortsNear, survey } from "./survey";
