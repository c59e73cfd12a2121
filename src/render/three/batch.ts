// Many copies of one mesh, listed afresh for each frame and drawn in one call.
import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  type Object3D,
  SRGBColorSpace,
} from "three";

const FIRST_CAPACITY = 64;

export function toColor([red, green, blue]: readonly number[], brightness = 1): Color {
  return new Color().setRGB(red * brightness, green * brightness, blue * brightness, SRGBColorSpace);
}

export class Batch {
  private mesh: InstancedMesh;
  private count = 0;

  constructor(
    private readonly parent: Object3D,
    geometry: BufferGeometry,
    material: Material,
  ) {
    this.mesh = this.newMesh(geometry, material, FIRST_CAPACITY);
  }

  private newMesh(
    geometry: BufferGeometry,
    material: Material | Material[],
    capacity: number,
  ): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.instanceColor = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3);
    mesh.castShadow = mesh.receiveShadow = true;
    // Its bounds would have to be found again in every frame.
    mesh.frustumCulled = false;
    this.parent.add(mesh);
    return mesh;
  }

  private grow(): void {
    const old = this.mesh;
    this.mesh = this.newMesh(old.geometry, old.material, 2 * this.count);
    this.mesh.instanceMatrix.array.set(old.instanceMatrix.array);
    this.mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
    old.removeFromParent();
    old.dispose();
  }

  /** The mesh's y axis becomes (upX, upY, 0), and its x and z axes get the lengths `width` and `depth`. */
  add(
    x: number,
    y: number,
    z: number,
    upX: number,
    upY: number,
    width: number,
    depth: number,
    color: Color,
  ): void {
    const across = width / Math.sqrt(upX * upX + upY * upY);
    if (!Number.isFinite(x + y + upX + upY + across)) return;
    if (this.count === this.mesh.instanceMatrix.count) this.grow();
    const matrix = this.mesh.instanceMatrix.array;
    const at = 16 * this.count;
    matrix[at] = upY * across;
    matrix[at + 1] = -upX * across;
    matrix[at + 4] = upX;
    matrix[at + 5] = upY;
    matrix[at + 10] = depth;
    matrix[at + 12] = x;
    matrix[at + 13] = y;
    matrix[at + 14] = z;
    this.mesh.setColorAt(this.count++, color);
  }

  /** For a mesh of radius 1. */
  ball(x: number, y: number, z: number, radius: number, color: Color): void {
    this.add(x, y, z, 0, radius, radius, radius, color);
  }

  /** For a mesh of radius 1 that runs from y = −½ to ½. */
  link(x1: number, y1: number, x2: number, y2: number, z: number, radius: number, color: Color): void {
    this.add((x1 + x2) / 2, (y1 + y2) / 2, z, x2 - x1, y2 - y1, radius, radius, color);
  }

  /** Shows what has been added since the last call. */
  finish(): void {
    const { mesh } = this;
    mesh.count = this.count;
    mesh.visible = this.count > 0;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    this.count = 0;
  }
}
