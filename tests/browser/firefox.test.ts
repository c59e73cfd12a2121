// Firefox is not driven from outside: it opens a page that works the app, and posts back what it found.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { filesIn, serveFiles } from "../../src/cli/server.ts";
import { jostle, root, scratchFolder } from "../support/cli.ts";

const firefox = ["firefox-esr", "firefox"].find((name) => spawnSync(name, ["--version"]).status === 0);
const SCENES = ["tests/scene/versions/1.jostle", "examples/welcome.jostle", "examples/harbour.jostle"];
const STEPS = 240;

/** Runs in the page, beside the app. */
async function hashesInApp(files, count) {
  while (!(globalThis.jostleApp?.client.frame.value?.time > 0.2))
    await new Promise((go) => setTimeout(go, 50));
  const { client } = jostleApp;
  const hashes = [];
  for (const file of files) {
    await client.execute({ type: "pause" });
    await client.execute({ type: "open", bytes: new TextEncoder().encode(file) });
    await client.execute({ type: "step", count });
    hashes.push((await client.execute({ type: "report" })).hash);
  }
  return hashes;
}

test.skipIf(!firefox && process.env.CI !== "true")(
  "the app plays in Firefox, with Node's hashes",
  async () => {
    const paths = SCENES.map((path) => join(root, path));
    const contents = JSON.stringify(paths.map((path) => readFileSync(path, "utf8")));
    const check = `const post = (result) => fetch("result", { method: "POST", body: JSON.stringify(result) });
    addEventListener("error", ({ message }) => post(message));
    (${hashesInApp})(${contents}, ${STEPS}).catch(String).then(post);`;
    const files = filesIn(join(root, "dist/app"));
    const page = String(files.get("/index.html")).replace(
      "</head>",
      '<script src="check.js"></script></head>',
    );
    files.set("/index.html", Buffer.from(page)).set("/check.js", Buffer.from(check));
    const server = await serveFiles(files, 0);
    const result = new Promise((resolve) =>
      server.prependListener("request", (request) => request.url === "/result" && resolve(text(request))),
    );
    const { port } = server.address();

    // With our server as its proxy, Firefox's own background requests go nowhere.
    const proxy = {
      type: 1,
      http: "127.0.0.1",
      http_port: port,
      ssl: "127.0.0.1",
      ssl_port: port,
      failover_direct: false,
      allow_bypass: false,
    };
    const preferences = Object.entries(proxy).map(
      ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
    );
    const profile = scratchFolder({ "user.js": preferences.join("\n") })();
    const browser = spawn(
      firefox,
      ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${port}/`],
      {
        stdio: "ignore",
        env: { ...process.env, HOME: profile },
      },
    );
    const closed = once(browser, "close");
    onTestFinished(async () => {
      browser.kill();
      await closed;
      server.close();
    });

    const inNode = paths.map(
      (path) => JSON.parse(jostle("run", path, "--steps", STEPS, "--json").stdout).hash,
    );
    expect(JSON.parse(await result)).toEqual(inNode);
  },
);
