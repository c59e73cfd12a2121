export { Button, IconButton, Segmented } from "./buttons.tsx";
export { Dialog, showDialog } from "./dialog.tsx";
export { Checkbox, ColorField, Section, Select, TextField } from "./fields.tsx";
export { KeyField } from "./key-field.tsx";
export { NumberField, Slider } from "./number-field.tsx";
export { formatNumber } from "./numbers.ts";
export { PropertyFields } from "./property-fields.tsx";
