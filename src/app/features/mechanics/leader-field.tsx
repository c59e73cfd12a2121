import type { JSX } from "preact";
import type { Entity } from "../../../scene/kinds/index.ts";
import { Select } from "../../controls/index.ts";
import { client, edit, fittings } from "../../state.ts";

const NONE = "none";
/** An object whose rods have become springs has thousands. Named ones are listed first, so any can be reached. */
const MOST_LISTED = 200;

/** Makes the selected springs actuators, whose rest length follows another spring's length. */
export function LeaderField({ entities }: { readonly entities: readonly Entity[] }): JSX.Element | null {
  const springs = entities.filter((entity) => entity.kind === "spring");
  if (springs.length === 0) return null;
  const ids = new Set(springs.map(({ id }) => id));
  const leaders = new Set(springs.map(({ drive, leader }) => (drive === "follow" ? leader[0] : undefined)));
  const rank = ({ id, name }: Entity): number => (leaders.has(id) ? 0 : name ? 1 : 2);
  const others = [...(client.frame.peek()?.rigid.layout ?? []), ...(fittings.value ?? [])]
    .filter(({ kind, id }) => kind === "spring" && !ids.has(id))
    .sort((a, b) => rank(a) - rank(b) || b.id - a.id)
    .slice(0, MOST_LISTED);
  if (others.length === 0) return null;
  const follow = (chosen: string): unknown =>
    edit({
      type: "set",
      ids: [...ids],
      values: chosen === NONE ? { drive: "none", leader: [] } : { drive: "follow", leader: [Number(chosen)] },
    });
  return (
    <Select
      label="Follows"
      help="Its rest length is then gain × that spring's length + offset; see Actuator."
      value={leaders.size === 1 ? String([...leaders][0] ?? NONE) : undefined}
      options={[
        [NONE, "No spring"],
        ...others.map(({ id, name }) => [String(id), name || `Spring ${id}`] as const),
      ]}
      onChange={follow}
    />
  );
}
