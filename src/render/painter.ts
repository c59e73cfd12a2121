import { boundsOf, overlap } from "../base/bounds.ts";
import { isShape } from "../scene/kinds/shapes.ts";
import type { Settings } from "../scene/settings.ts";
import { geometryOf } from "../scene/shape-geometry.ts";
import { type Frame, PLACE_NUMBERS, type Pull, type RigidPicture } from "../world/frame.ts";
import { contrasting, cssColor } from "./colors.ts";
import { paintJoint } from "./paint-joints.ts";
import { type Brush, paintShape } from "./paint-shapes.ts";
import { paintVertices } from "./paint-vertices.ts";
import type { TextureCache } from "./textures.ts";
import { type View, visibleBounds } from "./view.ts";

const [GROUND_COLOR, TURF_COLOR] = ["#7d9470", "#5b7550"];
/** Pixels. */
const [TURF_WIDTH, PULL_WIDTH] = [3, 2];

/** Draws a frame on a 2D canvas, in a browser or on the command line. The canvas has `pixelRatio` times the view's size. */
export function paintFrame(
  context: CanvasRenderingContext2D,
  frame: Frame,
  view: View,
  textures: TextureCache,
  pixelRatio = 1,
): void {
  const { settings } = frame.scene.layout;
  const { center, zoom, width, height } = view;
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  context.fillStyle = cssColor([settings.skyColor[0], settings.skyColor[1], settings.skyColor[2], 1]);
  context.fillRect(0, 0, width, height);
  context.transform(zoom, 0, 0, -zoom, width / 2 - center[0] * zoom, height / 2 + center[1] * zoom);
  context.lineJoin = "round";

  const brush: Brush = { context, textures, zoom, visible: visibleBounds(view) };
  if (settings.groundPlane) paintGround(brush);
  paintRigid(brush, frame.rigid);
  paintVertices(brush, frame.vertices);
  paintPull(brush, frame.rigid.pull ?? frame.vertices.pull, settings);
}

function paintGround({ context, visible: [left, bottom, right], zoom }: Brush): void {
  if (bottom >= 0) return;
  context.fillStyle = GROUND_COLOR;
  context.fillRect(left, bottom, right - left, -bottom);
  context.fillStyle = TURF_COLOR;
  context.fillRect(left, -TURF_WIDTH / zoom, right - left, TURF_WIDTH / zoom);
}

function paintRigid(brush: Brush, { layout, places }: RigidPicture): void {
  layout.forEach((item, index) => {
    const [x, y, third, fourth] = places.subarray(index * PLACE_NUMBERS);
    if (!isShape(item)) {
      if (item.size > 0) paintJoint(brush.context, item, [x, y], [third, fourth]);
    } else if (item.kind === "plane" || overlap(brush.visible, boundsOf([[x, y]], geometryOf(item).reach))) {
      paintShape(brush, item, { position: [x, y], angle: third });
    }
  });
}

function paintPull({ context, zoom }: Brush, pull: Pull | undefined, settings: Settings): void {
  if (!pull) return;
  context.beginPath();
  context.moveTo(...pull[0]);
  context.lineTo(...pull[1]);
  context.lineWidth = PULL_WIDTH / zoom;
  context.strokeStyle = cssColor(contrasting(settings.skyColor, 0.7));
  context.stroke();
}
