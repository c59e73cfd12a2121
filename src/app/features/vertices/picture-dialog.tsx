import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { pictureProperties } from "../../../formats/picture/build.ts";
import { builderProperties } from "../../../scene/vertex-builders.ts";
import { view } from "../../camera.ts";
import { Button, PropertyFields, Select } from "../../controls/index.ts";
import { askForFile, bytesOfFile, insertBytes } from "../../files.ts";
import { attempt } from "../../notices.tsx";
import { phyzScale, setVertexOptions, vertexOptions } from "../../vertex-options.ts";

async function insert(close: () => void): Promise<void> {
  const file = await askForFile(".png,.bmp,.jpg,.jpeg");
  if (!file) return;
  close();
  await attempt(`${file.name} was not inserted`, async () =>
    insertBytes(file.name, await bytesOfFile(file), view.value.center),
  );
}

const { body, scale, spacing, autoConnect } = pictureProperties;
const { lineWidth } = builderProperties;

const BODIES = [
  ["automatic", "Whichever suits it"],
  ["skin", "One soft body"],
  ["colors", "An object for each colour"],
  ["rigid", "A rigid shape"],
] as const;

export function PictureDialog({ close }: { close(): void }): JSX.Element {
  const values = vertexOptions.value;
  return (
    <>
      <p class="hint">
        A photo becomes one body that shows it, and flat colour art an object for each colour. A plain
        background is left out. A picture that you paste or drop is built in the same way.
      </p>
      <Select
        label="Make it"
        help={body.help}
        options={BODIES}
        value={values.body}
        onChange={(chosen) => setVertexOptions({ body: chosen })}
      />
      <PropertyFields
        properties={{ phyzScale, ...(values.phyzScale ? { lineWidth } : { scale }), spacing, autoConnect }}
        values={values}
        onChange={setVertexOptions}
      />
      <div class="row">
        <Button label="Choose a picture…" icon={ImagePlus} isPrimary onClick={() => insert(close)} />
      </div>
    </>
  );
}
