// The pages of the manual that are written from declarations.
import { gallery } from "#generated/gallery";
import { kinds } from "../src/scene/kinds/index.ts";
import { type Properties, type Property, saveNumber } from "../src/scene/property.ts";
import { cameraProperties, worldProperties } from "../src/scene/settings.ts";

const NOTICE = "<!-- `npm run reference` writes this page. -->";

const cell = (text: string): string => text.replaceAll("|", "\\|").replaceAll("<", "&lt;");
const row = (...cells: string[]): string => `| ${cells.join(" | ")} |`;

function bound(value: number): string {
  const isRound = value !== 0 && /^-?1e/.test(value.toExponential());
  return isRound && Math.abs(Math.log10(Math.abs(value))) > 4
    ? value.toExponential().replace("+", "")
    : String(saveNumber(value));
}

function valuesOf({ type, choices, range }: Property<unknown>): string {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(", ");
  return range && range[1] !== Number.MAX_VALUE ? `${type}, ${range.map(bound).join(" to ")}` : type;
}

function defaultOf(property: Property<unknown>): string {
  if (property.default === undefined) return "required";
  const rounded = (_key: string, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value;
  return `\`${JSON.stringify(property.save(property.default), rounded)}\``;
}

const rowsOf = (properties: Properties): string[] =>
  Object.entries(properties).map(([name, each]) =>
    row(`\`${name}\``, valuesOf(each), each.unit ?? "", defaultOf(each), cell(each.help)),
  );

const table = (rows: readonly string[]): string =>
  [row("Property", "Values", "Unit", "Default", "Meaning"), row(...Array(5).fill("---")), ...rows].join("\n");

/** Rows that all of a family's kinds have are listed once. */
const FAMILIES: Readonly<Record<string, readonly string[]>> = {
  "Every entity": [...kinds.keys()],
  "Every shape": ["circle", "box", "polygon", "plane"],
  "Every joint": ["hinge", "fixjoint", "spring", "rope", "pulley", "slider"],
};

function propertiesPage(): string {
  const remaining = new Map([...kinds].map(([name, { properties }]) => [name, rowsOf(properties)]));
  const shared = Object.entries(FAMILIES).map(([title, members]) => {
    const lists = members.map((name) => remaining.get(name) ?? []);
    const common = lists[0].filter((line) => lists.every((list) => list.includes(line)));
    for (const [index, name] of members.entries())
      remaining.set(
        name,
        lists[index].filter((line) => !common.includes(line)),
      );
    return `## ${title}\n\n${table(common)}`;
  });
  const own = [...kinds].map(([name, { help }]) => {
    const family = Object.keys(FAMILIES).findLast((title) => FAMILIES[title].includes(name)) ?? "";
    const rows = remaining.get(name) ?? [];
    const link = `[${family.toLowerCase()}](#${family.toLowerCase().replace(" ", "-")})`;
    return `## ${name}\n\n${help} It has the properties of ${link}${rows.length > 0 ? `, and these.\n\n${table(rows)}` : "."}`;
  });
  return [
    "# Properties",
    NOTICE,
    'These names are used in [scene files](formats.md#scene-files), edits, `--set` and logic components. A vector is `[x, y]`. A colour is `"#rrggbb"`, `"#rrggbbaa"`, or three or four numbers from 0 to 1. A reference is an entity\'s id. A property whose default is `null` may be left without a value.',
    [...kinds.keys()].map((name) => `[${name}](#${name.toLowerCase()})`).join(" · "),
    `## World settings\n\n${table(rowsOf(worldProperties))}`,
    `## Camera\n\n${table(rowsOf(cameraProperties))}`,
    ...shared,
    ...own,
  ].join("\n\n");
}

function galleryPage(): string {
  const topics = [...new Set(gallery.map(({ topic }) => topic))].map((topic) => {
    const rows = gallery
      .filter((entry) => entry.topic === topic)
      .map(({ name, title, description }) =>
        row(
          `<img src="../examples/thumbnails/${name}.webp" width="224" alt="">`,
          `**${cell(title)}** (\`${name}\`). ${cell(description).replaceAll("\n", " ")}`,
        ),
      );
    return [`## ${topic}\n`, row("Picture", "Scene"), row("---", "---"), ...rows].join("\n");
  });
  return [
    "# Gallery",
    NOTICE,
    "Open these from the app's Gallery panel, or by name: `jostle orbits`.",
    ...topics,
  ].join("\n\n");
}

export const referencePages = (): Record<string, string> => ({
  "docs/properties.md": `${propertiesPage()}\n`,
  "docs/gallery.md": `${galleryPage()}\n`,
});
