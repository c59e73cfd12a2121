// Reads wxSand's physics files. A line that cannot be used is noted and skipped, and the rest plays.
import { checkLines, limits } from "../base/limits.ts";
import { clamp } from "../base/math.ts";
import { didYouMean } from "../base/suggest.ts";
import { type Declarations, type Item, readDeclarations } from "./declarations.ts";
import { type Line, Skip, shortened } from "./line.ts";
import {
  AIR_DEGREES,
  type Contact,
  DEGREES_RANGE,
  type Element,
  type Fault,
  type GasYield,
  HOTTEST,
  OUTCOME_SLOTS,
  type Physics,
  type Reaction,
  type Rgb,
  type Stamp,
  UNCHANGED,
  VACUUM,
} from "./physics.ts";

/** The word `all`: every element but the vacuum. As a result, it is whichever element was there. */
const ALL = UNCHANGED;
/** Keeps a speed times a 14-bit roll within 32 bits. */
const MOST_SPEED = 65_535;
/** Looking for a near name is slow, and nobody reads this many faults. */
const MOST_SUGGESTIONS = 1000;

/** Cells of gas or smoke from one cell. Real explosives give about a thousand. */
const MOST_VOLUMES = 1000;

/** By custom every physics has an element of this name, and wxSand's files cannot say that it is fixed. */
const WALL = "Wall";
/** That of a default shape. Physics files give solids any large density, only so that nothing displaces them. */
const DENSEST_SOLID = 1;

/** Enough for several rules on each pair of elements. */
const MOST_LINES = 500_000;

/** What the last line that covers an element, or an ordered pair, said about it. */
class LastWord<Value> {
  private readonly said = new Map<number, { value: Value; order: number }>();
  private count = 0;

  set(first: number, second: number, value: Value): void {
    this.said.set(256 * first + second, { value, order: ++this.count });
  }

  get(first: number, second = VACUUM): Value | undefined {
    let last = this.said.get(256 * first + second);
    const consider = (key: number): void => {
      const entry = this.said.get(key);
      if (entry && entry.order > (last?.order ?? 0)) last = entry;
    };
    if (first !== VACUUM) consider(256 * ALL + second);
    if (second !== VACUUM) consider(256 * first + ALL);
    if (first !== VACUUM && second !== VACUUM) consider(256 * ALL + ALL);
    return last?.value;
  }
}

type Rule = Omit<Reaction, "heat">;

class RuleReader {
  readonly groups = new Map<string, Set<number>>();
  readonly sources: number[] = [];
  private readonly hotColors = new LastWord<Rgb>();
  private readonly reposes = new LastWord<boolean>();
  private readonly fixed = new LastWord<boolean>();
  private readonly shapeDensities = new LastWord<number>();
  private readonly selves = new LastWord<Rule>();
  private readonly selfHeats = new LastWord<number>();
  private readonly ownStamps = new LastWord<Stamp>();
  private readonly neighbors = new LastWord<Rule>();
  private readonly neighborHeats = new LastWord<number>();
  private readonly speeds = new LastWord<readonly [number, number]>();
  private readonly contactStamps = new LastWord<Stamp>();
  private readonly yields = new LastWord<GasYield>();
  private readonly windShares = new LastWord<number>();
  private readonly porous = new LastWord<boolean>();
  /** °C by heat. */
  private readonly degreeMarks = new Map<number, number>();
  private suggestions = 0;

