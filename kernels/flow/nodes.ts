// The sites that are solved in this step, four to a node: the members that are awake, and all that they touch.
// Nodes are in the order of their sites, with a blank one at each end.
import { all, either, maskOf, scaled, transpose } from "./lanes";
import {
  beside,
  duesAt,
  endByte,
  flow,
  motionAt,
  rowBytes,
  stressAt,
  stride,
  substanceAt,
  wordOf,
} from "./state";

/** kg/m: the mass of a wall, which nothing moves. */
const WALL_MASS: f32 = 1e12;
export const HEAVIEST_MOVING: f32 = 1e6;

/** Each site has a face on its left and one below. */
@unmanaged
export class Faces {
  /** m/s as the step begins, and as it ends. */
  start: v128;
  end: v128;
  /** What a substep adds to that: by itself, and for each N/m of pressure across it. */
  gain: v128;
  mobility: v128;
}

@unmanaged
export class Node {
  /** The fields of `Motion`, `Dues` and `Stress`. */
  velocityX: v128;
  velocityY: v128;
  dueRight: v128;
  dueUp: v128;
  dueLeft: v128;
  dueDown: v128;
  pressure: v128;
  settled: v128;
  felt: v128;
  borne: v128;
  /** Masks. A site that is neither is a wall. */
  isMember: v128;
  isOpen: v128;
  /** kg/m that go with each of the site's faces: half a member, nothing of an open site, or a wall's share. */
  mass: v128;
  drag: v128;
  site: i32;
  /** The addresses of the nodes above and below. */
  above: usize;
  below: usize;
  memberBits: i32;
}

/** A node is followed by two `Faces`. */
export const NODE_BYTES: i32 = 368;

export let firstNode: usize = 0;
export let endNode: usize = 0;

export function nodeAt(address: usize): Node {
  return changetype<Node>(address);
}

export function leftFaces(node: Node): Faces {
  return changetype<Faces>(changetype<usize>(node) + offsetof<Node>());
}

export function lowerFaces(node: Node): Faces {
  return changetype<Faces>(changetype<usize>(node) + offsetof<Node>() + offsetof<Faces>());
}

export function before(node: Node): Node {
  return nodeAt(changetype<usize>(node) - NODE_BYTES);
}

export function after(node: Node): Node {
  return nodeAt(changetype<usize>(node) + NODE_BYTES);
}

export function bitsAt(plane: usize, site: i32): i32 {
  return (i32(load<u8>(plane + (site >> 3))) >>> (site & 4)) & 15;
}

/** Sets the first bit of each node in the spare plane, and returns how many there are. */
export function countNodes(): i32 {
  let count = 0;
  for (let word = 0; word < endByte + rowBytes; word += 4) {
    let bits = wordOf(flow.awake, word) | beside(flow.awake, word);
    bits |= bits >>> 2;
    bits = (bits | (bits >>> 1)) & 0x11111111;
    store<i32>(flow.spare + word, bits);
    count += popcnt(bits);
  }
  return count;
}

function fill(node: Node, site: i32): void {
  const memberBits = bitsAt(flow.awake, site);
  const member = maskOf(memberBits);
  const open = maskOf(bitsAt(flow.open, site) & ~memberBits);
  const moving = maskOf(bitsAt(flow.moving, site) & bitsAt(flow.cover, site));
  const first = substanceAt(site);
  const second = substanceAt(site + 1);
  const third = substanceAt(site + 2);
  const fourth = substanceAt(site + 3);
  const density = f32x4(first.density, second.density, third.density, fourth.density);
  const firstTwo = v128.load(changetype<usize>(motionAt(site)));
  const lastTwo = v128.load(changetype<usize>(motionAt(site + 2)));
  transpose(changetype<usize>(node) + offsetof<Node>("dueRight"), changetype<usize>(duesAt(site)));
  transpose(changetype<usize>(node) + offsetof<Node>("pressure"), changetype<usize>(stressAt(site)));
  const wallMass = either(moving, node.pressure, v128.andnot(all(WALL_MASS), open));
  node.mass = either(member, scaled(density, flow.cellSize / 2), wallMass);
  node.drag = f32x4(first.drag, second.drag, third.drag, fourth.drag);
  node.velocityX = v128.and(i32x4.shuffle(firstTwo, lastTwo, 0, 2, 4, 6), v128.or(member, moving));
  node.velocityY = v128.and(i32x4.shuffle(firstTwo, lastTwo, 1, 3, 5, 7), v128.or(member, moving));
  node.dueUp = v128.and(node.dueUp, member);
  node.pressure = v128.and(node.pressure, member);
  node.settled = v128.and(node.settled, member);
  node.felt = v128.and(node.felt, member);
  node.borne = v128.and(node.borne, flow.suction > 0 ? v128.or(member, open) : member);
  node.isMember = member;
  node.isOpen = open;
  node.site = site;
  node.memberBits = memberBits;
}

/** `room` holds two more nodes than `countNodes` has just found. */
export function gatherNodes(room: usize): void {
  firstNode = endNode = room + NODE_BYTES;
  for (let word = 0; word < endByte + rowBytes; word += 4) {
    for (let bits = wordOf(flow.spare, word); bits !== 0; bits &= bits - 1) {
      const site = (word << 3) + ctz(bits);
      const node = nodeAt(endNode);
      fill(node, site);
      store<usize>(flow.nodeAddresses + site, endNode);
      node.above = node.below = room;
      if (bitsAt(flow.spare, site - stride) & 1) {
        node.below = load<usize>(flow.nodeAddresses + site - stride);
        nodeAt(node.below).above = endNode;
      }
      endNode += NODE_BYTES;
    }
  }
  memory.fill(room, 0, NODE_BYTES);
  memory.fill(endNode, 0, NODE_BYTES);
}
