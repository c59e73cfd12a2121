export type SpringModelPicture = undefined;
