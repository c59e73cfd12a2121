import type { Scene } from "../../scene/scene.ts";
import { Footprint } from "../footprint.ts";
import type { Moment } from "../history.ts";
import { isEmpty, joined, NO_PATCH, type Patch, Start } from "./start.ts";

/** Memory for the versions of the start that only Undo and Redo still need. Beyond it, the oldest are forgotten. */
const UNDO_BYTES = 256 * 1024 * 1024;

/** Where Undo or Redo puts the world: at a moment of this run, at a kept moment of an earlier one, or at the start. */
export type Place = { readonly moment: Moment } | { readonly scene: Scene } | "start";

/** Edits that are undone together, with what they did to the start. */
export interface Gesture {
  readonly before: Place;
  readonly after: Place;
  readonly forward: Patch;
  readonly backward: Patch;
  readonly isPlay: boolean;
}

export const momentOf = (place: Place | undefined): Moment | undefined =>
  typeof place === "object" && "moment" in place ? place.moment : undefined;

/** A start and the gestures that made it. It outlasts each run, so Undo goes on past a reset. */
export class Work {
  readonly start: Start;
  /** From the oldest on. */
  done: Gesture[] = [];
  /** The next to be redone is the last. */
  undone: Gesture[] = [];
  private readonly footprint = new Footprint();
  private readonly held = new Map<Gesture, object>();

  constructor(scene: Scene) {
    this.start = new Start(scene);
  }

  /** Applies a patch as a new gesture, or as more of the last one. */
  make(patch: Patch, places: Pick<Gesture, "before" | "after" | "isPlay">, continues: boolean): void {
    this.forgetUndone();
    const backward = this.start.apply(patch);
    const last = continues && momentOf(this.done.at(-1)?.after) ? this.done.pop() : undefined;
    const gesture = last
      ? {
          ...last,
          after: places.after,
          forward: joined([last.forward, patch]),
          backward: joined([backward, last.backward]),
        }
      : { ...places, forward: patch, backward };
    this.done.push(gesture);
    this.hold(gesture);
    if (last) this.letGo(last);
    while (this.done.length > 1 && this.footprint.bytes > UNDO_BYTES)
      this.letGo(this.done.shift() as Gesture);
  }

  private hold(gesture: Gesture): void {
    const { forward, backward } = gesture;
    // A footprint does not look far into maps, so the entities are handed to it in a list.
    const parts = [
      gesture.before,
      gesture.after,
      forward.rest,
      backward.rest,
      ...forward.entities.values(),
      ...backward.entities.values(),
    ];
    this.held.set(gesture, parts);
    this.footprint.add(parts);
  }

  private letGo(gesture: Gesture): void {
    this.footprint.remove(this.held.get(gesture) as object);
    this.held.delete(gesture);
  }

  undo(): Place {
    const gesture = this.done.pop() as Gesture;
    this.undone.push(gesture);
    this.start.takeBack(gesture.backward);
    return gesture.before;
  }

  redo(): Place {
    const gesture = this.undone.pop() as Gesture;
    this.done.push(gesture);
    this.start.apply(gesture.forward);
    return gesture.after;
  }

  forgetUndone(): void {
    for (const gesture of this.undone.splice(0)) this.letGo(gesture);
  }

  /** Takes back the gestures that lie after a moment of this run, and returns them from the oldest on. */
  takeAhead(now: Moment): Gesture[] {
    const ahead: Gesture[] = [];
    while ((momentOf(this.done.at(-1)?.after)?.inputs ?? 0) > now.inputs) {
      this.undo();
      ahead.unshift(this.undone.at(-1) as Gesture);
    }
    this.forgetUndone();
    return ahead;
  }

  /** The run is over, and its moments with it. Gestures that were only play are forgotten. */
  endRun(): void {
    const outlasting = (gesture: Gesture): Gesture[] => {
      const [before, after] = [gesture.before, gesture.after].map((place) =>
        momentOf(place) ? "start" : place,
      );
      if (before === gesture.before && after === gesture.after) return [gesture];
      const kept = isEmpty(gesture.forward) ? [] : [{ ...gesture, before, after }];
      for (const each of kept) this.hold(each);
      this.letGo(gesture);
      return kept;
    };
    this.done = this.done.flatMap(outlasting);
    this.undone = this.undone.flatMap(outlasting);
  }

  /** Lets Undo return from a reset to the moment before it. */
  noteReset(scene: Scene): void {
    this.make(NO_PATCH, { before: { scene }, after: "start", isPlay: false }, false);
  }
}
