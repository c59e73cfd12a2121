export const logicKinds = [] as const;
