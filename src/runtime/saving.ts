import { add } from "../base/vector.ts";
import { saveFile } from "../formats/index.ts";
import { TRACKED_GROUP } from "../scene/kinds/group.ts";
import type { Scene } from "../scene/scene.ts";
import type { Camera } from "../scene/settings.ts";
import { shiftBetween } from "./editing/outlines.ts";
import type { Arguments, Reply } from "./protocol.ts";
import type { Session } from "./session.ts";

type SavingHandlers = {
  [Name in "save" | "saveStart" | "saveWork"]: (command: Arguments<Name>) => Reply<Name>;
};

/** A view that has followed something goes back with it. */
function cameraAtStart(camera: Camera, { world, work }: Session): Camera {
  const followed = [...world.declared()].flatMap((entity) =>
    entity.kind === "group" && entity.name === TRACKED_GROUP ? entity.members : [],
  );
  return { ...camera, center: add(camera.center, shiftBetween(world, work.start, followed)) };
}

export function savingHandlers(session: () => Session): SavingHandlers {
  const save = (scene: Scene, name: string, camera: Camera | undefined) =>
    saveFile(camera ? { ...scene, camera: { ...camera, size: camera.size ?? null } } : scene, name);
  const handlers: SavingHandlers = {
    save: ({ name, camera }) => save(session().simulation.toScene(), name, camera),
    saveStart: ({ name, camera }) =>
      save(session().work.start.toScene(), name, camera && cameraAtStart(camera, session())),
    saveWork({ camera }) {
      const command = { name: ".jostle", camera };
      const start = handlers.saveStart(command);
      if (session().isAtStart) return { present: start.bytes, warnings: start.warnings };
      const present = handlers.save(command);
      const warnings = [...new Set([...start.warnings, ...present.warnings])];
      return { present: present.bytes, start: start.bytes, warnings };
    },
  };
  return handlers;
}
