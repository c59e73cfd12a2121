// Rigid shapes, extruded through their layers, and the joints between them.

import {
  type BufferGeometry,
  ExtrudeGeometry,
  Group,
  Matrix3,
  Mesh,
  MeshStandardMaterial,
  Shape as Outline,
  Path,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
  Vector2,
} from "three";
import { TAU } from "../../base/math.ts";
import { containsPoint, type Ring } from "../../base/polygon.ts";
import { isJoint, type Joint } from "../../scene/kinds/joints.ts";
import { isShape, type Shape } from "../../scene/kinds/shapes.ts";
import type { Textures } from "../../scene/scene.ts";
import { geometryOf } from "../../scene/shape-geometry.ts";
import { PLACE_NUMBERS, type RigidPicture } from "../../world/matter/rigid/picture.ts";
import { affordable } from "../textures.ts";
import { toColor } from "./batch.ts";
import type { Depths, Slab } from "./depths.ts";
import { addCoil, type Kit } from "./kit.ts";

/** Edges are cut back by this share of the shape's width or thickness, to catch the light. */
const BEVEL = 0.06;
/** What is in front in the flat view is up to this share thicker, so that overlapping faces do not flicker. */
const ORDER_RELIEF = 0.15;
/** A plane is drawn this many layer spacings long. */
const PLANE_SIZE = 2000;
const CIRCLE_SEGMENTS = 24;

/** A ring that lies inside an odd number of others is a hole in the innermost of them. */
function outlinesOf(shape: Shape): Outline[] {
  if (shape.kind === "circle") return [new Outline().absarc(0, 0, shape.radius, 0, TAU)];
  const { rings } = geometryOf(shape);
  const around = rings.map((ring) =>
    rings.filter((other) => other !== ring && containsPoint([other], ring[0])),
  );
  const cornersOf = (ring: Ring): Vector2[] => ring.map(([x, y]) => new Vector2(x, y));
  return rings.flatMap((ring, index) => {
    const level = around[index].length;
    if (level % 2 === 1) return [];
    const holes = rings.filter(
      (_, other) => around[other].length === level + 1 && around[other].includes(ring),
    );
    return Object.assign(new Outline(cornersOf(ring)), {
      holes: holes.map((hole) => new Path(cornersOf(hole))),
    });
  });
}

/** A small shape does not fill its layer, or a marble would look like a rod. One that spans layers must reach them all. */
function slabOf(shape: Shape, depths: Depths): Slab {
  const { middle, thickness } = depths.of(shape.layers);
  return {
    middle,
    thickness: thickness > depths.spacing ? thickness : Math.min(thickness, 3 * geometryOf(shape).reach),
  };
}

/** Its texture coordinates are those of the shape's own frame. */
function extrude(shape: Shape, thickness: number, spacing: number): BufferGeometry {
  const side = PLANE_SIZE * spacing;
  // A plane has one face, so that it hides nothing from a camera that is behind it.
  if (shape.kind === "plane") return new PlaneGeometry(side, side, 8, 8).rotateY(TAU / 4);
  const { area, reach } = geometryOf(shape);
  const bevel = BEVEL * Math.min(area / (2 * reach), thickness);
  const depth = thickness - 2 * bevel;
  return new ExtrudeGeometry(outlinesOf(shape), {
    depth,
    curveSegments: CIRCLE_SEGMENTS,
    bevelSegments: 1,
    bevelSize: bevel,
    bevelOffset: -bevel,
    bevelThickness: bevel,
  }).translate(0, 0, -depth / 2);
}

/** Keeps what was asked for since the last sweep, and frees the rest. */
class Pool<Item extends { dispose(): void }> {
  private items = new Map<unknown, Item>();
  private used = new Map<unknown, Item>();

  get(key: unknown, make: () => Item): Item {
    const item = this.used.get(key) ?? this.items.get(key) ?? make();
    this.used.set(key, item);
    return item;
  }

  sweep(): void {
    for (const [key, item] of this.items) if (!this.used.has(key)) item.dispose();
    [this.items, this.used] = [this.used, new Map()];
  }
}

export class Solids {
  readonly group = new Group();
  private readonly geometries = new Pool<BufferGeometry>();
  private readonly materials = new Pool<MeshStandardMaterial>();
  private readonly pictures = new Map<string, ImageBitmap>();
  private textures: Textures | undefined;
  private built: { readonly layout: unknown; readonly depths: Depths } | undefined;
  private meshes: (Mesh | undefined)[] = [];
  private slabs = new Map<number | null, Slab>();

  /** `onLoad` is called when a picture has been decoded, and the view is due to be drawn again. */
  constructor(private readonly onLoad: () => void) {}

