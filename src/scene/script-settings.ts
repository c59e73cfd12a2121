import { texts } from "./property.ts";

export const scriptSettings = {
  scripts: texts({ help: "Thyme source by name: the variables and functions of Scene.my." }),
};
