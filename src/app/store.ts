// Scenes kept in the browser, one entry for each piece of work.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { WorkFiles } from "../runtime/protocol.ts";

export interface StoredScene {
  readonly key: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** Kept until it is deleted. Of the others, only the newest stay. */
  readonly isPinned: boolean;
  /** How often it has been written. The first release wrote no count. */
  readonly writes?: number;
}

interface Schema extends DBSchema {
  scenes: { key: string; value: StoredScene };
  files: { key: string; value: WorkFiles };
}

const MOST_AUTOSAVES = 20;

/** A connection is never left open, where it could block another tab. */
async function withStore<Result>(work: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const database = await openDB<Schema>("jostle", 1, {
    upgrade(created) {
      created.createObjectStore("scenes", { keyPath: "key" });
      created.createObjectStore("files");
    },
  });
  return work(database).finally(() => database.close());
}

export const newKey = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** From the newest to the oldest. */
export const storedScenes = (): Promise<StoredScene[]> =>
  withStore(async (database) => (await database.getAll("scenes")).sort((a, b) => b.savedAt - a.savedAt));

export const storedFiles = (key: string): Promise<WorkFiles | undefined> =>
  withStore((database) => database.get("files", key));

export const forgetScene = (key: string): Promise<void> =>
  withStore(async (database) => {
    await database.delete("scenes", key);
    await database.delete("files", key);
  });

/**
 * Writes over the entry that `scene` was read from, unless another tab has done so since. Then both are kept, and
 * this one goes on under a new key. If there is no room, what was stored before stays as it was.
 */
export async function storeScene(scene: StoredScene, files: WorkFiles): Promise<StoredScene> {
  const written = await withStore(async (database) => {
    const transaction = database.transaction(["scenes", "files"], "readwrite");
    const write = async (): Promise<StoredScene> => {
      const present = await transaction.objectStore("scenes").get(scene.key);
      const key = present && present.writes !== scene.writes ? newKey() : scene.key;
      const entry = { ...scene, key, savedAt: Date.now(), writes: (scene.writes ?? 0) + 1 };
      await transaction.objectStore("files").put(files, key);
      await transaction.objectStore("scenes").put(entry);
      return entry;
    };
    const [entry] = await Promise.all([write(), transaction.done]);
    return entry;
  });
  for (const { key } of (await storedScenes()).filter(({ isPinned }) => !isPinned).slice(MOST_AUTOSAVES))
    await forgetScene(key);
  return written;
}
