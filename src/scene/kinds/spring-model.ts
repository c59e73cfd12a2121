export const springModelKinds = [] as const;
