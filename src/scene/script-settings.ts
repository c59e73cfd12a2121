import { texts } from "./property.ts";

export const scriptSettings = {
  scripts: texts({ isHidden: true, help: "Thyme source by name: the variables and functions of Scene.my." }),
  globals: texts({
    isHidden: true,
    help: "Thyme source by name: global variables, and the scene's own handlers, such as Scene.postStep.",
  }),
  startup: texts({
    isHidden: true,
    help: "Thyme programs by name. They run once when the scene opens; after that, only what they did is kept.",
  }),
};
