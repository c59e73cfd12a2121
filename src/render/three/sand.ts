// A grid is drawn as two faces that carry its picture, with a rim of bars between them wherever matter ends.
import {
  Color,
  DataTexture,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  SRGBColorSpace,
} from "three";
import { scramble } from "../../base/random.ts";
import type { DrawnGrid, SandPicture } from "../../world/matter/sand/picture.ts";
import { paletteOf } from "../sand/palette.ts";
import type { Slab } from "./depths.ts";
import type { Kit } from "./kit.ts";

/** For one grid. A noisy one could otherwise ask for millions. */
const MOST_BARS = 100_000;

interface Sheet {
  readonly palette: Uint32Array;
  readonly pixels: Uint32Array;
  readonly picture: DataTexture;
  readonly material: MeshStandardMaterial;
  readonly faces: readonly Mesh[];
}

export class SandSheets {
  readonly group = new Group();
  private readonly sheets = new Map<DrawnGrid, Sheet>();
  private readonly square = new PlaneGeometry().translate(0.5, 0.5, 0);

  update(kit: Kit, { layout, cells }: SandPicture, slab: Slab): void {
    for (const [grid, { picture, material, faces }] of this.sheets) {
      if (layout.grids.includes(grid)) continue;
      this.group.remove(...faces);
      picture.dispose();
      material.dispose();
      this.sheets.delete(grid);
    }
    for (const [index, grid] of layout.grids.entries()) {
      const { palette, pixels, picture, faces } = this.sheets.get(grid) ?? this.newSheet(grid);
      const words = cells[index];
      for (let cell = 0; cell < words.length; cell++) pixels[cell] = palette[words[cell]];
      addRim(kit, grid, pixels, slab);
      picture.needsUpdate = true;
      for (const [side, face] of faces.entries())
        face.position.set(...grid.origin, slab.middle + (side - 0.5) * slab.thickness);
    }
  }

  private newSheet(grid: DrawnGrid): Sheet {
    const [columns, rows] = grid.size;
    const pixels = new Uint32Array(columns * rows);
    const picture = new DataTexture(new Uint8Array(pixels.buffer), columns, rows);
    picture.colorSpace = SRGBColorSpace;
    const material = new MeshStandardMaterial({
      map: picture,
      alphaTest: 0.5,
      roughness: 0.9,
      side: DoubleSide,
    });
    const faces = [0, 1].map(() => {
      const face = new Mesh(this.square, material);
      face.scale.set(columns * grid.cellSize, rows * grid.cellSize, 1);
      face.castShadow = true;
      return face;
    });
    this.group.add(...faces);
    const sheet = { palette: paletteOf(grid), pixels, picture, material, faces };
    this.sheets.set(grid, sheet);
    return sheet;
  }
}

/** A cell with nothing under it and one neighbour at most is a grain in the air. It leaves the faces, for a depth of its own. */
function addRim(
  kit: Kit,
  { size: [columns, rows], origin, cellSize }: DrawnGrid,
  pixels: Uint32Array,
  slab: Slab,
): void {
  const color = new Color();
  const loose: number[] = [];
  for (let cell = 0, bars = 0; cell < pixels.length && bars < MOST_BARS; cell++) {
    const pixel = pixels[cell];
    if (pixel === 0) continue;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    const beside =
      Number(column > 0 && pixels[cell - 1] !== 0) + Number(column < columns - 1 && pixels[cell + 1] !== 0);
    const upright =
      Number(row > 0 && pixels[cell - columns] !== 0) +
      Number(row < rows - 1 && pixels[cell + columns] !== 0);
    if (beside + upright === 4) continue;
    const [x, y] = [origin[0] + (column + 0.5) * cellSize, origin[1] + (row + 0.5) * cellSize];
    color.setRGB(
      (pixel & 255) / 255,
      ((pixel >> 8) & 255) / 255,
      ((pixel >> 16) & 255) / 255,
      SRGBColorSpace,
    );
    if (beside + upright < 2 && row > 0 && pixels[cell - columns] === 0) {
      const z = slab.middle + ((scramble(column) & 255) / 255 - 0.5) * slab.thickness;
      kit.cubes.ball(x, y, z, cellSize, color);
      loose.push(cell);
    } else kit.cubes.add(x, y, slab.middle, 0, cellSize, cellSize, 0.99 * slab.thickness, color);
    bars++;
  }
  for (const cell of loose) pixels[cell] = 0;
}
