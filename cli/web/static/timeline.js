// Looking back. The slider always names the entry that the board really shows.
import { part } from "./stream.js";

export function timeline(show, onMove) {
  const [slider, position, session, toNow, marks] = ["at", "position", "session", "to-now", "sessions"].map((id) => document.getElementById(id));
  let present = null;
  let boards = 0; // how many have come, so that an answer asked for before the latest is known to be stale
  let shown = slider?.value;
  let starts = [];
  let fetching, where;
  const isLive = () => !slider || slider.value === slider.max;

  function label() {
    if (!slider) return;
    const [number] = starts.findLast(([, entry]) => entry <= Number(slider.value)) ?? [];
    position.textContent = `#${slider.value}`;
    session.textContent = number ? `s${number}` : "";
    slider.setAttribute("aria-valuetext", `entry ${slider.value} of ${slider.max}${number ? `, session ${number}` : ""}`);
    toNow.classList.toggle("idle", isLive());
    onMove();
  }

  async function markSessions() {
    const { html } = await part("sessions");
    starts = Object.entries(JSON.parse(html ?? "{}"));
    marks.replaceChildren(...starts.map(([number, entry]) => new Option(`s${number}`, entry)));
    label();
  }

  function arrive(html, entry) {
    shown = entry;
    show(html);
    // So that a reload shows the same.
    if (slider && (isLive() ? location.search : true)) history.replaceState(null, "", isLive() ? "./" : `?at=${entry}`);
  }

  // One request at a time: a drag asks only for where it has got to.
  async function travel() {
    label();
    if (isLive() && present) return arrive(present, slider.max);
    if (fetching) return;
    const [wanted, known] = [slider.value, boards];
    fetching = true;
    const { html } = await part(`board?at=${wanted}`);
    fetching = false;
    if (!html) {
      slider.value = shown;
      label();
    } else if (slider.value !== wanted || boards !== known) travel();
    else arrive(html, wanted);
  }

  slider?.addEventListener("input", travel);
  toNow?.addEventListener("click", (event) => {
    event.preventDefault();
    slider.value = slider.max;
    slider.focus({ preventScroll: true });
    travel();
  });

  function onBoard(html, entry) {
    const following = isLive();
    present = html;
    boards += 1;
    if (!slider) return show(html);
    slider.max = entry;
    if (following) slider.value = entry;
    travel(); // a strike or a secret changes the past too
    const now = html.match(/id="where">.*/)?.[0];
    if (now !== where) markSessions();
    where = now;
  }

  return { onBoard, isLive };
}