  update(kit: Kit, { layout, places }: RigidPicture, depths: Depths, textures: Textures): void {
    if (textures !== this.textures) this.decode(textures);
    if (layout !== this.built?.layout || depths !== this.built.depths) this.build(layout, depths);
    for (const [index, item] of layout.entries()) {
      const place = places.subarray(index * PLACE_NUMBERS, (index + 1) * PLACE_NUMBERS);
      const mesh = this.meshes[index];
      if (mesh && isShape(item)) {
        const [x, y, angle] = place;
        mesh.position.set(x, y, mesh.position.z);
        mesh.rotation.z = angle;
        if (item.kind !== "circle" || !item.cake) continue;
        // A stud shows how a circle turns.
        const [arm, stud] = [0.65 * item.radius, 0.13 * item.radius];
        const length = (this.slabs.get(item.id)?.thickness ?? 0) * mesh.scale.z * 1.02;
        const color = toColor(item.color, 0.55);
        kit.pins.add(
          x + arm * Math.cos(angle),
          y + arm * Math.sin(angle),
          mesh.position.z,
          0,
          stud,
          stud,
          length,
          color,
        );
      } else if (isJoint(item)) this.addJoint(kit, item, place, depths);
    }
  }

  private addJoint(kit: Kit, joint: Joint, [x1, y1, x2, y2]: Float32Array, depths: Depths): void {
    if (joint.size === 0 || joint.color[3] === 0) return;
    const slabs = [joint.a, joint.b].flatMap((id) => this.slabs.get(id) ?? []);
    if (slabs.length === 0) slabs.push(depths.of(1));
    const reach = ({ thickness }: Slab): number => (thickness * (1 + 1.5 * ORDER_RELIEF)) / 2;
    const front = Math.max(...slabs.map((slab) => slab.middle + reach(slab)));
    const back = Math.min(...slabs.map((slab) => slab.middle - reach(slab)));
    const [color, radius] = [toColor(joint.color), 0.3 * joint.size];
    const pin = (x: number, y: number, size: number): void =>
      kit.pins.add(x, y, (front + back) / 2, 0, size, size, front - back, color);
    pin(x1, y1, joint.kind === "hinge" ? radius : radius / 2);
    if (joint.kind !== "spring" && joint.kind !== "rope") return;
    pin(x2, y2, radius / 2);
    if (joint.kind === "spring") addCoil(kit, [x1, y1, x2, y2], front, joint.length ?? 0, radius, color);
    else kit.rods.link(x1, y1, x2, y2, front, radius / 3, color);
  }

  private decode(textures: Textures): void {
    this.textures = textures;
    this.pictures.clear();
    for (const [name, file] of Object.entries(affordable(textures))) {
      createImageBitmap(new Blob([file as Uint8Array<ArrayBuffer>]), { imageOrientation: "flipY" }).then(
        (picture) => {
          if (this.textures !== textures) return;
          this.pictures.set(name, picture);
          this.built = undefined;
          this.onLoad();
        },
        // As in the flat view, the shapes of a picture that cannot be decoded are drawn plain.
        () => {},
      );
    }
  }

  private build(layout: RigidPicture["layout"], depths: Depths): void {
    this.built = { layout, depths };
    this.slabs = new Map(layout.filter(isShape).map((shape) => [shape.id, slabOf(shape, depths)]));
    this.group.clear();
    this.meshes = layout.map((item, index) => {
      if (!isShape(item) || item.color[3] === 0) return undefined;
      const { middle, thickness } = slabOf(item, depths);
      const form = item.kind === "circle" ? item.radius : geometryOf(item).rings;
      const geometry = this.geometries.get(JSON.stringify([form, thickness]), () =>
        extrude(item, thickness, depths.spacing),
      );
      const mesh = new Mesh(geometry, this.materialOf(item));
      mesh.position.z = middle;
      mesh.scale.z = 1 + (ORDER_RELIEF * index) / layout.length;
      mesh.castShadow = item.kind !== "plane" && item.color[3] > 0.5;
      mesh.receiveShadow = true;
      this.group.add(mesh);
      return mesh;
    });
    this.geometries.sweep();
    this.materials.sweep();
  }

  private materialOf({ kind, color, texture, textureMatrix }: Shape): MeshStandardMaterial {
    const picture = kind === "plane" ? undefined : this.pictures.get(texture);
    return this.materials.get(String([kind === "plane", color, picture && [texture, textureMatrix]]), () => {
      const material = new MeshStandardMaterial({
        color: toColor(color),
        roughness: kind === "plane" ? 1 : 0.5,
        opacity: color[3],
        transparent: color[3] < 1,
      });
      if (!picture) return material;
      const [a, b, c, d, e, f] = textureMatrix;
      const map = new Texture(picture);
      Object.assign(map, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, colorSpace: SRGBColorSpace });
      Object.assign(map, {
        matrix: new Matrix3(a, b, c, d, e, f, 0, 0, 1),
        matrixAutoUpdate: false,
        needsUpdate: true,
      });
      material.addEventListener("dispose", () => map.dispose());
      return Object.assign(material, { map, alphaTest: 0.02 });
    });
  }
}
