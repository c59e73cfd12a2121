import { writeFileSync } from "node:fs";
import { referencePages } from "./reference.ts";

for (const [path, text] of Object.entries(referencePages())) writeFileSync(path, text);
