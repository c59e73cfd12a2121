// Counters, timers and leaderboards.
import { clamp } from "../base/math.ts";
import type { Counter, Leaderboard, Timer } from "../scene/kinds/scores.ts";
import type { Standing } from "../world/systems/instruments/picture.ts";
import type { Brush } from "./brush.ts";
import { FAINT_INK, fontOf, INK, PAPER, paintCard, pixelsPerMetre } from "./card.ts";
import { cssColor } from "./colors.ts";
import { disc } from "./paint-joints.ts";

/** Pixels. */
const MARGIN = 12;
export const BOARD_HEADING = 40;
export const BOARD_ROW = 26;
const LOWEST_ROW = 17;

export function paintReadout(brush: Brush, score: Counter | Timer): void {
  const { context } = brush;
  const isCounter = score.kind === "counter";
  paintCard(brush, score, pixelsPerMetre(score), PAPER, (width) => {
    const room = Math.max(1, width - 2 * MARGIN);
    context.textAlign = "center";
    context.font = fontOf(14, 600);
    context.fillStyle = FAINT_INK;
    context.fillText(score.name || (isCounter ? "Count" : "Time"), width / 2, 17, room);
    context.font = fontOf(28, 600);
    context.fillStyle = INK;
    context.fillText(isCounter ? String(score.count) : `${score.seconds.toFixed(3)} s`, width / 2, 47, room);
  });
}

/** Rows close up to fit, and those that still do not are left out. */
export function paintLeaderboard(brush: Brush, board: Leaderboard, standings: readonly Standing[]): void {
  const { context } = brush;
  paintCard(brush, board, pixelsPerMetre(board), PAPER, (width, height) => {
    context.textAlign = "left";
    context.font = fontOf(15, 600);
    context.fillStyle = INK;
    context.fillText(board.name || "Leaderboard", MARGIN, 19, width - 2 * MARGIN);
    const room = Math.max(0, height - BOARD_HEADING);
    const row = clamp(room / standings.length, LOWEST_ROW, BOARD_ROW);
    context.font = fontOf(14);
    if (standings.length === 0) context.fillText("Name the racers.", MARGIN, BOARD_HEADING + 6);
    for (const [place, { name, color, time }] of standings.slice(0, Math.round(room / row)).entries()) {
      const y = BOARD_HEADING - 6 + (place + 0.5) * row;
      const reading = time === undefined ? "" : `${time.toFixed(2)} s`;
      disc(context, [44, y], 6, color ? cssColor(color) : FAINT_INK);
      context.textAlign = "right";
      context.fillStyle = FAINT_INK;
      context.fillText(String(place + 1), 30, y);
      context.fillText(reading, width - MARGIN, y);
      context.textAlign = "left";
      context.fillStyle = INK;
      context.fillText(name, 56, y, width - 60 - MARGIN - context.measureText(reading).width);
    }
  });
}
