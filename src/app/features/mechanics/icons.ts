import { createLucideIcon } from "lucide-preact";

export const Coil = createLucideIcon("coil", [
  ["path", { d: "M1 12h3l2-6 3 12 3-12 3 12 3-12 2 6h3", key: "wire" }],
]);

export const DrivenWheel = createLucideIcon("driven-wheel", [
  ["circle", { cx: "12", cy: "14", r: "7", key: "rim" }],
  ["path", { d: "M12 7v14M5 14h14", key: "spokes" }],
  ["path", { d: "M4 6.5a11 11 0 0 1 16.5.5M21 2.5V7h-4", key: "arrow" }],
]);

export const PulleyWheel = createLucideIcon("pulley-wheel", [
  ["circle", { cx: "12", cy: "7", r: "5", key: "wheel" }],
  ["path", { d: "M7 7v10M17 7v7M4 17h6v5H4zM14.5 14h5v4h-5z", key: "loads" }],
]);
