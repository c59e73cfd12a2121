// Lists every scene of examples/ with its title, so that the gallery can show them without loading any.
// examples/gallery.json gives their order, their topics, and the seconds after which each thumbnail is drawn.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { readText, root, write } from "./files.js";

const UNLISTED = { topic: "More", seconds: 1 };

const TYPES = `export const gallery: readonly {
  readonly name: string;
  readonly topic: string;
  readonly title: string;
  readonly description: string;
  readonly seconds: number;
}[];
`;

export function generateGallery() {
  const listed = new Map(
    Object.entries(JSON.parse(readText("examples/gallery.json"))).flatMap(([topic, scenes]) =>
      Object.entries(scenes).map(([name, seconds]) => [name, { topic, seconds }]),
    ),
  );
  const present = readdirSync(join(root, "examples"))
    .filter((file) => file.endsWith(".jostle"))
    .map((file) => basename(file, ".jostle"));
  const gallery = [...new Set([...listed.keys(), ...present.sort()])].map((name) => {
    const { title = name, description = "" } = JSON.parse(readText(`examples/${name}.jostle`)).world ?? {};
    return { name, title, description, ...(listed.get(name) ?? UNLISTED) };
  });
  write("generated/gallery.js", `export const gallery = ${JSON.stringify(gallery)};\n`);
  write("generated/gallery.d.ts", TYPES);
}
