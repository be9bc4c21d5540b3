// The server renders everything. This only swaps its parts in, as writes arrive and as the timeline moves.
const [board, slider, position, toNow, connection, dialog, answer, announcer] =
  ["board", "at", "position", "to-now", "connection", "why", "answer", "announcer"].map((id) => document.getElementById(id));
const SILENCE = 25000; // two missed heartbeats
let present = null;
let boards = 0; // how many have come, so that an answer asked for before the latest is known to be stale
let asked = location.search; // the question that the why panel answers
let source, watchdog, fetching, opener;

const isLive = () => slider.value === slider.max;
const numbers = () => new Map([...board.querySelectorAll("[data-why]")].map((link) => [link.id, link.textContent]));

function show(html) {
  const focused = board.contains(document.activeElement) && document.activeElement.id;
  const opened = [...board.querySelectorAll("details[open]")].map((details) => details.id);
  const scrolled = [...board.querySelectorAll(".scrolls")].map((box) => [box.id, box.scrollLeft]);
  const before = numbers();
  board.innerHTML = html;
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo(left, 0);
  for (const [id, text] of numbers()) {
    if (before.has(id) && before.get(id) !== text) document.getElementById(id).classList.add("changed");
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function label() {
  position.textContent = `#${slider.value}`;
  slider.setAttribute("aria-valuetext", `entry ${slider.value} of ${slider.max}`);
  toNow.hidden = isLive();
  const state = source?.readyState !== EventSource.OPEN ? "reconnecting" : isLive() ? "live" : "looking back";
  if (connection.textContent !== state) connection.textContent = state;
  connection.className = `tag ${state === "live" ? "met" : "open"}`;
}

// One request at a time: a drag asks only for where it has got to.
async function travel() {
  label();
  if (isLive() && present) return show(present);
  if (fetching) return;
  const [wanted, known] = [slider.value, boards];
  fetching = true;
  const html = await part(`board?at=${wanted}`);
  fetching = false;
  if (slider.value !== wanted || boards !== known) travel();
  else if (html) show(html);
}

async function explain() {
  const [question, known] = [asked, boards];
  const html = await part(`why${question}`);
  if (question !== asked) return;
  if (boards !== known) return explain();
  answer.innerHTML = html ?? '<h2 id="h-why">That can’t be looked up just now.</h2>';
}

async function part(address) {
  try {
    const response = await fetch(address);
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

function heard() {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE);
}

function connect() {
  source?.close();
  source = new EventSource("events");
  heard();
  source.onopen = label;
  source.addEventListener("heartbeat", heard);
  source.onerror = () => {
    label();
    // The browser retries a dropped stream by itself, but not one that was refused.
    if (source.readyState === EventSource.CLOSED) {
      clearTimeout(watchdog);
      watchdog = setTimeout(connect, 1000);
    }
  };
  source.onmessage = (event) => {
    const following = isLive();
    const isNews = event.lastEventId !== slider.max;
    heard();
    present = event.data;
    boards += 1;
    slider.max = event.lastEventId;
    if (following) {
      slider.value = slider.max;
      show(present);
      if (isNews) announcer.textContent = document.getElementById("newest")?.textContent ?? "";
    } else {
      travel(); // a strike or a secret changes the past too
    }
    if (dialog.open) explain();
    else answer.replaceChildren();
    label();
  };
}

board.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-why]");
  if (!link) return;
  event.preventDefault();
  opener = link.id;
  asked = link.search;
  await explain();
  dialog.close();
  dialog.showModal();
});
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => dialog.open || document.getElementById(opener)?.focus({ preventScroll: true }));
slider.addEventListener("input", travel);
toNow.addEventListener("click", (event) => {
  event.preventDefault();
  slider.value = slider.max;
  slider.focus();
  travel();
});
// A phone that slept may hold a stream that is dead without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || connect());
window.addEventListener("online", connect);
connect();
