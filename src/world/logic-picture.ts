export type LogicPicture = undefined;
