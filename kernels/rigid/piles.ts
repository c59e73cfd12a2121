// Within a pile, the load and the friction of all round would soon take any bounce, so Box2D is left to stop an impact.
import { Contact, NONE } from "./box2d";
import { contactOf, hardestApproachOf, isTouching, LEAST_LOAD, loadOf } from "./contacts";
import { Mover, moverAt, state, Word } from "./state";

/** Two bodies with no more contacts than this between them are in no pile. */
const FEW_TOUCHES = 6;
/** Fewer bodies that bear loads together, such as a cart and its cargo, are no pile either. */
const SMALLEST_PILE = 12;

function gather(mover: Mover): void {
  mover.pileSize = 1;
  state.pile.append<Word>().value = changetype<usize>(mover);
}

function gathered(index: i32): Mover {
  return changetype<Mover>(state.pile.at<Word>(index).value);
}

function pileSizeOf(seed: Mover): i32 {
  if (seed.pileSize > 0) return seed.pileSize;
  const world = state.world;
  let size = 1;
  state.pile.count = 0;
  gather(seed);
  for (let index = 0; index < state.pile.count && size < SMALLEST_PILE; index++) {
    const body = gathered(index).body;
    for (let key = body.firstContactKey; key !== NONE; key = world.contactEntry(key).nextKey(key)) {
      if (!isTouching(world.contactEntry(key))) continue;
      const contact = contactOf(world.contactEntry(key));
      const other = moverAt(key & 1 ? contact.indexA : contact.indexB);
      if (other.inverseMass === 0 || loadOf(contact) <= LEAST_LOAD) continue;
      if (other.pileSize === 0) gather(other);
      size = max(max(size, state.pile.count), other.pileSize);
    }
  }
  for (let index = 0; index < state.pile.count; index++) gathered(index).pileSize = size;
  return size;
}

/** Below `leastSpeed` of approach, it is not worth asking how large the piles are. */
export function isInPile(contact: Contact, a: Mover, b: Mover, leastSpeed: f64): bool {
  if (!a.isPiled || !b.isPiled || a.touches + b.touches <= FEW_TOUCHES) return false;
  if (hardestApproachOf(contact) < leastSpeed) return true;
  return pileSizeOf(a) >= SMALLEST_PILE && pileSizeOf(b) >= SMALLEST_PILE;
}
