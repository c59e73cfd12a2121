// The inspector's fields for single vertices, and for the rods and sticks among them.

import type { JSX } from "preact";
import { ORIGIN, pointAt, subtract, type Vector } from "../../../base/vector.ts";
import { meanOver, velocityAt } from "../../../runtime/editing/parts.ts";
import { vertexObject } from "../../../scene/kinds/vertex-object.ts";
import { number, vector } from "../../../scene/property.ts";
import type { Parts } from "../../../scene/selection.ts";
import type { Input } from "../../../scene/values.ts";
import { PropertyFields, Section } from "../../controls/index.ts";
import { attempt } from "../../notices.tsx";
import { client, fullSelection } from "../../state.ts";

const position = vector(ORIGIN, { unit: "m", isState: true, help: "The mean of the vertices' positions." });
const velocity = vector(ORIGIN, { unit: "m/s", isState: true, help: "The mean of their velocities." });
const length = number(0, { unit: "m", range: [0, 1e8], help: "How far apart each holds its two vertices." });
const { strength, explosiveness } = vertexObject.properties;
const stickProperties = {
  strength: { ...strength, section: undefined },
  explosiveness: { ...explosiveness, section: undefined },
};

const change = (values: Input, continues: boolean): unknown =>
  attempt("That was not done", () =>
    client.execute({ type: "changeParts", ...fullSelection.value, values, continues }),
  );

function meanOfAll(all: readonly Parts[], valueAt: (parts: Parts, place: number) => Vector): Vector {
  const values = all.flatMap((parts) => parts.vertices.map((place) => valueAt(parts, place)));
  return meanOver([...values.keys()], (index) => values[index]);
}

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** A typed position moves them all by the same amount. */
export function MeanPosition({ all }: { readonly all: readonly Parts[] }): JSX.Element {
  const now = meanOfAll(all, ({ object }, place) => pointAt(object.vertices, place));
  const chosen = { ids: all.map(({ object }) => object.id), vertexIds: fullSelection.value.vertexIds };
  const moveTo = (values: Input): unknown =>
    attempt("That was not done", () =>
      client.execute({ type: "transform", ...chosen, offset: subtract(values.position as Vector, now) }),
    );
  return <PropertyFields properties={{ position }} values={{ position: now }} onChange={moveTo} />;
}

export function PartFields({ all }: { readonly all: readonly Parts[] }): JSX.Element {
  const rods = all.flatMap(({ object, rods: places }) =>
    places.map((rod) => ({ length: object.rodLengths[rod] })),
  );
  const sticks = all.flatMap(({ object, sticks: places }) =>
    places.map((stick) => ({
      length: object.stickLengths[stick],
      strength: object.stickStrengths[stick] ?? object.strength,
      explosiveness: object.stickExplosiveness[stick] ?? object.explosiveness,
    })),
  );
  const links = [...rods, ...sticks];
  const title = [
    rods.length && counted(rods.length, "rod"),
    sticks.length && counted(sticks.length, "stick"),
  ];
  return (
    <>
      <MeanPosition all={all} />
      <PropertyFields
        properties={{ velocity }}
        values={{ velocity: meanOfAll(all, ({ object }, place) => velocityAt(object, place)) }}
        onChange={change}
      />
      {links.length > 0 && (
        <Section title={title.filter(Boolean).join(" and ")}>
          <PropertyFields properties={{ length }} values={links} onChange={change} />
          {sticks.length > 0 && (
            <PropertyFields properties={stickProperties} values={sticks} onChange={change} />
          )}
        </Section>
      )}
    </>
  );
}
