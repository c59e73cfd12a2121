// The rules of sand as plainly as they can be written: every cell, in every tick, straight from the physics.
// It takes its chances from the same hashed bits as the kernel, so the two must agree cell for cell.
import { constants } from "#generated/sand-kernel";
import { scramble } from "../../src/base/random.ts";
import { COVERED, elementIn, heatIn, makeCell } from "../../src/sand-rules/cell.ts";
import {
  type Element,
  HOTTEST,
  type Physics,
  type Reaction,
  type Stamp,
  UNCHANGED,
  VACUUM,
} from "../../src/sand-rules/physics.ts";
import { type GridOptions, strideFor } from "../../src/solvers/sand/grid.ts";
import { applyStamp, type FillRow, pourSources } from "../../src/solvers/sand/stamps.ts";

const { MOVE_SCALE, PULL_SCALE, RATE_SCALE, SAMPLE_CELLS, STRIP_CELLS } = constants;

const clamped = (chance: number): number => Math.max(0, Math.min(1, chance));

export class PlainSand {
  private readonly width: number;
  private readonly height: number;
  private readonly up: number;
  private readonly element: Uint8Array;
  private readonly heat: Uint8Array;
  private readonly speedX: Int8Array;
  private readonly speedY: Int8Array;
  private readonly done: Uint8Array;
  private readonly stamps = new Map<number, Stamp>();
  /** The chance of the cell whose turn it is. */
  private bits = 0;

  constructor(
    private readonly physics: Physics,
    private readonly options: GridOptions,
    words: Int32Array,
  ) {
    [this.width, this.height] = options.size;
    this.up = strideFor(this.width);
    const count = this.up * (this.height + 2);
    [this.element, this.heat, this.done] = [0, 0, 0].map(() => new Uint8Array(count));
    [this.speedX, this.speedY] = [0, 0].map(() => new Int8Array(count));
    for (const [index, word] of words.entries()) {
      const at = this.placeOf(index);
      this.element[at] = elementIn(word);
      this.heat[at] = heatIn(word);
      this.speedX[at] = word >> 16;
      this.speedY[at] = word >> 24;
    }
    this.resetBorder();
  }

  words(): Int32Array {
    return new Int32Array(this.width * this.height).map((_, index) => {
      const at = this.placeOf(index);
      return (
        makeCell(this.element[at], this.heat[at]) | ((this.speedX[at] & 255) << 16) | (this.speedY[at] << 24)
      );
    });
  }

  tick(key: number): void {
    const { width, height, up } = this;
    const rowBits = (y: number): number => scramble(key - 1 - y);
    if (this.options.sources) pourSources(this.physics.sources, width, height, key, this.fillRow);
    for (let y = 1; y <= height; y++) {
      for (let x = 1 + ((rowBits(y) >>> 8) % SAMPLE_CELLS); x <= width; x += SAMPLE_CELLS) {
        this.bits = scramble(key + y * up + x);
        if (this.hasElement(y * up + x)) this.trySelf(y * up + x, true);
      }
    }
    for (const parity of [0, 1]) {
      const shift = (rowBits(0) + parity * STRIP_CELLS) % (2 * STRIP_CELLS);
      for (let y = 1; y <= height; y++) {
        const isRightward = (rowBits(y) & 1) === 1;
        for (let edge = 1 + shift - 2 * STRIP_CELLS; edge <= width; edge += 2 * STRIP_CELLS) {
          const [first, last] = [Math.max(1, edge), Math.min(width, edge + STRIP_CELLS - 1)];
          for (let step = 0; step <= last - first; step++) {
            const at = y * up + (isRightward ? first + step : last - step);
            if (!this.hasElement(at) || this.done[at]) continue;
            this.bits = scramble(key + at);
            this.takeTurn(at);
          }
        }
      }
    }
    this.resetBorder();
    for (const at of [...this.stamps.keys()].sort((a, b) => a - b)) {
      const stamp = this.stamps.get(at);
      this.stamps.delete(at);
      if (stamp) applyStamp(stamp, (at % up) - 1, Math.floor(at / up) - 1, height, this.fillRow);
    }
    this.done.fill(0);
  }

  private takeTurn(at: number): void {
    const { stamp } = this.kindAt(at);
    if (stamp && this.options.reactions) {
      this.stamps.set(at, stamp);
      return;
    }
    if (this.trySelf(at, false)) return;
    if (this.coast(at, this.speedX, 1, constants.MOMENTUM_X_DRAW)) return;
    if (this.coast(at, this.speedY, -this.up, constants.MOMENTUM_Y_DRAW)) return;
    if (this.options.heat) this.ownHeat(at);
    this.meetNeighbors(at);
    if (this.options.gravity && this.hasElement(at) && this.speedY[at] >= 0) this.move(at);
  }

