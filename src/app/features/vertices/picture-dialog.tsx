import { signal } from "@preact/signals";
import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { decodePicture, pictureFormat } from "../../../formats/picture/index.ts";
import { pictureObjects, pictureProperties } from "../../../formats/picture/objects.ts";
import { readValues } from "../../../scene/values.ts";
import { view } from "../../camera.ts";
import { Button, PropertyFields } from "../../controls/index.ts";
import { askForFile } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { edit } from "../../state.ts";

const options = signal(readValues(pictureProperties, {}, "the options"));

async function insert(close: () => void): Promise<void> {
  const file = await askForFile(pictureFormat.endings.join());
  if (!file) return;
  close();
  const entities = await attempt(`${file.name} was not inserted`, async () =>
    pictureObjects(decodePicture(new Uint8Array(await file.arrayBuffer())), view.value.center, options.value),
  );
  if (entities) await edit({ type: "add", entities });
}

export function PictureDialog({ close }: { close(): void }): JSX.Element {
  return (
    <>
      <PropertyFields
        properties={pictureProperties}
        values={options.value}
        onChange={(values) => {
          options.value = { ...options.value, ...values };
        }}
      />
      <Button label="Choose a picture…" icon={ImagePlus} isPrimary onClick={() => insert(close)} />
    </>
  );
}
