// The server renders everything. These scripts only bring its parts in, and send back what is tapped.
import { morph, steadily } from "./morph.js";
import * as panel from "./panel.js";
import "./posting.js";
import { follow } from "./stream.js";
import { timeline } from "./timeline.js";

const [board, connection, announcer, header] = ["board", "connection", "announcer", "top"].map((id) => document.getElementById(id));
const STATES = { reconnecting: "reconnecting", ended: "link ended" };
let state = "reconnecting";
let newest = document.getElementById("newest")?.textContent;

function show(html) {
  steadily(board, () => morph(board, html));
  fit();
}

function label() {
  const text = STATES[state] ?? (past.isLive() ? "live" : "looking back");
  if (connection.textContent !== text) connection.textContent = text;
  connection.className = `tag ${text === "live" ? "met" : "open"}`;
  document.body.classList.toggle("cut-off", state !== "live");
}

// On a shared screen, the sheets or the review shrink until the whole party is in view.
function fit() {
  const party = document.querySelector(".shared main > .reviewing, .shared .party");
  if (!party) return;
  party.style.zoom = "";
  const isTooTall = () => getComputedStyle(party).overflowX === "hidden" && party.scrollHeight > party.clientHeight + 1;
  for (let zoom = 0.95; zoom > 0.45 && isTooTall(); zoom -= 0.05) party.style.zoom = zoom;
}

const past = timeline(show, label);
new ResizeObserver(() => document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`)).observe(header);
addEventListener("resize", fit);
follow({
  onState(now) {
    state = now;
    label();
    if (now === "ended") location.reload();
  },
  onBoard(html, entry) {
    past.onBoard(html, entry);
    panel.onWrite();
    const news = document.getElementById("newest")?.textContent;
    if (past.isLive() && news !== newest) announcer.textContent = newest = news;
  },
});
