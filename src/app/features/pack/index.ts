import { Package } from "lucide-preact";
import { packPage } from "../../../formats/packed-page.ts";
import { currentCamera } from "../../camera.ts";
import type { Feature } from "../../feature.ts";
import { download, nameWith, showWarnings } from "../../files.ts";
import { client, settings } from "../../state.ts";

/** The page plays the scene from its start, as the view shows it now. */
async function pack(): Promise<void> {
  const response = await fetch("jostle-player.js");
  if (!response.ok || response.headers.get("Content-Type")?.includes("html"))
    throw new Error("the player is not beside the app, as it is in a build");
  const { bytes, warnings } = await client.execute({
    type: "saveStart",
    name: "scene.jostle",
    camera: currentCamera(),
  });
  download(nameWith(".html"), packPage(bytes, settings.value?.title ?? "", await response.text()));
  showWarnings(nameWith(".html"), warnings);
}

export const feature: Feature = {
  actions: [{ label: "Pack as a web page", icon: Package, menu: "File", section: "share", run: pack }],
};
