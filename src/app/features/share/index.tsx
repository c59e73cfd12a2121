import { Link } from "lucide-preact";
import { messageOf } from "../../../base/errors.ts";
import { fileIn, fragmentOf, holdsScene } from "../../../formats/link.ts";
import { currentCamera } from "../../camera.ts";
import { showDialog } from "../../controls/index.ts";
import type { Feature } from "../../feature.ts";
import { openBytes, showWarnings } from "../../files.ts";
import { notify } from "../../notices.tsx";
import { client } from "../../state.ts";
import { Sharing } from "./dialog.tsx";
import "./share.css";

/** Milliseconds after the page has loaded. Storing the rest of the app must not slow its start. */
const OFFLINE_DELAY = 2000;

let isOpeningLink = false;

async function share(): Promise<void> {
  const { bytes, warnings } = await client.execute({
    type: "saveStart",
    name: ".jostle",
    camera: currentCamera(),
  });
  showWarnings("The link", warnings);
  const fragment = fragmentOf(bytes);
  showDialog("Share", () => <Sharing fragment={fragment} />);
}

/** A link that cannot be opened leaves the scene as it is: at the start, an empty one. */
async function openLink(): Promise<boolean> {
  const { hash } = location;
  if (!holdsScene(hash)) return false;
  try {
    isOpeningLink = true;
    await openBytes("Shared scene", fileIn(hash));
  } catch (error) {
    notify("error", `The link was not opened: ${messageOf(error)}`);
  }
  isOpeningLink = false;
  return true;
}

addEventListener("hashchange", () => void openLink());

// Once the scene is edited or replaced, a reload must bring back that work, and not the link's scene.
function forgetLink(): void {
  if (holdsScene(location.hash)) history.replaceState(null, "", location.pathname + location.search);
}
client.revision.subscribe((revision) => revision > 0 && forgetLink());

// Only a build has a manifest, and with it the service worker. Without either, the app needs its server.
if (document.querySelector('link[rel="manifest"]'))
  addEventListener("load", () =>
    setTimeout(
      () => navigator.serviceWorker?.register("service-worker.js").catch(console.warn),
      OFFLINE_DELAY,
    ),
  );

export const feature: Feature = {
  openFirst: openLink,
  onOpened: () => isOpeningLink || forgetLink(),
  actions: [{ label: "Share as a link…", icon: Link, menu: "File", section: "share", run: share }],
};
