// The first pass over a physics file: its elements and items, so that rules may name those that come later.
import { InputError } from "../base/errors.ts";
import { checkLimit, limits } from "../base/limits.ts";
import { Line, Skip } from "./line.ts";
import type { Element, Fault } from "./physics.ts";

type Declared = Omit<
  Element,
  | "hotColor"
  | "reposes"
  | "isFixed"
  | "shapeDensity"
  | "self"
  | "stamp"
  | "contacts"
  | "yields"
  | "windborne"
  | "isPorous"
>;

/** An `item` line with what follows it: pairs of element and character, and rows of those characters. */
export interface Item {
  readonly legend: readonly string[];
  readonly rows: readonly string[];
}

export interface Declarations {
  readonly elements: readonly Declared[];
  readonly indexOf: ReadonlyMap<string, number>;
  readonly elementCount: number;
  readonly items: ReadonlyMap<Line, Item>;
  /** The lines that are left for the second pass. */
  readonly rules: readonly Line[];
}

const BLANK: Declared = {
  name: "",
  description: "",
  color: [0, 0, 0],
  gravity: 0,
  slip: 0,
  density: 0,
  conductivity: 0,
  isVisible: true,
};

const ELEMENT_FIELDS = 9;

/** What a short line lacks comes from the element before, an accident of the original that many files rely on. */
function readElement(line: Line, description: string, previous: Declared): Declared {
  const name = line.word("a name");
  // The original knows only lower case, so nothing is lost by taking such a line for a title.
  if (!line.isLowerCase && !/^[-+]?\d/.test(line.fields[1] ?? "")) throw new Skip("element lacks a colour");
  if (line.fields.length < ELEMENT_FIELDS) {
    line.warn(
      `${name} has ${line.fields.length} of its ${ELEMENT_FIELDS} fields, and takes the rest from the element before`,
    );
  }
  const field = (what: string, fallback: number): number =>
    line.remaining > 0 ? line.decimal(what) : fallback;
  return {
    name,
    description,
    color: line.color(previous.color),
    gravity: field("the gravity", previous.gravity),
    slip: field("the slip", previous.slip),
    density: field("the density", previous.density),
    conductivity: field("the conductivity", previous.conductivity),
    isVisible: Math.trunc(field("the visibility", Number(previous.isVisible))) !== 0,
  };
}

/** The comment just above an element describes it, unless it is the file's version. */
function descriptionIn(text: string): string {
  const comment = text.trim().match(/^#+(.*)/)?.[1] ?? "";
  return /subversion\s+2/i.test(comment) ? "" : comment.trim().replace(/\s+/g, " ");
}

function readItem(texts: readonly string[], start: number): Item {
  const rows: string[] = [];
  for (let index = start + 1; /^\s*"/.test(texts[index] ?? ""); index++)
    rows.push(texts[index].trim().slice(1).replace(/",?$/, ""));
  return { legend: rows.length > 0 ? texts[start].trim().split(/\s+/) : [], rows };
}

export function readDeclarations(source: string, faults: Fault[]): Declarations {
  const texts = source.split(/\r\n|[\n\r\u2028\u2029]/);
  const elements: Declared[] = [];
  const indexOf = new Map<string, number>();
  const names = new Set<string>();
  const items = new Map<Line, Item>();
  const rules: Line[] = [];
  let previous = BLANK;

  // A name that is declared again means the later element. That goes for the vacuum's too, which stays, renamed.
  const declare = (element: Declared): void => {
    const known = indexOf.get(element.name);
    if (known === 0) {
      elements[0] = { ...elements[0], name: `${element.name} (vacuum)` };
      indexOf.set(elements[0].name, 0);
    }
    const index = known || elements.length;
    elements[index] = element;
    indexOf.set(element.name, index);
  };

  for (let index = 0; index < texts.length; index++) {
    const text = texts[index].trim();
    if (text === "" || text.startsWith("#")) continue;
    const line = new Line(index + 1, text, faults);
    const description = descriptionIn(texts[index - 1] ?? "");
    if (/^[^\S\ufeff]/.test(texts[index]))
      line.warn("the line is indented, so wxSand itself would ignore it");
    line.attempt(() => {
      if (line.keyword === "element") {
        previous = readElement(line, description, previous);
        names.add(previous.name);
        declare(previous);
      } else if (line.keyword === "item" && elements.length > 0) {
        const name = line.word("a name");
        const isVisible = line.remaining === 0 || line.whole("the visibility") !== 0;
        declare({ ...BLANK, name, description, color: [255, 255, 255], density: 1, isVisible });
        const item = readItem(texts, index + 1);
        if (item.rows.length > 0) index += 1 + item.rows.length;
        items.set(line, item);
        rules.push(line);
      } else rules.push(line);
    });
  }
  if (elements.length === 0) throw new InputError("the physics has no element line");
  checkLimit(elements.length, limits.sandElements, "elements");
  return { elements, indexOf, elementCount: names.size, items, rules };
}
