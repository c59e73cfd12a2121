import { DisjointSets } from "../../base/disjoint-sets.ts";
import { InputError } from "../../base/errors.ts";
import { completeEntities, IdCounter, readEntity } from "../../scene/entities.ts";
import type { Entity } from "../../scene/kinds/index.ts";
import { isShape } from "../../scene/kinds/shapes.ts";
import { readScene, type Scene, type Textures, type Warn } from "../../scene/scene.ts";
import { massOf } from "../../scene/shape-geometry.ts";
import type { Input } from "../../scene/values.ts";
import { baseName } from "./archive.ts";
import type { PhunDocument, PhunObject } from "./document.ts";
import type { Fields } from "./fields.ts";
import { JOINT_TYPES, type JointContext, readJoint } from "./joints.ts";
import { readSettings } from "./settings.ts";
import { readShape, SHAPE_TYPES, type ShapeContext } from "./shapes.ts";

/** These describe the editor's state or the last step, or are read as part of something else. */
const SILENT_TYPES = ["layer", "widget", "contact", "lineendpoint"];

export function sceneFromDocument(
  { objects, settings }: PhunDocument,
  pictures: Textures,
  warn: Warn,
): Scene {
  const ofType = (types: readonly string[]): PhunObject[] =>
    objects.filter(({ type }) => types.includes(type));
  const entities = new Map<number, Entity>();
  const ids = new IdCounter(1);
  const order = new Map(objects.map((object, index) => [object, index]));
  /** One faulty object costs only itself. */
  const add = (object: PhunObject, read: () => Input): number | undefined => {
    try {
      const depth =
        object.type === "water" ? {} : { depth: object.fields.number("zDepth") ?? order.get(object) };
      const entity = readEntity(
        { ...read(), ...depth, imported: object.fields.leftovers() },
        ids.take(),
        warn,
      );
      entities.set(entity.id, completeEntities([entity], (id) => entities.get(id), ids)[0]);
      return entity.id;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(
        `line ${object.line}: skipped ${error.message.startsWith(object.type) ? "" : `${object.type}: `}${error.message}`,
      );
      return undefined;
    }
  };

  const shapeIds = new Map<number | undefined, number | undefined>();
  const shapeContext = shapeContextOf(ofType(SHAPE_TYPES), pictures);
  for (const object of ofType(SHAPE_TYPES)) {
    const geom = object.fields.number("geomID") ?? object.fields.number("id");
    shapeIds.set(
      geom,
      add(object, () => readShape(object, shapeContext)),
    );
  }

  const endPoints = new Map(
    ofType(["lineendpoint"]).map(({ fields }) => [fields.number("entityID"), fields]),
  );
  let inverseMasses: Map<number | null, number> | undefined;
  const jointContext: JointContext = {
    shapeOf(geom) {
      const id = geom === 0 ? null : shapeIds.get(geom);
      if (id === undefined) throw new InputError(`there is no shape with the geomID ${geom}`);
      return id;
    },
    lineEndPoint: (entityId) => endPoints.get(entityId),
    inverseMassOf(shape) {
      inverseMasses ??= inverseBodyMasses([...entities.values()]);
      return inverseMasses.get(shape) ?? 0;
    },
  };
  // Springs come last, since their stiffness depends on what the fixjoints have glued.
  for (const object of [...ofType(["hinge", "fixjoint"]), ...ofType(["spring"])])
    add(object, () => readJoint(object, jointContext));
  for (const object of ofType(["water"])) {
    add(object, () => ({
      kind: "water",
      particles: object.fields.points("vecs"),
      velocities: object.fields.points("vels"),
    }));
  }

  const known = [...SHAPE_TYPES, ...JOINT_TYPES, ...SILENT_TYPES, "water"];
  for (const { type } of objects)
    if (!known.includes(type)) warn(`objects of the type "${type}" are not supported, and are left out`);
  if (entities.size === 0) warn("the file adds nothing to the scene");
  return readScene({ ...readSettings(settings), entities: [...entities.values()], textures: pictures }, warn);
}

function shapeContextOf(shapes: readonly PhunObject[], pictures: Textures): ShapeContext {
  // In a file that never says `body`, shapes that share an `entityID` are glued.
  const hasBodies = shapes.some(({ fields }) => fields.has("body"));
  const sharers = new Map<number | undefined, number>();
  const entityOf = (fields: Fields): number | undefined =>
    hasBodies ? undefined : fields.number("entityID");
  for (const { fields } of shapes) sharers.set(entityOf(fields), (sharers.get(entityOf(fields)) ?? 0) + 1);
  const stem = (name: string): string =>
    baseName(name)
      .replace(/\.\w+$/, "")
      .toLowerCase();
  const byStem = new Map(Object.keys(pictures).map((name) => [stem(name), name]));
  return {
    bodyOf(fields) {
      const entity = entityOf(fields);
      return entity !== undefined && (sharers.get(entity) ?? 0) > 1 ? entity + 1 : fields.number("body");
    },
    textureNamed: (name) => (Object.hasOwn(pictures, name) ? name : byStem.get(stem(name))),
  };
}

/** By shape id. Ids here run from 1, which leaves 0 for the background. */
function inverseBodyMasses(entities: readonly Entity[]): Map<number | null, number> {
  const shapes = entities.filter(isShape);
  const sets = new DisjointSets((entities.at(-1)?.id ?? 0) + 1);
  const lastOfBody = new Map<number | null, number>();
  for (const { id, body, static: isStatic } of shapes) {
    sets.join(id, isStatic ? 0 : (lastOfBody.get(body) ?? id));
    if (body !== null) lastOfBody.set(body, id);
  }
  for (const entity of entities) if (entity.kind === "fixjoint") sets.join(entity.a ?? 0, entity.b ?? 0);
  const masses = new Map([[0, Infinity]]);
  for (const shape of shapes)
    masses.set(sets.find(shape.id), (masses.get(sets.find(shape.id)) ?? 0) + massOf(shape));
  return new Map(shapes.map(({ id }) => [id, 1 / (masses.get(sets.find(id)) ?? Infinity)]));
}
