import type { Pose } from "../../../base/vector.ts";
import type { AirPlace } from "../../../scene/air-state.ts";
import type { Atmosphere, Fan, Gauge } from "../../../scene/kinds/atmosphere.ts";
import type { AirReading } from "./readings.ts";

/** Its planes run in rows from the bottom, and have NaN where there is no air. */
export interface DrawnAtmosphere extends AirPlace {
  readonly id: number;
  readonly view: Atmosphere["view"];
  /** How thick the smoke is at each node, if there is any. */
  readonly smoke: Float32Array | undefined;
  /** The jump in pressure across each node, in atmospheres, while a shock is passing in the smoke view. */
  readonly shock: Float32Array | undefined;
  /** What the view shows: N/m, °C, or m/s as x and y in turn. */
  readonly shown: Float32Array | undefined;
}

export interface AirPicture {
  readonly atmospheres: readonly DrawnAtmosphere[];
  readonly fans: readonly { readonly fan: Fan; readonly pose: Pose; readonly isOn: boolean }[];
  readonly gauges: readonly { readonly gauge: Gauge; readonly pose: Pose; readonly reading: AirReading }[];
}
