// <jostle-player>: plays a scene in any page. Its attributes, methods and events keep working in every later release.
import { encodeText, fromBase64 } from "../../base/bytes.ts";
import { messageOf } from "../../base/errors.ts";
import type { Report } from "../../world/report.ts";
import { Playback } from "./playback.ts";
import style from "./player.css?inline";

const MARKUP = `<canvas></canvas>
<p class="message" role="alert" hidden></p>
<footer>
  <button type="button" class="play">Play</button><button type="button" class="reset">Restart</button>
  <span class="title"></span><div class="keys"></div>
</footer>`;

class JostlePlayer extends HTMLElement {
  static readonly observedAttributes = ["src"];
  private readonly parts = this.attachShadow({ mode: "open" });
  private playback: Playback | undefined;
  /** The file that was opened last, to start again from if the element is moved. */
  private file: Uint8Array | undefined;
  /** Of files that are on their way, only the last one asked for opens. */
  private requests = 0;

  connectedCallback(): void {
    this.parts.innerHTML = `<style>${style}</style>${MARKUP}`;
    if (!this.hasAttribute("tabindex")) this.tabIndex = 0;
    if (!this.hasAttribute("role")) this.role = "application";
    if (this.autofocus) this.focus();
    this.playback = new Playback(this, this.parts, (message) => this.fail(message));
    this.openFirst();
  }

  disconnectedCallback(): void {
    this.requests++;
    this.playback?.dispose();
    this.playback = undefined;
  }

  attributeChangedCallback(): void {
    this.file = undefined;
    if (this.playback) this.openFirst();
  }

  /** Opens a file of any format that Jostle reads. */
  async open(bytes: Uint8Array): Promise<void> {
    const request = ++this.requests;
    await this.playback?.open(bytes, !this.hasAttribute("paused"));
    if (request !== this.requests) return;
    this.file = bytes;
    if (!this.playback) return;
    this.message.hidden = true;
    this.dispatchEvent(new Event("load"));
  }

  async play(): Promise<void> {
    await this.playback?.client.execute({ type: "play" });
  }

  async pause(): Promise<void> {
    await this.playback?.client.execute({ type: "pause" });
  }

  /** Totals and every entity's state, as `jostle run --json` prints them. */
  async report(): Promise<Report | undefined> {
    return this.playback?.client.execute({ type: "report" });
  }

  private get message(): HTMLElement {
    return this.parts.querySelector(".message") as HTMLElement;
  }

  private openFirst(): void {
    const request = ++this.requests;
    this.readFile()
      .then((bytes) => (bytes && request === this.requests ? this.open(bytes) : undefined))
      .catch((error: unknown) => this.fail(`The scene was not opened: ${messageOf(error)}`));
  }

  private async readFile(): Promise<Uint8Array | undefined> {
    const address = this.getAttribute("src");
    if (this.file) return this.file;
    if (address) {
      const response = await fetch(address);
      if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
      return new Uint8Array(await response.arrayBuffer());
    }
    // While a page is being read, an element is connected before its children exist.
    if (document.readyState === "loading")
      await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve, { once: true }));
    const inline = this.querySelector("script");
    if (!inline) return undefined;
    return inline.type === "application/octet-stream"
      ? fromBase64(inline.text.trim())
      : encodeText(inline.text);
  }

  private fail(message: string): void {
    Object.assign(this.message, { textContent: message, hidden: false });
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }
}

if (!customElements.get("jostle-player")) customElements.define("jostle-player", JostlePlayer);
