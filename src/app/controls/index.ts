export { Button, IconButton, Segmented } from "./buttons.tsx";
export { showDialog } from "./dialog.tsx";
export { Checkbox, Section, Select, TextField } from "./fields.tsx";
export { KeyField } from "./key-field.tsx";
export { NumberField, Slider } from "./number-field.tsx";
export { formatNumber } from "./numbers.ts";
export { PropertyFields, shared, wordsOf } from "./property-fields.tsx";
export { Swatches } from "./swatches.tsx";
