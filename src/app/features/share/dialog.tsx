import { Copy, Package, Save } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_LINK } from "../../../formats/link.ts";
import { actionNamed, perform } from "../../actions.ts";
import { Button, TextField } from "../../controls/index.ts";
import { saveScene } from "../../files.ts";
import { attempt } from "../../notices.tsx";

const ADDRESS_KEY = "jostle-public-address";

const isLocal = ({ protocol, hostname }: URL): boolean =>
  protocol === "file:" || /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.*\.)?localhost)$/.test(hostname);

function webAddress(text: string): URL | undefined {
  return /^https?:\/\//i.test(text.trim()) && URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
}

/** Storage may be blocked. The address then lasts only as long as the dialog. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function Sharing({ fragment }: { readonly fragment: string }): JSX.Element {
  const [typed, setTyped] = useState(() => withStorage((storage) => storage.getItem(ADDRESS_KEY)) ?? "");
  const [copied, setCopied] = useState("");
  const here = new URL(location.href);
  const base = (isLocal(here) && webAddress(typed)) || here;
  const link = `${base.origin}${base.pathname}${fragment}`;
  const isTooLong = link.length > LONGEST_LINK;
  const copy = async (): Promise<void> => {
    if (!navigator.clipboard) throw new Error("select it and copy it by hand");
    await navigator.clipboard.writeText(link);
    setCopied(link);
  };
  return (
    <>
      {isTooLong ? (
        <p role="alert">
          This scene is too large for a link: it needs {link.length.toLocaleString()} characters, and{" "}
          {LONGEST_LINK.toLocaleString()} is the most that travels safely. Send it as a file.
        </p>
      ) : (
        <>
          <p class="hint">The link holds the whole scene, from its start. Nothing is uploaded.</p>
          <input
            class="link"
            type="text"
            readOnly
            aria-label="Link"
            value={link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          {isLocal(base) && (
            <p role="alert">
              Jostle is running on this computer alone, so others cannot open this link. Send them a packed
              page, or give the address of a public copy of Jostle.
            </p>
          )}
          {isLocal(here) && (
            <TextField
              label="Public address"
              help="Where a copy of Jostle is hosted, starting with https://"
              value={typed}
              onChange={(address) => {
                setTyped(address);
                withStorage((storage) => storage.setItem(ADDRESS_KEY, address));
              }}
            />
          )}
          {isLocal(here) && typed !== "" && !webAddress(typed) && (
            <p class="fault">The address must start with https:// or http://.</p>
          )}
        </>
      )}
      <div class="row">
        {!isTooLong && (
          <Button
            isPrimary
            icon={Copy}
            label={copied === link ? "Copied" : "Copy the link"}
            onClick={() => attempt("The link was not copied", copy)}
          />
        )}
        <Button
          icon={Save}
          label="Save the file"
          onClick={() => attempt("The scene was not saved", () => saveScene(".jostle", "saveStart"))}
        />
        <Button
          icon={Package}
          label="Pack as a web page"
          onClick={() => perform(actionNamed("Pack as a web page"))}
        />
      </div>
    </>
  );
}
