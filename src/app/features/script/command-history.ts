const STORAGE_KEY = "jostle-console-history";
const MOST_COMMANDS = 100;

/** The console's earlier commands. Where the browser allows it, they outlast the page. */
export class CommandHistory {
  private commands: string[] = [];
  private place: number;
  /** What was being typed when the user went back. */
  private unfinished = "";

  constructor() {
    try {
      this.commands = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]").map(String);
    } catch {}
    this.place = this.commands.length;
  }

  add(command: string): void {
    this.commands = [...this.commands.filter((each) => each !== command), command].slice(-MOST_COMMANDS);
    this.place = this.commands.length;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.commands));
    } catch {}
  }

  recall(direction: -1 | 1, shown: string): string | undefined {
    const place = this.place + direction;
    if (place < 0 || place > this.commands.length) return undefined;
    if (this.place === this.commands.length) this.unfinished = shown;
    this.place = place;
    return this.commands[place] ?? this.unfinished;
  }
}
