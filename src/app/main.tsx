import { render } from "preact";
import welcome from "../../examples/welcome.jostle?raw";
import { encodeText } from "../base/bytes.ts";
import { messageOf } from "../base/errors.ts";
import { toWorldPoint } from "../render/view.ts";
import { onKeyDown } from "./actions.ts";
import { FileBar, TimeBar } from "./bars.tsx";
import { view } from "./camera.ts";
import { openFile, showOpened } from "./files.ts";
import { Notices, notify } from "./notices.tsx";
import { Stage } from "./stage.tsx";
import { client } from "./state.ts";

render(
  <>
    <Stage />
    <FileBar />
    <TimeBar />
    <Notices />
  </>,
  document.querySelector("#app") as HTMLElement,
);

addEventListener("keydown", onKeyDown);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  if (file) void openFile(file, toWorldPoint(view.value, [event.clientX, event.clientY]));
});

/** The file that the command line was given, or else our own scene. */
async function openFirstScene(): Promise<void> {
  const name = document.querySelector<HTMLMetaElement>('meta[name="jostle-file"]')?.content;
  if (name) return openFile(new File([await (await fetch("file")).blob()], decodeURIComponent(name)));
  await showOpened("", await client.execute({ type: "open", bytes: encodeText(welcome) }));
}

// For the browser's console and for tests. It is not part of the public interface.
Object.assign(globalThis, { jostleApp: { client, view } });

openFirstScene().catch((error: unknown) => notify("error", `Jostle could not start: ${messageOf(error)}`));
