export const vertexSettings = {};
