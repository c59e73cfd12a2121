// Our own scenes: a strip of them on the first screen, and all of them in a dialog and a panel.
import { signal } from "@preact/signals";
import { LayoutGrid, X } from "lucide-preact";
import type { JSX } from "preact";
import { gallery } from "#generated/gallery";
import { InputError } from "../../../base/errors.ts";
import { actionNamed, perform } from "../../actions.ts";
import { hasBeenEdited } from "../../autosave.ts";
import { Button, IconButton, showDialog } from "../../controls/index.ts";
import type { Feature } from "../../feature.ts";
import { bytesOfFile, openBytes } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { fileName, panel, settings } from "../../state.ts";
import "./gallery.css";

type Entry = (typeof gallery)[number];

const FOLDER = "../../../../examples";
/** Addresses. A scene is fetched when it is chosen. */
const scenes = import.meta.glob<string>("../../../../examples/*.jostle", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});
const thumbnails = import.meta.glob<string>("../../../../examples/thumbnails/*.webp", {
  query: "?no-inline",
  import: "default",
  eager: true,
});

const IN_STRIP = ["engine", "prism", "jelly", "sand-garden", "wrecking-ball"];
const topics = [...new Set(gallery.map(({ topic }) => topic))];
const welcome = gallery.find(({ name }) => name === "welcome");
const isStripClosed = signal(false);

function open({ name, title }: Entry): Promise<unknown> {
  return attempt(`${title} was not opened`, async () => {
    const response = await fetch(scenes[`${FOLDER}/${name}.jostle`]);
    if (!response.ok) throw new InputError(`the server answered ${response.status}`);
    await openBytes(`${name}.jostle`, await bytesOfFile(await response.blob()));
  });
}

function Card({ entry, onChosen }: { readonly entry: Entry; onChosen?(): void }): JSX.Element {
  const choose = (): void => {
    onChosen?.();
    void open(entry);
  };
  return (
    <button type="button" class="gallery-card" onClick={choose}>
      <img src={thumbnails[`${FOLDER}/thumbnails/${entry.name}.webp`]} alt="" loading="lazy" />
      <strong>{entry.title}</strong>
      <span>{entry.description}</span>
    </button>
  );
}

function Gallery({ close }: { close?(): void }): JSX.Element {
  return (
    <>
      {topics.map((topic) => (
        <section key={topic} class="gallery-topic">
          <h3>{topic}</h3>
          {gallery.map(
            (entry) => entry.topic === topic && <Card key={entry.name} entry={entry} onChosen={close} />,
          )}
        </section>
      ))}
    </>
  );
}

const showGallery = (): void => showDialog("Gallery", Gallery, true);

/** It stays until the user does something of their own. */
function Strip(): JSX.Element | null {
  const isFirstScreen = fileName.value === "" && settings.value?.title === welcome?.title && !hasBeenEdited();
  if (!isFirstScreen || isStripClosed.value || panel.value) return null;
  const guide = actionNamed("Build a car");
  const close = (): void => {
    isStripClosed.value = true;
  };
  return (
    <section class="panel gallery-strip" aria-label="Scenes to try">
      {gallery.map((entry) => IN_STRIP.includes(entry.name) && <Card key={entry.name} entry={entry} />)}
      <Button label={`All ${gallery.length} scenes`} icon={LayoutGrid} onClick={showGallery} />
      <Button label={guide.label} icon={guide.icon} isPrimary onClick={() => perform(guide)} />
      <IconButton icon={X} label="Hide these scenes" onClick={close} />
    </section>
  );
}

export const feature: Feature = {
  Overlay: Strip,
  panels: [{ title: "Gallery", icon: LayoutGrid, Content: () => <Gallery /> }],
  actions: [{ label: "Gallery…", icon: LayoutGrid, menu: "File", section: "opening", run: showGallery }],
};
