// What opens over the board. It is asked for again after every write, so it is never stale.
import { morph } from "./morph.js";
import { part } from "./stream.js";

const [dialog, reply, answer] = ["why", "reply", "answer"].map((id) => document.getElementById(id));
let asked = dialog.open ? `why${location.search}` : "";
let turn = 0;
let opener;
let writes = 0; // one may come while a panel is on its way, and then that is stale on arrival

export const isOpen = () => dialog.open;

// Returns why it couldn't be opened, if it couldn't.
export async function open(address, from) {
  const [mine, known] = [++turn, writes];
  const { html, problem } = await part(address);
  if (mine !== turn || problem) return problem;
  asked = address;
  reply.replaceChildren();
  answer.innerHTML = html;
  reveal(from);
  if (writes !== known) refresh();
}

// A reply goes above whatever it leaves to be answered. A preview leaves its form there to change.
export async function showReply(html, from) {
  const mine = ++turn;
  const holder = document.createElement("div");
  holder.innerHTML = html;
  const { entry, preview } = holder.firstElementChild.dataset;
  const owed = entry && preview === undefined ? await part(`owed?entry=${entry}`) : {};
  if (mine !== turn) return;
  reply.replaceChildren(...holder.childNodes);
  if (preview === undefined || !dialog.open) {
    asked = owed.html === undefined ? "" : `owed?entry=${entry}`;
    answer.innerHTML = owed.html ?? "";
  }
  reveal(from);
}

export function close() {
  dialog.close();
}

export function onWrite() {
  writes += 1;
  refresh();
}

async function refresh() {
  if (!dialog.open || !asked) return;
  const [mine, address] = [turn, asked];
  const query = new URLSearchParams();
  for (const [key, value] of new FormData(answer.querySelector("form[data-follows]") ?? undefined)) {
    if (value && !key.startsWith("face.") && key !== "text") query.append(`v.${key}`, value);
  }
  const ticket = (refresh.latest = Symbol());
  const { html, problem, isCutOff } = await part(`${address}${address.includes("?") ? "&" : "?"}${query}`);
  if (mine !== turn || ticket !== refresh.latest || isCutOff) return;
  if (problem) answer.replaceChildren(Object.assign(document.createElement("h2"), { id: "h-why", textContent: problem }));
  else morph(answer, html);
}

function reveal(from) {
  if (from && !dialog.contains(from)) opener = from;
  if (!dialog.matches(":modal")) {
    dialog.close();
    dialog.showModal();
  }
  dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) dialog.querySelector("button").focus({ preventScroll: true });
}

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  turn += 1;
  asked = "";
  reply.replaceChildren();
  answer.replaceChildren();
  opener?.focus({ preventScroll: true });
});
answer.addEventListener("change", (event) => event.target.name.startsWith("face.") || (event.target.closest("form[data-follows]") && refresh()));
