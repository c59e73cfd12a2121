// Spring models: their tools, their panel and their files.
import { Download, FilePlus2, Waypoints } from "lucide-preact";
import { decodeText } from "../../../base/bytes.ts";
import { InputError } from "../../../base/errors.ts";
import { checkSize, limits } from "../../../base/limits.ts";
import { xspringiesFormats } from "../../../formats/xspringies/index.ts";
import type { Feature } from "../../feature.ts";
import { askForFile, saveScene } from "../../files.ts";
import { notify } from "../../notices.tsx";
import { edit } from "../../state.ts";
import { linkTool, massTool } from "./building-tools.tsx";
import { act, choose, currentModel, latestMassIds } from "./chosen.ts";
import { ChosenFields, massActions, SpringPanel } from "./panel.tsx";
import "./springs.css";

/** The file's masses and springs join the current model, and are selected. */
async function insertModel(): Promise<void> {
  const [format] = xspringiesFormats;
  const file = await askForFile(format.endings.join());
  if (!file) return;
  checkSize(file.size, limits.fileBytes, file.name);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!format.recognizes(bytes, decodeText(bytes)))
    throw new InputError(`${file.name} is not ${format.description}`);
  const warnings: string[] = [];
  const [model] = format.read(bytes, (warning) => warnings.push(warning)).entities;
  if (warnings.length > 0) notify("note", `${file.name}: ${warnings.join("\n")}`);
  const host = currentModel.value?.model;
  const added = await (host
    ? act(host.id, { type: "insert", model })
    : edit({ type: "add", entities: [model] }));
  const id = host?.id ?? added?.[0];
  if (id !== undefined) choose(id, (await latestMassIds(id)).slice(host?.massIds.length));
}

export const feature: Feature = {
  tools: [linkTool, massTool],
  InspectorBasics: ChosenFields,
  panels: [{ title: "Spring model", icon: Waypoints, Content: SpringPanel }],
  actions: [
    {
      label: "Insert a spring model…",
      icon: FilePlus2,
      menu: "File",
      section: "inserting",
      run: insertModel,
    },
    {
      label: "Export the spring model",
      icon: Download,
      menu: "File",
      section: "saving",
      isEnabled: () => currentModel.value !== undefined,
      run: () => saveScene(".xsp"),
    },
    ...massActions,
  ],
};
