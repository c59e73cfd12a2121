// Values as source text, for saved scenes. Unlike `print`, it keeps an object's members and what a function has
// captured. Each text stands alone, so what two values shared becomes a copy in each, and a cycle ends in null.
import { print } from "./printer.ts";
import {
  type Binding,
  type Closure,
  isClosure,
  isScope,
  type Scope,
  ScriptError,
  type Value,
} from "./values.ts";

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/gu;
/** Objects and functions in one value. Sharing can make their number grow exponentially with the script's work. */
const MOST_PARTS = 100_000;

/** The source is to be run in `home`. `pathOf` names the objects that exist in every world, such as `Scene.my`. */
export function toSource(value: Value, home: Scope, pathOf: (object: Scope) => string | undefined): string {
  const open = new Set<Value>();
  let parts = 0;

  function write(each: Value, place: Scope, depth: number): string {
    return print(
      each,
      (part, level) => {
        if (!isScope(part) && !isClosure(part)) return part.name;
        const path = isScope(part) && (part.native?.source ?? pathOf(part));
        if (path) return path;
        if (open.has(part)) return "null";
        if (++parts > MOST_PARTS) throw new ScriptError("it has too many parts to write out");
        open.add(part);
        // Each wrapper is a few levels of nesting to the parser, and a call or two to the evaluator.
        const text = isScope(part) ? writeObject(part, level + 8) : writeClosure(part, place, level + 8);
        open.delete(part);
        return text;
      },
      depth,
    );
  }

  function writeObject(object: Scope, depth: number): string {
    const members = [...object.bindings.values()].map(
      (member) => `${member.spelling} := ${write(member.value, object, depth)}`,
    );
    return `{ __object := alloc; __object -> { ${members.join("; ")} }; __object }()`;
  }

  function writeClosure(closure: Closure, place: Scope, depth: number): string {
    const captured = new Map<string, string>();
    const capture = ({ node, scope }: Closure): void => {
      for (const word of node.source.match(WORD) ?? []) {
        const key = word.toLowerCase();
        const owner = captured.has(key) ? undefined : ownerOf(key, scope, place);
        if (!owner) continue;
        const { spelling, value: held } = owner.bindings.get(key) as Binding;
        // A function that was made beside this one shares its variables, and may be this one itself.
        const isSibling = isClosure(held) && held.scope.bindings === owner.bindings;
        captured.set(key, `${spelling} := ${isSibling ? held.node.source : write(held, place, depth)}; `);
        if (isSibling) capture(held);
      }
    };
    capture(closure);
    const { source } = closure.node;
    const text = captured.size === 0 ? source : `{ ${[...captured.values()].join("")}${source} }()`;
    const entity = entityAround(closure.scope, place);
    return entity ? `(${entity} -> { ${text} })` : text;
  }

  return write(value, home, 0);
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
