import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { type Entity, kindOf } from "../../../scene/kinds/index.ts";
import { EVENT_NAMES } from "../../../script/event-names.ts";
import { IconButton, Section, Select, TextField } from "../../controls/index.ts";
import { attempt, notify } from "../../notices.tsx";
import { client } from "../../state.ts";
import { CodeField } from "./code-field.tsx";

const LIVE_TYPES = ["number", "integer", "boolean", "text", "vector", "color"];

/** With `null`, the script is removed. */
const setScript = (ids: readonly number[], name: string, source: string | null): Promise<unknown> =>
  attempt("That was not done", () => client.execute({ type: "setSource", ids, name, source }));

/** A live property starts by reading its own value, and so changes nothing. */
const firstSource = (name: string): string => (EVENT_NAMES.includes(name) ? "(e)=>{\n  \n}" : `{ ${name} }`);

/** Shows the scripts that all of the entities have alike. */
export function ScriptFields({ entities }: { readonly entities: readonly Entity[] }): JSX.Element {
  const [first] = entities;
  const ids = entities.map(({ id }) => id);
  const shared = Object.entries(first.scripts).filter(([name, source]) =>
    entities.every(({ scripts }) => scripts[name] === source),
  );
  const live = Object.entries(kindOf(first).properties)
    .filter(
      ([name, { type, isHidden }]) =>
        !isHidden && LIVE_TYPES.includes(type) && entities.every((each) => name in each),
    )
    .map(([name]) => [name, `${name} (live)`] as const);
  const choices = [...EVENT_NAMES.map((name) => [name, name] as const), ...live];
  const addVariable = (typed: string): void => {
    const name = `_${typed.trim().replace(/^_/, "")}`;
    if (!/^[\p{L}\p{N}_]{2,}$/u.test(name))
      notify("error", "A variable's name is made of letters, digits and _.");
    else
      void setScript(
        entities.filter(({ scripts }) => !(name in scripts)).map(({ id }) => id),
        name,
        "0",
      );
  };
  return (
    <Section key={ids.join()} title="Scripts" isOpen={shared.length > 0}>
      {shared.map(([name, source]) => (
        <ScriptField key={name} ids={ids} name={name} source={source} />
      ))}
      <Select
        label="Add a script"
        help="A handler runs at its event. A live property is worked out in every step."
        placeholder="choose"
        value={undefined}
        options={choices.filter(([name]) => !shared.some(([each]) => each === name))}
        onChange={(name) => setScript(ids, name, firstSource(name))}
      />
      <TextField
        label="Add a variable"
        help="Type its name, and press Enter."
        value=""
        onChange={addVariable}
      />
    </Section>
  );
}

function ScriptField({
  ids,
  name,
  source,
}: {
  ids: readonly number[];
  name: string;
  source: string;
}): JSX.Element {
  const keep = (text: string): void => void setScript(ids, name, text);
  return (
    <div class="script-field">
      <div class="row">
        <code>{name}</code>
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => setScript(ids, name, null)} />
      </div>
      <CodeField label={name} entity={ids[0]} value={source} onRun={keep} onChange={keep} />
    </div>
  );
}
