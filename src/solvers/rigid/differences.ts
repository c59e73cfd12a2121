// Which edits of a shape reach Box2D. A change to any other property needs no work there, and disturbs nothing.

export const STATE_PROPERTIES = ["position", "angle", "velocity", "spin"];

/** A change to one of these needs a new body. A killer's is renewed so that what it touches is noticed again. */
export const FORM_PROPERTIES = [
  ...[
    "kind",
    "radius",
    "size",
    "rings",
    "density",
    "inertiaMultiplier",
    "usesGravity",
    "highVelocityCollisions",
  ],
  ...[
    "friction",
    "staticFriction",
    "restitution",
    "toughness",
    "shardSize",
    "conveyorSpeed",
    "layers",
    "heteroCollide",
    "collideWater",
    "killer",
    "immortal",
  ],
];

type Values = Readonly<Record<string, unknown>>;

export function differ(a: Values, b: Values, names: readonly string[]): boolean {
  return names.some((name) => a[name] !== b[name] && JSON.stringify(a[name]) !== JSON.stringify(b[name]));
}
