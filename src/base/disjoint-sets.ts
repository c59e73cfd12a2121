/** Groups the numbers 0 to count − 1 as pairs are joined. A group is named by its smallest member. */
export class DisjointSets {
  private readonly parent: Int32Array;

  constructor(count: number) {
    this.parent = new Int32Array(count);
    for (let item = 0; item < count; item++) this.parent[item] = item;
  }

  find(item: number): number {
    const { parent } = this;
    let current = item;
    while (parent[current] !== current) {
      parent[current] = parent[parent[current]];
      current = parent[current];
    }
    return current;
  }

  join(a: number, b: number): void {
    const [rootA, rootB] = [this.find(a), this.find(b)];
    this.parent[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }
}
