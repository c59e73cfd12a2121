// Values as source text, for saved scenes. Unlike `print`, it keeps an object's members and what a function has
// captured. Each text stands alone. What has no label is a copy in each, and a cycle through it ends in null.
import { print } from "./printer.ts";
import { SHARED } from "./sharing.ts";
import {
  type Binding,
  type Closure,
  isClosure,
  isList,
  isScope,
  type Scope,
  ScriptError,
  type Value,
} from "./values.ts";

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/gu;
/** Objects and functions in one value. Sharing can make their number grow exponentially with the script's work. */
const MOST_PARTS = 100_000;

export interface Naming {
  /** Names the objects that exist in every world, such as `Scene.my`. */
  pathOf(object: Scope): string | undefined;
  /** Asked each time that an object, or a function's captured names, is written. */
  labelOf(scope: Scope): number | undefined;
}

/** The source is to be run in `home`. `onLoss` hears if it stands for less than the value. */
export function toSource(value: Value, home: Scope, naming: Naming, onLoss: (cause: string) => void): string {
  try {
    return writerOf(naming, onLoss, () => undefined)(value, home, 0);
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    return toFlatSource(value, home, naming, onLoss);
  }
}

/**
 * For what is too deep or too much shared to be written in place, such as a linked list. Every object and list
 * gets a name and a statement of its own. Objects are made first and filled last, so they may form any graph.
 */
function toFlatSource(value: Value, home: Scope, naming: Naming, onLoss: (cause: string) => void): string {
  const names = new Map<Value, string>();
  const objects: Scope[] = [];
  const made: string[] = [];
  const listed: string[] = [];
  const newName = (part: Value): string => names.set(part, `__${names.size + 1}`).get(part) as string;
  const isNamedList = (part: Value): part is readonly Value[] => isList(part) && !part.some(isClosure);

  function nameOfObject(object: Scope): string {
    const label = naming.labelOf(object);
    objects.push(object);
    made.push(`${newName(object)} := ${label ? `${SHARED}(${label})` : "alloc"}`);
    return names.get(object) as string;
  }

  /** A list never changes, so the lists within it must be made before it. */
  function nameOfList(outermost: readonly Value[]): string {
    for (const pending = [outermost]; pending.length > 0; ) {
      const list = pending.at(-1) as readonly Value[];
      const unnamed = names.has(list) ? [] : list.filter(isNamedList).filter((item) => !names.has(item));
      for (const item of unnamed) pending.push(item);
      if (unnamed.length > 0) continue;
      pending.pop();
      if (names.has(list)) continue;
      const items = list.map((item) => write(item, home, 0));
      listed.push(`${newName(list)} := [${items.join(", ")}]`);
    }
    return names.get(outermost) as string;
  }

  const write = writerOf(naming, onLoss, (part) => {
    if (isScope(part)) return names.get(part) ?? nameOfObject(part);
    return names.get(part) ?? (isNamedList(part) ? nameOfList(part) : undefined);
  });
  const result = write(value, home, 0);
  const filled: string[] = [];
  for (const object of objects) filled.push(`${names.get(object)} -> { ${membersOf(object, write, 0)} }`);
  return `{ ${[...made, ...listed, ...filled, result].join("; ")} }()`;
}

type Writer = (value: Value, place: Scope, depth: number) => string;

const membersOf = (object: Scope, write: Writer, depth: number): string =>
  [...object.bindings.values()]
    .map((member) => `${member.spelling} := ${write(member.value, object, depth)}`)
    .join("; ");

/** `nameOf` may give a name to write in place of an object or a list. */
function writerOf(
  { pathOf, labelOf }: Naming,
  onLoss: (cause: string) => void,
  nameOf: (part: Scope | readonly Value[]) => string | undefined,
): Writer {
  const open = new Set<Value>();
  let parts = 0;

  function write(each: Value, place: Scope, depth: number): string {
    return (
      (isList(each) && nameOf(each)) ||
      print(
        each,
        (part, level) => {
          if (!isScope(part) && !isClosure(part)) return part.name;
          const path = isScope(part) && (part.native?.source ?? pathOf(part) ?? nameOf(part));
          if (path) return path;
          if (open.has(part)) {
            if (isClosure(part)) onLoss("a function in it has captured a list that holds that same function");
            const label = isScope(part) && labelOf(part);
            return label ? `${SHARED}(${label})` : "null";
          }
          if (++parts > MOST_PARTS) throw new ScriptError("it has too many parts to write out");
          open.add(part);
          // Each wrapper is a few levels of nesting to the parser, and a call or two to the evaluator.
          const text = isScope(part) ? writeObject(part, level + 8) : writeClosure(part, place, level + 8);
          open.delete(part);
          return text;
        },
        depth,
      )
    );
  }

  function writeObject(object: Scope, depth: number): string {
    const label = labelOf(object);
    const members = membersOf(object, write, depth);
    const start = label ? `${SHARED}(${label})` : "alloc";
    return `{ __object := ${start}; __object -> { ${members} }; __object }()`;
  }

  function writeClosure(closure: Closure, place: Scope, depth: number): string {
    /** The declarations that it needs, by the scope that holds them, and then by name. */
    const captured = new Map<Scope, Map<string, string>>();
    const capture = (source: string, scope: Scope): void => {
      for (const word of source.match(WORD) ?? []) {
        const key = word.toLowerCase();
        const owner = ownerOf(key, scope, place);
        if (!owner || captured.get(owner)?.has(key)) continue;
        const { spelling, value: held } = owner.bindings.get(key) as Binding;
        // A function that was made beside this one shares its variables, and may be this one itself.
        const isSibling = isClosure(held) && held.scope.bindings === owner.bindings;
        const declaration = `${spelling} := ${isSibling ? held.node.source : write(held, place, depth)}; `;
        captured.set(owner, (captured.get(owner) ?? new Map()).set(key, declaration));
        if (isSibling) capture(held.node.source, owner);
      }
    };
    let text = closure.node.source;
    capture(text, closure.scope);
    for (let scope = closure.scope; scope.parent; scope = scope.parent) {
      const declarations = captured.get(scope);
      if (!declarations) continue;
      const [label, block] = [labelOf(scope), `{ ${[...declarations.values()].join("")}${text} }`];
      text = label ? `${SHARED}(${label}, ${block})` : `${block}()`;
    }
    const entity = entityAround(closure.scope, place);
    return entity ? `(${entity} -> { ${text} })` : text;
  }

  return write;
}

/** The scope that holds a name, unless the name will be found anyway when the source is run in `place`. */
function ownerOf(key: string, scope: Scope, place: Scope): Scope | undefined {
  for (let each = scope; each.parent; each = each.parent) {
    const object = each.entered ?? each;
    if (each.bindings.has(key)) return object === place || object.native ? undefined : each;
  }
  return undefined;
}

/** The source of the entity whose names a function sees, if that is not the one in which it is saved. */
function entityAround(scope: Scope, place: Scope): string | undefined {
  for (let each = scope; each.parent; each = each.parent) {
    const object = each.entered ?? each;
    if (object === place) return undefined;
    if (object.native) return object.native.source;
  }
  return undefined;
}
