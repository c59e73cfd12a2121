export const EVENT_NAMES: readonly string[] = [
  "postStep",
  "update",
  "onSpawn",
  "onDie",
  "onCollide",
  "onEnter",
  "onLeave",
  "onClick",
  "onKey",
  "onLaserHit",
  "onHitByLaser",
];
