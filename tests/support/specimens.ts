// One small, valid file of each text format, with a decimal, a minus sign and an accent in each.

export const PHUN_FILE = `// FileVersion 2
FileInfo -> {
  title = "Café"
};
Sim -> {
  airSwitch = false;
  gravityStrength = 9.5
};
Scene.addBox {
  geomID = 1;
  entityID = 11;
  pos = [0.5, -1.25];
  size = [2, 1];
  density = 1.5
};
Scene.addCircle {
  geomID = 2;
  entityID = 12;
  radius = 0.25;
  onCollide = (e)=>{ radius = 0.5 }
};
Scene.addPolygon {
  entityID = 13;
  vecs = [[0, 0], [1, 0], [0, 1]]
};
Scene.addHinge {
  entityID = 14;
  geom0 = 1;
  geom1 = 2;
  geom0pos = [0, 0];
  geom1pos = [0.5, -1.25];
  motor = true
};
`;

export const XSPRINGIES_FILE = `#1.0 *** XSpringies data file
# Café
frce 0 1 10.5 20
visc 0.125
wall 1 0 1 1
mass 7 300.5 400 0 0 -1 1
mass 3 350 380.25 -1.5 0 2.5 0.75
spng 1 7 3 12.5 0.5 40
`;

export const PHYSICS_FILE = `#File subversion 2
element Empty 0 0 0 0 1 0 0 1
element Café 90 60 30 0.7 1 0.5 0.4 1
element Steam 85 85 255 -1 1 0.01 0 1
element Rock 9 9 9 0 0 1 0 1
group Wet Café Steam
self 0.25 Steam 1 Café
neighbor 0.5 Café Rock 1 Steam Rock
`;

export const SCRIPT_FILE = `// Café
Scene.my.size := 0.25;
Scene.addCircle {
  radius := Scene.my.size;
  pos := [-1.5, 2];
  killer := true
};
print("Café " + math.sqrt(2.25));
`;
