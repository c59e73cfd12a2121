import { toBase64 } from "../base/bytes.ts";

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Either of these would end or disturb a script element. In code they stand only in texts and patterns. */
const escapeScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, "\\x3C");

/** One page that plays a scene file. `player` is the code of the player element. */
export function packPage(sceneFile: Uint8Array, title: string, player: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="connect-src data: blob:">
<title>${escapeHtml(title || "Jostle")}</title>
<link rel="icon" href="data:,">
<style>body { margin: 0 } jostle-player { position: fixed; inset: 0; width: 100%; height: 100%; outline: none }</style>
<jostle-player autofocus><script type="application/octet-stream">${toBase64(sceneFile)}</script></jostle-player>
<script>${escapeScript(player)}</script>
</html>
`;
}
