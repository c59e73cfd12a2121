// Which entities touch, read from the kernel's last pass. This is for events, and changes nothing.

import { constants, layouts } from "#generated/vertices-kernel";
import { kernelRecord } from "../../base/kernel-record.ts";
import { hypot } from "../../base/math.ts";
import { add, dot, pointAt, scale, type Vector } from "../../base/vector.ts";
import { type Arrangement, ownerOf } from "./arrangement.ts";
import type { VertexKernel } from "./kernel.ts";
import type { Proxies } from "./proxies.ts";
import { LANES } from "./rod-colors.ts";
import { MOTION_BYTES } from "./upload.ts";

/** Metres. Rims this close count as touching, so that a resting contact does not flicker. */
export const TOUCHING_GAP = 0.002;

export interface VertexContact {
  readonly id: number;
  /** An object, or the owner of a proxy's piece. */
  readonly other: number;
  readonly point: Vector;
  /** From `id` to `other`. */
  readonly normal: Vector;
  /** How fast they were closing. */
  readonly speed: number;
  /** Whether they touched as the step began. */
  readonly wasTouching: boolean;
}

/** One contact for each two entities that touch. `velocities` are the vertices' from before the step. */
export function findContacts(
  kernel: VertexKernel,
  arrangement: Arrangement,
  proxies: Proxies,
  velocities: Float32Array,
): VertexContact[] {
  const { state, memory } = kernel;
  const positions = kernel.floats("positions", 2 * state.count);
  const motions = kernel.floats("motions", 4 * state.count);
  const contacts = new Map<string, VertexContact>();
  const note = (
    vertex: number,
    other: number,
    normal: Vector,
    otherSpeed: number,
    startGap: number,
  ): void => {
    const { id } = ownerOf(arrangement, vertex).object;
    const speed = Math.max(dot(pointAt(velocities, vertex), normal) - otherSpeed, 0);
    const key = `${id} ${other}`;
    if (id === other) return;
    const known = contacts.get(key);
    const wasTouching = startGap < TOUCHING_GAP || known?.wasTouching === true;
    if (known && speed <= known.speed) {
      if (wasTouching !== known.wasTouching) contacts.set(key, { ...known, wasTouching });
      return;
    }
    contacts.set(key, {
      id,
      other,
      normal,
      speed,
      wasTouching,
      point: add(pointAt(positions, vertex), scale(normal, constants.RADIUS)),
    });
  };

  const contact = kernelRecord(layouts.Contact, memory, 0);
  for (let index = 0; index < state.contactCount; index++) {
    contact.address = state.contacts + index * layouts.Contact.bytes;
    const { vertex, normalX, normalY, lever } = contact;
    const { movedX, movedY, turned } = proxies.at(contact.proxy);
    const advance = normalX * movedX + normalY * movedY + lever * turned;
    if (
      contact.gap + normalX * motions[4 * vertex] + normalY * motions[4 * vertex + 1] - advance <
      TOUCHING_GAP
    )
      note(vertex, contact.owner >>> 0, [-normalX, -normalY], -advance / state.stepSeconds, contact.gap);
  }

  if (state.firstWater === 0 || arrangement.ordered.length < 2) return [...contacts.values()];
  const band = kernelRecord(layouts.Band, memory, 0);
  const blockWords = constants.PAIR_BLOCK_BYTES / 4;
  for (let index = 0; index < state.bandCount; index++) {
    band.address = state.bands + index * layouts.Band.bytes;
    const start =
      state.pairBlocks + band.firstSlot * constants.BLOCKS_PER_VERTEX * constants.PAIR_BLOCK_BYTES;
    const words = new Int32Array(memory.buffer, start, band.blockCount * blockWords);
    for (let block = 0; block < words.length; block += blockWords) {
      for (let lane = block; lane < block + LANES; lane++) {
        const a = Math.min(words[lane], words[lane + LANES]) / MOTION_BYTES;
        const b = Math.max(words[lane], words[lane + LANES]) / MOTION_BYTES;
        if (a === b) continue;
        const [x, y] = [positions[2 * b] - positions[2 * a], positions[2 * b + 1] - positions[2 * a + 1]];
        const span = hypot(x, y);
        if (span === 0 || span > constants.DIAMETER + TOUCHING_GAP) continue;
        const normal: Vector = [x / span, y / span];
        const startSpan = hypot(
          x - motions[4 * b] + motions[4 * a],
          y - motions[4 * b + 1] + motions[4 * a + 1],
        );
        note(
          a,
          ownerOf(arrangement, b).object.id,
          normal,
          dot(pointAt(velocities, b), normal),
          startSpan - constants.DIAMETER,
        );
      }
    }
  }
  return [...contacts.values()];
}

/** The water particles that are beside the pieces of these owners. */
export function waterTouching({ state, memory }: VertexKernel, owners: ReadonlySet<number>): number[] {
  const contact = kernelRecord(layouts.Contact, memory, 0);
  const particles: number[] = [];
  for (let index = 0; index < state.contactCount; index++) {
    contact.address = state.contacts + index * layouts.Contact.bytes;
    if (contact.vertex >= state.firstWater && owners.has(contact.owner >>> 0)) particles.push(contact.vertex);
  }
  return particles;
}