  private readonly directives: Readonly<Record<string, (line: Line) => void>> = {
    hotcolor: (line) => this.hotColors.set(this.element(line), VACUUM, line.color([0, 0, 0])),
    repose: (line) => {
      for (const element of this.list(line)) this.reposes.set(element, VACUUM, true);
    },
    fixed: (line) => {
      for (const element of this.list(line)) this.fixed.set(element, VACUUM, true);
    },
    shapedensity: (line) => {
      const density = line.decimal("the density");
      if (!(density > 0)) throw new Skip("the density must be more than 0");
      for (const element of this.list(line)) this.shapeDensities.set(element, VACUUM, density);
    },
    self: (line) => {
      const rate = line.chance("the rate");
      this.selves.set(this.element(line), VACUUM, { rate, outcomes: this.outcomes(line, 1) });
    },
    hotself: (line) => {
      const heat = line.whole("the heat");
      this.selfHeats.set(this.element(line), VACUUM, heat);
    },
    neighbor: (line) => {
      const rate = line.chance("the rate");
      this.neighbors.set(this.element(line), this.element(line), { rate, outcomes: this.outcomes(line, 2) });
    },
    hotneighbor: (line) => {
      const heat = line.whole("the heat");
      this.neighborHeats.set(this.element(line), this.element(line), heat);
    },
    explosion: (line) => {
      const speed = (): number =>
        line.remaining > 0 ? Math.min(MOST_SPEED, Math.abs(line.whole("a speed"))) : 0;
      this.speeds.set(this.element(line), this.element(line), [speed(), speed()]);
    },
    pexplosion: (line) => {
      const [first, second, radius] = [this.element(line), this.element(line), radiusOf(line)];
      this.contactStamps.set(first, second, { radius, element: this.oneElement(line) });
    },
    explode: (line) => {
      this.ownStamps.set(this.element(line), VACUUM, {
        element: this.oneElement(line),
        radius: radiusOf(line),
      });
    },
    item: (line) => {
      const item = this.declared.items.get(line);
      if (!item) throw new Skip("an item cannot come before the first element");
      const picture = this.picture(item);
      this.ownStamps.set(this.named(line.fields[0]), VACUUM, { picture });
    },
    gas: (line) => {
      const from = this.element(line);
      const to = this.element(line);
      const volumes = clamp(line.decimal("the volume"), -MOST_VOLUMES, MOST_VOLUMES);
      const degrees = line.remaining > 0 ? degreesOf(line) : AIR_DEGREES;
      const smoke = line.remaining > 0 ? clamp(line.decimal("the smoke"), 0, MOST_VOLUMES) : 0;
      this.yields.set(from, to, { volumes, degrees, smoke });
    },
    windborne: (line) => {
      const share = line.chance("the share");
      for (const element of this.list(line)) this.windShares.set(element, VACUUM, share);
    },
    porous: (line) => {
      for (const element of this.list(line)) this.porous.set(element, VACUUM, true);
    },
    celsius: (line) => {
      do this.degreeMarks.set(clamp(line.whole("a heat"), 0, HOTTEST), degreesOf(line));
      while (line.remaining > 0);
    },
    sources: (line) => {
      for (const element of this.list(line)) this.sources.push(element);
    },
    group: (line) => {
      const name = line.word("a name");
      this.groups.set(name, new Set([...(this.groups.get(name) ?? []), ...this.list(line)]));
    },
  };

  constructor(private readonly declared: Declarations) {}

  read(line: Line): void {
    line.attempt(() => {
      // The original has no comments at the ends of lines, where they would be fatal. A name may start with "#".
      const comment = line.fields.findIndex(
        (word, index) => index > 0 && word[0] === "#" && !this.declared.indexOf.has(word),
      );
      if (comment > 0) line.fields.length = comment;
      if (!Object.hasOwn(this.directives, line.keyword)) {
        throw new Skip(this.unknown("directive", line.keyword, ["element", ...Object.keys(this.directives)]));
      }
      this.directives[line.keyword](line);
    });
  }

  elements(): Element[] {
    const { elements } = this.declared;
    const heated = (rule?: Rule, heat = -1): Reaction | undefined =>
      rule && { ...rule, heat: Math.max(-1, heat) };
    return elements.map((element, first) => ({
      ...element,
      hotColor: this.hotColors.get(first) ?? element.color,
      reposes: this.reposes.get(first) ?? false,
      isFixed: this.fixed.get(first) ?? element.name === WALL,
      shapeDensity: this.shapeDensities.get(first) ?? Math.min(element.density, DENSEST_SOLID),
      self: heated(this.selves.get(first), this.selfHeats.get(first)),
      stamp: this.ownStamps.get(first),
      windborne: this.windShares.get(first),
      isPorous: this.porous.get(first) ?? false,
      yields: elements.map((_, second) => (first === second ? undefined : this.yields.get(first, second))),
      contacts: elements.map((_, second): Contact | undefined => {
        const [rule, stamp] = [this.neighbors.get(first, second), this.contactStamps.get(first, second)];
        if (!rule && !stamp) return undefined;
        const reaction = heated(rule, this.neighborHeats.get(first, second));
        return { reaction, stamp, speeds: this.speeds.get(first, second) };
      }),
    }));
  }

