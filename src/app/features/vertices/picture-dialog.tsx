import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { pictureProperties } from "../../../formats/picture/objects.ts";
import { view } from "../../camera.ts";
import { Button, PropertyFields } from "../../controls/index.ts";
import { askForFile, bytesOfFile, insertBytes } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { setVertexOptions, vertexOptions } from "../../vertex-options.ts";

async function insert(close: () => void): Promise<void> {
  const file = await askForFile(".png,.bmp,.jpg,.jpeg");
  if (!file) return;
  close();
  await attempt(`${file.name} was not inserted`, async () =>
    insertBytes(file.name, await bytesOfFile(file), view.value.center),
  );
}

export function PictureDialog({ close }: { close(): void }): JSX.Element {
  return (
    <>
      <p class="hint">
        Each patch of one colour becomes an object, and the colour of the picture's edge is left out. A
        picture that you paste or drop is built in the same way.
      </p>
      <PropertyFields
        properties={pictureProperties}
        values={vertexOptions.value}
        onChange={setVertexOptions}
      />
      <div class="row">
        <Button label="Choose a picture…" icon={ImagePlus} isPrimary onClick={() => insert(close)} />
      </div>
    </>
  );
}
