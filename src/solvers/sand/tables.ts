// Compiles a physics into the kernel's tables. What is switched off is simply left out of them.
import { constants, layouts } from "#generated/sand-kernel";
import { kernelRecord } from "../../base/kernel-record.ts";
import {
  type Element,
  HOTTEST,
  type Physics,
  type Reaction,
  type Stamp,
  VACUUM,
} from "../../sand-rules/physics.ts";

const { ACTS_ALONE, ELEMENT_BYTES, FALLS, FEELS, MOVE_SCALE, PULL_SCALE, RATE_SCALE, RISES, SAMPLE_CELLS } =
  constants;

export interface Switches {
  readonly gravity: boolean;
  readonly heat: boolean;
  readonly reactions: boolean;
}

/** The chance of a drift toward the ambient heat, for each unit of conductivity. */
const DRIFT_CHANCE = 0.1;
const PAIR_ROW_BYTES = 256 * layouts.Pair.bytes;
const OUTCOME_BYTES = 2 * constants.OUTCOME_SLOTS;

const clamped = (chance: number): number => Math.max(0, Math.min(1, chance));
const moveChance = (chance: number): number => Math.round(MOVE_SCALE * clamped(chance));

/** Falling: g into the vacuum, and g·Δ into a lighter element. Rising: |g|, and only into the vacuum. */
function fallChance({ gravity, density }: Element, target: Element, isVacuum: boolean): number {
  if (isVacuum) return Math.abs(gravity);
  return gravity > 0 ? gravity * Math.max(0, density - target.density) : 0;
}

/** Slip into the vacuum; failing that, Δ into anything. */
function sideChance({ slip, density, reposes }: Element, target: Element, isVacuum: boolean): number {
  if (reposes) return 0;
  const slides = isVacuum ? clamped(slip) : 0;
  return slides + (1 - slides) * clamped(density - target.density);
}

function outcomesIn({ elements }: Physics): Set<Uint8Array> {
  const reactions = elements.flatMap(({ self, contacts }) => [
    self,
    ...contacts.map((each) => each?.reaction),
  ]);
  return new Set(reactions.flatMap((reaction) => (reaction ? [reaction.outcomes] : [])));
}

export function tableBytes(physics: Physics): number {
  return (
    physics.elements.length * (ELEMENT_BYTES + PAIR_ROW_BYTES) + outcomesIn(physics).size * OUTCOME_BYTES
  );
}

/** Fills `tableBytes` of zeroed memory. Returns the stamps that the kernel's marks count, from 1. */
export function writeTables(
  memory: WebAssembly.Memory,
  address: number,
  physics: Physics,
  switches: Switches,
): Stamp[] {
  const { elements } = physics;
  const [bytes, halves] = [new Uint8Array(memory.buffer), new Uint16Array(memory.buffer)];
  const pairsStart = address + elements.length * ELEMENT_BYTES;
  const outcomesAt = new Map<Uint8Array, number>();
  for (const outcomes of outcomesIn(physics)) {
    const place = pairsStart + elements.length * PAIR_ROW_BYTES + outcomesAt.size * OUTCOME_BYTES;
    bytes.set(outcomes, place);
    outcomesAt.set(outcomes, place);
  }
  const stamps: Stamp[] = [];
  const markOf = (stamp?: Stamp): number => (stamp && switches.reactions ? stamps.push(stamp) : 0);
  const rateOf = (reaction?: Reaction): number => (reaction && switches.reactions ? reaction.rate : 0);
  const placeOf = (reaction?: Reaction): number => (reaction && outcomesAt.get(reaction.outcomes)) ?? 0;
  const record = kernelRecord(layouts.Element, memory, address);
  const pair = kernelRecord(layouts.Pair, memory, address);

  for (const [index, element] of elements.entries()) {
    record.address = address + index * ELEMENT_BYTES;
    record.pairs = pairsStart + index * PAIR_ROW_BYTES;
    const conductivity = switches.heat && index !== VACUUM ? Math.max(0, element.conductivity) : 0;
    record.pull = conductivity > 0 ? Math.max(1, Math.floor(PULL_SCALE * clamped(conductivity))) : 0;
    record.driftChance = moveChance(DRIFT_CHANCE * conductivity);
    record.warming = Math.round(HOTTEST * clamped(conductivity - 1));
    const rate = rateOf(element.self);
    if (rate * SAMPLE_CELLS > 1) record.selfRate = Math.round(RATE_SCALE * rate);
    else record.sampledRate = Math.round(RATE_SCALE * rate * SAMPLE_CELLS);
    record.selfHeat = element.self?.heat ?? -1;
    record.selfOutcomes = placeOf(element.self);
    record.mark = markOf(element.stamp);

    let traits =
      (record.selfRate | record.mark | record.warming ? ACTS_ALONE : 0) | (record.pull ? FEELS : 0);
    if (switches.gravity && index !== VACUUM && element.gravity !== 0)
      traits |= element.gravity > 0 ? FALLS : RISES;
    for (const [other, target] of elements.entries()) {
      halves[(record.address + constants.FALL_TABLE) / 2 + other] = moveChance(
        fallChance(element, target, other === VACUUM),
      );
      halves[(record.address + constants.SIDE_TABLE) / 2 + other] = moveChance(
        sideChance(element, target, other === VACUUM),
      );
      const contact = element.contacts[other];
      if (!contact) continue;
      pair.address = record.pairs + other * layouts.Pair.bytes;
      pair.rate = Math.round(RATE_SCALE * rateOf(contact.reaction));
      pair.heat = contact.reaction?.heat ?? -1;
      pair.outcomes = placeOf(contact.reaction);
      [pair.speedX, pair.speedY] = contact.speeds ?? [0, 0];
      pair.mark = markOf(contact.stamp);
      if (pair.rate === 0 && pair.mark === 0) continue;
      bytes[record.address + constants.RULE_TABLE + other] = constants.HAS_RULE;
      traits |= FEELS;
    }
    record.traits = traits;
    record.interests = constants.HAS_RULE | (record.pull ? constants.IS_HOTTER : 0);
  }
  return stamps;
}