  /** Straight between the marks, and a degree for each unit of heat beyond them. */
  degrees(): number[] {
    const marks = this.degreeMarks.size > 0 ? [...this.degreeMarks].sort(([a], [b]) => a - b) : [[0, 0]];
    let warmest: number = DEGREES_RANGE[0];
    return Array.from({ length: HOTTEST + 1 }, (_, heat) => {
      const below = marks.findLast(([mark]) => mark <= heat) ?? marks[0];
      const above = marks.find(([mark]) => mark > heat) ?? below;
      const slope = above === below ? 1 : (above[1] - below[1]) / (above[0] - below[0]);
      warmest = Math.max(warmest, below[1] + slope * (heat - below[0]));
      return warmest;
    });
  }

  private unknown(what: string, word: string, names: Iterable<string>): string {
    const suggestion = this.suggestions++ < MOST_SUGGESTIONS ? didYouMean(shortened(word), names) : "";
    return `unknown ${what} ${shortened(word)}${suggestion.replace(/"(.*)"/, "$1")}`;
  }

  private named(name: string): number {
    const { indexOf } = this.declared;
    const index = indexOf.get(name) ?? (/^all$/i.test(name) ? ALL : undefined);
    if (index === undefined) throw new Skip(this.unknown("element", name, indexOf.keys()));
    return index;
  }

  private element(line: Line): number {
    return this.named(line.word("an element"));
  }

  private oneElement(line: Line): number {
    const element = this.element(line);
    if (element === ALL) throw new Skip(`the result of ${line.keyword} must be one element`);
    return element;
  }

  /** A wrong name costs only its own place in the list. */
  private list(line: Line): number[] {
    const members: number[] = [];
    do {
      line.attempt(() => {
        const element = this.element(line);
        members.push(...(element === ALL ? [...this.declared.elements.keys()].slice(1) : [element]));
      });
    } while (line.remaining > 0);
    return members;
  }

  /** Each outcome gets round(100 · share) slots. Those left over change nothing, and an excess is cut. */
  private outcomes(line: Line, results: 1 | 2): Uint8Array {
    const outcomes = new Uint8Array(2 * OUTCOME_SLOTS).fill(UNCHANGED);
    let slots = 0;
    do {
      const end = slots + Math.round(OUTCOME_SLOTS * line.chance("a share"));
      const pair = [this.element(line), results === 2 ? this.element(line) : UNCHANGED];
      for (; slots < end; slots++) if (slots < OUTCOME_SLOTS) outcomes.set(pair, 2 * slots);
    } while (line.remaining > results);
    if (line.remaining > 0) line.warn("the last outcome is incomplete, and is left out");
    if (results === 2 && slots !== OUTCOME_SLOTS)
      line.warn(`the shares add up to ${slots / OUTCOME_SLOTS}, not 1`);
    return outcomes;
  }

  private picture({ legend, rows }: Item): number[][] {
    if (rows.length === 0)
      throw new Skip("an item needs a line of elements and characters, then rows in quotes");
    const elementOf = new Map<string, number>();
    for (let index = 0; index + 1 < legend.length; index += 2)
      elementOf.set(legend[index + 1], this.named(legend[index]));
    return rows.map((row) => [...row].map((character) => elementOf.get(character) ?? UNCHANGED));
  }
}

const degreesOf = (line: Line): number => clamp(line.decimal("the temperature"), ...DEGREES_RANGE);

/** From any cell, twice the largest side reaches every other. */
function radiusOf(line: Line): number {
  return Math.max(0, Math.min(2 * limits.sandSide, Math.floor(line.whole("the diameter") / 2)));
}

/** Throws an `InputError` only if there is no element, or there are too many elements or lines. */
export function readPhysics(source: string): Physics {
  checkLines(source, MOST_LINES);
  const faults: Fault[] = [];
  const declared = readDeclarations(source, faults);
  const reader = new RuleReader(declared);
  for (const line of declared.rules) reader.read(line);
  return {
    elements: reader.elements(),
    indexOf: declared.indexOf,
    elementCount: declared.elementCount,
    groups: new Map([...reader.groups].map(([name, members]) => [name, [...members]])),
    sources: reader.sources,
    degrees: reader.degrees(),
    faults: faults.sort((a, b) => a.line - b.line),
  };
}
