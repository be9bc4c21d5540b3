// Sending a line. Each goes with a key, so that sending it again can't enter it twice.
import { lineOf } from "./forms.js";
import * as panel from "./panel.js";

const TRIES = 3;
const DOUBLE_TAP = 450; // ms
const unanswered = new Map(); // the key of each post that may or may not have arrived
const lastTap = new WeakMap();

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function post(route, body, accept) {
  const what = JSON.stringify([route, body]);
  if (!unanswered.has(what)) unanswered.set(what, body.key ?? newKey());
  for (let tries = 0; tries < TRIES; tries += 1) {
    try {
      const response = await fetch(route, {
        method: "POST",
        headers: { "content-type": "application/json", accept },
        body: JSON.stringify({ ...body, key: unanswered.get(what) }),
        signal: AbortSignal.timeout(5000),
      });
      const text = await response.text();
      unanswered.delete(what);
      return { status: response.status, text, isJson: response.headers.get("content-type") === "application/json" };
    } catch {
      await new Promise((wake) => setTimeout(wake, 300));
    }
  }
  return null;
}

export function complain(control, message, html = "") {
  const note = Object.assign(document.createElement("div"), { className: "problem", role: "alert" });
  note.dataset.ours = "";
  if (html) note.innerHTML = html;
  else note.textContent = message;
  const place = control.closest(".problem, .track, .row, .buttons, .move, .standing, form") ?? control;
  if (place.matches(".problem")) place.replaceWith(note);
  else if (place.matches(".last")) place.before(note);
  else if (place.closest("header")) place.closest("header").append(note);
  else place.after(note);
  note.scrollIntoView({ block: "nearest" });
}

function clearComplaints(control) {
  for (const note of document.querySelectorAll("[data-ours]")) if (!note.contains(control)) note.remove();
}

// Gives the answer's text, or nothing if it failed, and then the reason is beside the control.
async function send(control, route, body, accept = "text/html") {
  const now = performance.now();
  if (control.ariaBusy === "true" || now - (lastTap.get(control) ?? -DOUBLE_TAP) < DOUBLE_TAP) return null;
  lastTap.set(control, now);
  clearComplaints(control);
  control.ariaBusy = "true";
  const answer = await post(route, body, accept);
  control.ariaBusy = null;
  if (answer?.status === 200) {
    control.closest(".problem")?.remove();
    return answer.text;
  }
  if (!answer) complain(control, "There is no connection, so this isn’t known to be saved. Try again: it won’t count twice.");
  else if (answer.status === 404) complain(control, "This link has ended. Scan the code again.");
  else if (answer.isJson) complain(control, [JSON.parse(answer.text).error, ...JSON.parse(answer.text).hints].join(" "));
  else if (answer.status === 500) complain(control, "tally has a bug here, and nothing was saved. Tell the GM.");
  else complain(control, "", answer.text);
  return null;
}

async function enter(control, body, form) {
  const html = await send(control, "entries", body);
  if (html === null) return;
  // These only go with the first, such as a bond's wording, and it stands without them.
  for (const line of JSON.parse(control.dataset.then ?? "[]")) await post("entries", { line, text: "" }, "text/html");
  if (control.dataset.next) return panel.open(control.dataset.next, control);
  if (form && !body.line.includes(" --dry-run")) form.reset();
  // A mark needs no reply, unless it has more to say than the sheet shows. Nor does a line that the GM has typed.
  const isQuiet = "quiet" in (form ?? control).dataset || form?.id === "command";
  if (!isQuiet || /data-preview|data-entry="\d|class="move"/.test(html)) panel.showReply(html, control);
}

async function join(control) {
  const name = `tally seat ${location.pathname} ${control.dataset.join}`;
  // The same key gets the same seat again, so scanning the code twice does no harm.
  if (!localStorage.getItem(name)) localStorage.setItem(name, newKey());
  const answer = await send(control, "join", { who: control.dataset.join, key: localStorage.getItem(name) }, "application/json");
  if (answer) location.assign(JSON.parse(answer).link);
}

async function open(address, control) {
  clearComplaints(control);
  const problem = await panel.open(address, control);
  if (problem) complain(control, problem);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button[data-line], [data-panel], [data-join], [data-room]");
  if (!control) return event.target.closest("header [data-ours]")?.remove();
  event.preventDefault();
  const { line, text, room } = control.dataset;
  if (line) enter(control, { line, text: text ?? "" });
  else if (room) send(control, "room", JSON.parse(room), "application/json");
  else if (control.dataset.join) join(control);
  else open(control.dataset.panel, control);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.answers) {
    event.preventDefault();
    const answer = new FormData(form).getAll("answer").join(",");
    return open(`${form.dataset.answers}&${new URLSearchParams({ answer })}`, event.submitter ?? form);
  }
  if (!("line" in form.dataset)) return;
  event.preventDefault();
  const control = event.submitter ?? form.querySelector("button:not([type])");
  const { line, text, problem } = lineOf(form, control);
  if (!problem) return enter(control, { line, text }, form);
  clearComplaints(control);
  complain(control, problem);
});
