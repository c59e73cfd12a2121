// How the things that lie on a grid move its members. The coupling kernel calls these.
import { enlist } from "./members";
import { HEAVIEST_MOVING } from "./nodes";
import { stir } from "./rest";
import { flow, hasBit, motionAt, stressAt, wordOf } from "./state";

/** Notes that a moving thing covers a site. `mass` is in kg for each metre of its outline. */
export function noteMoving(site: i32, velocityX: f32, velocityY: f32, mass: f32): void {
  const motion = motionAt(site);
  motion.velocityX = velocityX;
  motion.velocityY = velocityY;
  stressAt(site).pressure = min(mass, HEAVIEST_MOVING);
}

/** What lay at those sites of a word is no longer a member. */
export function markMoving(word: i32, bits: i32): void {
  store<i32>(flow.moving + word, wordOf(flow.moving, word) | bits);
  store<i32>(flow.members + word, wordOf(flow.members, word) & ~bits);
  store<i32>(flow.awake + word, wordOf(flow.awake, word) & ~bits);
}

/** A loose cell that a thing has pushed from one site to a free one moves on with the thing's velocity. */
export function kick(from: i32, to: i32): void {
  if (!hasBit(flow.moving, from)) return;
  enlist(to);
  motionAt(to).velocityX = motionAt(from).velocityX;
  motionAt(to).velocityY = motionAt(from).velocityY;
  stir(to);
}
