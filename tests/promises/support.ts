import { readFileSync } from "node:fs";
import { migrate } from "../../src/scene/migrations.ts";

const SAMPLE = JSON.parse(readFileSync(new URL("../scene/versions/1.jostle", import.meta.url)));

/** What a kind of version 1 is called now. CHANGELOG.md lists those that have changed. */
export const presentKind = (kind) => migrate({ jostle: 1, entities: [{ kind }] }).entities[0].kind;

export const idInSample = (kind) => SAMPLE.entities.find((entity) => entity.kind === kind).id;
