export const EVENT_NAMES: readonly string[] = [
  "postStep",
  "update",
  "onSpawn",
  "onDie",
  "onCollide",
  "onClick",
  "onKey",
  "onLaserHit",
  "onHitByLaser",
];
