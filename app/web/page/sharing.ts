// What leaves the page: its link, and the trajectory.

import { button, byId, decimalMark, isNew, make, ui } from "./dom";
import type { Changes, Reply, Send, Snapshot } from "./protocol";

function fragmentOf({ variant, step, changes }: Snapshot): string {
  const parts = [variant && `variant-${variant}`, step && `step-${step}`, new URLSearchParams(changes).toString()];
  return parts.filter(Boolean).join("&");
}

/** What the address says, if anything. */
export function entriesInLink(): Partial<Snapshot> | undefined {
  const pairs: Changes = [...new URLSearchParams(location.hash.slice(1))];
  const after = (prefix: string) => pairs.find(([name]) => name.startsWith(prefix))?.[0].slice(prefix.length) ?? "";
  const [variant, step] = [after("variant-"), after("step-")];
  const changes = pairs.filter(([, value]) => value !== "");
  return variant || step || changes.length > 0 ? { variant, step, changes } : undefined;
}

function save(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const address = URL.createObjectURL(new Blob([bytes], { type: "text/csv" }));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function sharing(send: Send): (reply: Reply) => void {
  const link = make("input", { id: "link", type: "text", readonly: "" });
  link.onfocus = () => link.select();
  const download = (id: string, label: string, semicolons: boolean) =>
    button(label, () => send({ do: "download", semicolons }), { id });
  const downloads = [download("download", ui("Download the trajectory (CSV)"), false)];
  if (decimalMark === ",") downloads.push(download("semicolons", ui("…with semicolons and decimal commas"), true));
  byId("sharing").append(
    make("div", { class: "buttons" }, ...downloads),
    make("label", {}, ui("A link to these settings"), link),
  );
  addEventListener("hashchange", () => send({ do: "take", entries: entriesInLink() ?? { changes: [] } }));

  let timer = 0;
  return ({ snapshot, download: file, bulk }) => {
    for (const each of downloads) each.disabled = snapshot.concealed;
    if (file) save(file.name, new Uint8Array(bulk, ...file.bytes));
    const fragment = fragmentOf(snapshot);
    const isFirst = link.value === "";
    if (!isNew(link, fragment)) return;
    link.value = `${location.href.split("#")[0]}${fragment && "#"}${fragment}`;
    // Browsers allow only a few changes of the address in a second, and none in a frame that has no address.
    clearTimeout(timer);
    if (isFirst || location.protocol === "about:") return;
    timer = setTimeout(() => history.replaceState(null, "", link.value), 300);
  };
}
