export const scriptSettings = {};