  private trySelf(at: number, isSample: boolean): boolean {
    const { self } = this.kindAt(at);
    if (!self || !this.options.reactions || isSample !== self.rate * SAMPLE_CELLS <= 1) return false;
    if (
      this.heat[at] <= self.heat ||
      !this.happens(constants.SELF_DRAW, self.rate * (isSample ? SAMPLE_CELLS : 1))
    )
      return false;
    this.become(at, self, this.slot(constants.SELF_OUTCOME_DRAW));
    return true;
  }

  private coast(at: number, speeds: Int8Array, step: number, draw: number): boolean {
    if (speeds[at] === 0) return false;
    speeds[at] -= Math.sign(speeds[at]);
    if (Math.floor(this.draw(draw) / Math.ceil(RATE_SCALE / 100)) >= Math.abs(speeds[at])) return false;
    const target = at + step * Math.sign(speeds[at]);
    const [x, y] = [target % this.up, Math.floor(target / this.up)];
    const leavesTop = y > this.height && -speeds[at] >= constants.FLOATING_SPEED;
    if (this.element[target] !== COVERED) this.swap(at, target);
    else if (x === 0 || x > this.width || y === 0 || leavesTop) this.clear(at, VACUUM);
    else return false;
    return true;
  }

  private ownHeat(at: number): void {
    const { conductivity } = this.kindAt(at);
    if (conductivity > 1)
      this.heat[at] = Math.min(HOTTEST, this.heat[at] + Math.round(HOTTEST * (conductivity - 1)));
    if (!this.rolls(constants.DRIFT_ROLL, 0.1 * conductivity)) return;
    let isExposed = false;
    for (let y = -1; y <= 1; y++)
      for (let x = -1; x <= 1; x++) isExposed ||= !this.hasElement(at + y * this.up + x);
    if (isExposed) this.heat[at] += Math.sign(this.options.ambientHeat - this.heat[at]);
  }

  private meetNeighbors(at: number): void {
    const { up } = this;
    const offsets =
      this.bits & constants.DIAGONAL_CONTACTS_COIN ? [up + 1, -up - 1, up - 1, 1 - up] : [1, -1, up, -up];
    const drawn = Math.imul(this.bits, constants.ORDER_ROLL) >>> 17;
    const a = 1 + Math.floor((3 * drawn) / MOVE_SCALE);
    const b = 1 + ((a + ((drawn >>> 2) & 1)) % 3);
    const order = [0, a, b, a ^ b];
    for (let visit = 0; visit < 4; visit++) {
      const other = at + offsets[(drawn & 3) ^ order[visit]];
      if (this.element[other] === COVERED) continue;
      if (this.options.heat && this.hasElement(at)) this.conduct(at, other);
      if (this.options.reactions) this.react(at, other, constants.CONTACT_DRAWS + 4 * visit);
    }
  }

  private conduct(at: number, other: number): void {
    const { conductivity } = this.kindAt(at);
    const gap = this.heat[other] - this.heat[at];
    if (gap <= 0 || conductivity <= 0) return;
    const taken = Math.ceil((Math.max(1, Math.floor(PULL_SCALE * clamped(conductivity))) / PULL_SCALE) * gap);
    this.heat[at] += taken;
    this.heat[other] -= taken;
    this.done[at] = 1;
    this.done[other] = 1;
  }

  private react(at: number, other: number, firstDraw: number): void {
    const contact = this.kindAt(at).contacts[this.element[other]];
    if (!contact) return;
    const { stamp, reaction, speeds } = contact;
    if (stamp) this.stamps.set(at, stamp);
    if (
      !reaction ||
      this.heat[at] + this.heat[other] <= reaction.heat ||
      !this.happens(firstDraw, reaction.rate)
    )
      return;
    const slot = this.slot(firstDraw + 1);
    for (const [side, place] of [at, other].entries()) {
      this.become(place, reaction, slot + side);
      if (!speeds || speeds[0] + speeds[1] === 0 || !this.hasElement(place)) continue;
      const drawn = this.draw(firstDraw + 2 + side);
      const speed = (most: number, bits: number): number =>
        (bits & 1 ? -1 : 1) * Math.round((most * (bits >>> 1)) / 0x4000);
      this.speedX[place] = speed(speeds[0], drawn & 0x7fff);
      this.speedY[place] = speed(speeds[1], drawn >>> 15);
    }
  }

