// Scenes kept in the browser. Every opening of a scene saves under a key of its own, so no tab can overwrite
// another's work.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

export interface StoredScene {
  readonly key: string;
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  /** Kept until it is deleted. Of the others, only the newest stay. */
  readonly isPinned: boolean;
}

export interface SceneFiles {
  readonly present: Uint8Array;
  /** What a reset returns to, if time has run. */
  readonly start?: Uint8Array;
}

interface Schema extends DBSchema {
  scenes: { key: string; value: StoredScene };
  files: { key: string; value: SceneFiles };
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

export const storedFiles = (key: string): Promise<SceneFiles | undefined> =>
  withStore((database) => database.get("files", key));

export const forgetScene = (key: string): Promise<void> =>
  withStore(async (database) => {
    await database.delete("scenes", key);
    await database.delete("files", key);
  });

/** If there is no room, what was stored before stays as it was. */
export async function storeScene(scene: StoredScene, files: SceneFiles): Promise<void> {
  await withStore(async (database) => {
    await database.put("files", files, scene.key);
    await database.put("scenes", scene);
  });
  for (const { key } of (await storedScenes()).filter(({ isPinned }) => !isPinned).slice(MOST_AUTOSAVES))
    await forgetScene(key);
}
