export type SandPicture = undefined;
