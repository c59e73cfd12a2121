#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { InputError } from "../base/errors.ts";
import { addConvert } from "./convert.ts";
import { addGallery } from "./gallery.ts";
import { addInfo } from "./info.ts";
import { addPack } from "./pack.ts";
import { addRender } from "./render.ts";
import { addRpc } from "./rpc.ts";
import { addRun } from "./run.ts";
import { addServe } from "./serve.ts";

const [BAD_INPUT, BAD_USAGE] = [1, 2];

const program = new Command("jostle")
  .description("A physics sandbox. With no command, it serves the app on this machine and opens it.")
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .showHelpAfterError("Add --help to see how it is used.")
  .exitOverride();
for (const add of [addInfo, addRun, addRender, addConvert, addPack, addRpc, addGallery, addServe])
  add(program);

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else if (error instanceof InputError) {
    console.error(`jostle: ${error.message}`);
    process.exitCode = BAD_INPUT;
  } else throw error;
});
