// A contact is only as stiff as its lighter body allows, so a heavy blow can press a light body through the scenery that
// it lies on. Whatever presses it, it is stopped while its middle is still outside, and so it leaves on its own side.
import { greater, lesser } from "../extremes";
import { Contact, NONE } from "./box2d";
import { AT_SEAM } from "./contacts";
import { moverAt, state, Word } from "./state";
import { METRE } from "./units";

/** A body sinks by no more than this share of its thickness. */
const DEEPEST_SHARE: f64 = 0.4;
/** Ordinary loads press this deep, however thin the body is. */
const USUAL_DEPTH: f64 = 0.005 * METRE;

/** Call it after Box2D's solve, and before overlaps are parted, which may lead a body out by the far side. */
export function applyBackstops(): void {
  for (let index = 0; index < state.grounded.count; index++) {
    const contact = changetype<Contact>(state.grounded.at<Word>(index).value);
    if ((contact.flags & AT_SEAM) === 0) applyBackstop(contact);
  }
}

/** With r the anchor, R the turn and Δx the move, a point's separation ends as  s + n·(Δx + R·r − r). */
function applyBackstop(contact: Contact): void {
  const isSecond = contact.indexA === NONE;
  const mover = moverAt(isSecond ? contact.indexB : contact.indexA);
  if (mover.inverseMass === 0 || mover.record.thickness === 0) return;
  const own = mover.state;
  const manifold = contact.manifold;
  const outX: f64 = isSecond ? manifold.normalX : -manifold.normalX;
  const outY: f64 = isSecond ? manifold.normalY : -manifold.normalY;
  const deepest = greater(DEEPEST_SHARE * mover.record.thickness, USUAL_DEPTH);
  for (let index = 0; index < manifold.count; index++) {
    const point = manifold.point(index);
    const armX: f64 = isSecond ? point.anchorBX : point.anchorAX;
    const armY: f64 = isSecond ? point.anchorBY : point.anchorAY;
    const movedX = own.movedX + (own.turnedCosine - 1) * armX - own.turnedSine * armY;
    const movedY = own.movedY + (own.turnedCosine - 1) * armY + own.turnedSine * armX;
    const excess = lesser(point.separation, -deepest) - (point.separation + outX * movedX + outY * movedY);
    if (!(excess > 0)) continue;
    own.movedX += f32(excess * outX);
    own.movedY += f32(excess * outY);
  }
}
