// A Phun scene is a Thyme program. Running it against a host that only takes notes gives a document.
import { checkLimit, limits } from "../../base/limits.ts";
import type { Warn } from "../../scene/scene.ts";
import { Evaluator } from "../../thyme/evaluator.ts";
import { standardLibrary } from "../../thyme/library.ts";
import { parse } from "../../thyme/parser.ts";
import {
  type Binding,
  builtin,
  createObject,
  isBuiltin,
  isScope,
  type Scope,
  type Value,
} from "../../thyme/values.ts";
import { Fields } from "./fields.ts";

/** Each has a `Scene.add…` function. */
const OBJECT_TYPES = [
  ...["Box", "Circle", "Polygon", "Plane", "Hinge", "Fixjoint", "Spring", "LineEndPoint", "Pen", "Thruster"],
  ...["LaserPen", "Water", "Group", "Layer", "Widget", "Contact"],
];

/** Operations beyond one for each character, which is more than any plain scene needs. It stops endless loops. */
const SPARE_OPERATIONS = 5_000_000;
const MOST_OBJECTS = 10 * limits.shapes;

export interface PhunObject {
  /** In lower case, such as "box". */
  readonly type: string;
  readonly line: number;
  readonly fields: Fields;
}

export interface PhunDocument {
  readonly objects: readonly PhunObject[];
  /** By dotted path, such as "Sim.frequency". */
  readonly settings: Fields;
}

export function runSceneScript(source: string, warn: Warn): PhunDocument {
  const statements = parse(source);
  const evaluator = new Evaluator(
    { warn: (message, line) => warn(`line ${line}: ${message}`) },
    source.length + SPARE_OPERATIONS,
  );
  // Live properties often read the running world, so failing to work one out now is no fault of the file.
  const quiet = new Evaluator({ warn: () => {} }, SPARE_OPERATIONS);
  const objects: PhunObject[] = [];
  const addObject = (type: string | undefined, block: Value): Scope => {
    const { line } = evaluator;
    const object = createObject();
    evaluator.enter(object, block);
    const fields = new Fields(object.bindings, (value) => quiet.read(value));
    checkLimit(
      objects.push({ type: (type ?? fields.text("type") ?? "").toLowerCase(), line, fields }),
      MOST_OBJECTS,
      "objects",
    );
    return object;
  };
  const adders = OBJECT_TYPES.map((type) => [
    `add${type}`,
    builtin(`Scene.add${type}`, ([block]) => addObject(type, block)),
  ]);
  const library = standardLibrary();
  const setBodyAttrib = builtin("Scene.setBodyAttrib", () => undefined);
  const globals = createObject(
    { ...library, Scene: createObject({ ...Object.fromEntries(adders), setBodyAttrib }, true) },
    true,
  );

  for (const statement of statements) {
    const value = evaluator.run([statement], globals);
    // In version 1, each object is a bare block that names its own type.
    if (statement.expression.type === "function") addObject(undefined, value);
  }
  const settings = new Map<string, Binding>();
  collectSettings(globals, "", settings, new Set(Object.values(library).filter(isScope)));
  return {
    objects,
    settings: new Fields(settings, (value) => (isBuiltin(value) ? undefined : quiet.read(value))),
  };
}

function collectSettings(
  scope: Scope,
  prefix: string,
  settings: Map<string, Binding>,
  seen: Set<Scope>,
): void {
  seen.add(scope);
  for (const { spelling, value } of scope.bindings.values()) {
    const path = prefix + spelling;
    if (isScope(value) && value.isOpen) {
      if (!seen.has(value) && path.split(".").length < limits.nesting)
        collectSettings(value, `${path}.`, settings, seen);
    } else if (!isBuiltin(value) && !isScope(value))
      settings.set(path.toLowerCase(), { spelling: path, value });
  }
}
