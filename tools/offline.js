// A Vite plugin that makes the built app installable, and gives it a service worker that stores all of its files.
import { createHash } from "node:crypto";
import { readText } from "./files.js";

const MANIFEST = {
  name: "Jostle",
  description: "A physics sandbox in which you draw things and they move.",
  start_url: ".",
  display: "standalone",
  background_color: "#d9ebfa",
  theme_color: "#2f6fd0",
  icons: [{ src: "icon.svg", type: "image/svg+xml", sizes: "any" }],
};

/** `others` are files that the build puts beside the app by other means. */
export function offline(others) {
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    transformIndexHtml: () => [
      { tag: "link", attrs: { rel: "manifest", href: "./manifest.json" }, injectTo: "head" },
    ],
    generateBundle(_options, bundle) {
      const built = Object.keys(bundle).filter((name) => name !== "index.html");
      const files = ["./", "manifest.json", "icon.svg", ...others, ...built.sort()];
      const version = createHash("sha256").update(files.join()).digest("hex").slice(0, 16);
      const preamble = `const VERSION = "${version}";\nconst FILES = ${JSON.stringify(files)};\n`;
      const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
      emit("manifest.json", JSON.stringify(MANIFEST));
      emit("icon.svg", readText("src/app/icon.svg"));
      emit("service-worker.js", preamble + readText("tools/service-worker.js"));
    },
  };
}
