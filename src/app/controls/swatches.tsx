import type { JSX } from "preact";
import { cssColor } from "../../render/colors.ts";
import type { Color } from "../../scene/property.ts";

export const PALETTE: Readonly<Record<string, Color>> = {
  Red: [0.91, 0.36, 0.33, 1],
  Orange: [0.96, 0.6, 0.27, 1],
  Yellow: [0.97, 0.8, 0.3, 1],
  Green: [0.42, 0.75, 0.45, 1],
  Teal: [0.25, 0.72, 0.72, 1],
  Blue: [0.33, 0.57, 0.9, 1],
  Purple: [0.62, 0.48, 0.87, 1],
  Pink: [0.93, 0.53, 0.72, 1],
  Grey: [0.45, 0.49, 0.55, 1],
};

interface SwatchesProps {
  readonly value: Color | undefined;
  onChange(color: Color): unknown;
}

export function Swatches({ value, onChange }: SwatchesProps): JSX.Element {
  return (
    <fieldset class="swatches" aria-label="Colours">
      {Object.entries(PALETTE).map(([name, color]) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          aria-pressed={String(color) === String(value)}
          style={{ background: cssColor(color) }}
          onClick={() => onChange(color)}
        />
      ))}
    </fieldset>
  );
}