  private move(at: number): void {
    const { gravity, slip, reposes } = this.kindAt(at);
    if (gravity === 0) return;
    const slant = this.bits & constants.FALL_SIDE_COIN ? 1 : -1;
    if (gravity > 0) {
      if (this.tryFall(at, at - this.up, constants.FALL_ROLL)) return;
      if (this.tryFall(at, at - this.up + slant, constants.DIAGONAL_ROLL)) return;
    } else {
      const above = at + this.up + (this.rolls(constants.DIAGONAL_ROLL, 0.3) ? slant : 0);
      if (this.element[above] === VACUUM && this.rolls(constants.FALL_ROLL, -gravity)) {
        this.swap(at, above);
        return;
      }
    }
    const beside = at + (this.bits & constants.SLIP_SIDE_COIN ? 1 : -1);
    if (reposes || this.element[beside] === COVERED) return;
    const slides = this.element[beside] === VACUUM ? clamped(slip) : 0;
    if (this.rolls(constants.SIDE_ROLL, slides + (1 - slides) * clamped(this.excess(at, beside))))
      this.swap(at, beside);
  }

  private tryFall(at: number, target: number, roll: number): boolean {
    if (this.element[target] === COVERED) return false;
    const chance = this.kindAt(at).gravity * (this.element[target] === VACUUM ? 1 : this.excess(at, target));
    if (!this.rolls(roll, chance)) return false;
    this.swap(at, target);
    return true;
  }

  private excess(at: number, target: number): number {
    return this.kindAt(at).density - this.kindAt(target).density;
  }

  private swap(a: number, b: number): void {
    exchange(this.element, a, b);
    exchange(this.heat, a, b);
    exchange(this.speedX, a, b);
    exchange(this.speedY, a, b);
    this.done[a] = 1;
    this.done[b] = 1;
  }

  private become(at: number, { outcomes, heat }: Reaction, slot: number): void {
    if (outcomes[slot] !== UNCHANGED) this.element[at] = outcomes[slot];
    this.heat[at] = Math.max(0, this.heat[at] - Math.max(0, heat));
    if (this.element[at] === VACUUM) this.clear(at, VACUUM);
    this.done[at] = 1;
  }

  private clear(at: number, element: number): void {
    this.element[at] = element;
    this.heat[at] = 0;
    this.speedX[at] = 0;
    this.speedY[at] = 0;
    this.done[at] = 0;
  }

  private readonly fillRow: FillRow = (y, first, end, element) => {
    if (y < 0 || y >= this.height) return;
    for (let x = Math.max(0, first); x < Math.min(this.width, end); x++) {
      const at = (y + 1) * this.up + x + 1;
      if (this.element[at] !== COVERED) this.clear(at, element);
      this.stamps.delete(at);
    }
  };

  private resetBorder(): void {
    const { width, height, up } = this;
    const border = this.options.walls ? COVERED : VACUUM;
    for (let x = 0; x <= width + 1; x++) for (const y of [0, height + 1]) this.clear(y * up + x, border);
    for (let y = 1; y <= height; y++) for (const x of [0, width + 1]) this.clear(y * up + x, border);
  }

  private placeOf(index: number): number {
    return (Math.floor(index / this.width) + 1) * this.up + (index % this.width) + 1;
  }

  private hasElement(at: number): boolean {
    return this.element[at] !== VACUUM && this.element[at] !== COVERED;
  }

  private kindAt(at: number): Element {
    return this.physics.elements[this.element[at]];
  }

  private rolls(multiplier: number, chance: number): boolean {
    return Math.imul(this.bits, multiplier) >>> 17 < Math.round(MOVE_SCALE * clamped(chance));
  }

  private draw(number: number): number {
    return scramble(this.bits + Math.imul(number, 0x9e3779b9)) >>> 2;
  }

  private happens(draw: number, rate: number): boolean {
    return this.draw(draw) < Math.round(RATE_SCALE * rate);
  }

  /** The first byte of an outcome: slot = round(99 · uniform). */
  private slot(draw: number): number {
    return 2 * Math.round(((constants.OUTCOME_SLOTS - 1) * (this.draw(draw) >>> 10)) / 0x10_0000);
  }
}

function exchange(values: Uint8Array | Int8Array, a: number, b: number): void {
  const kept = values[a];
  values[a] = values[b];
  values[b] = kept;
}
