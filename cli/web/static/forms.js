// From a filled-in form to the line that says it.

const quoted = (text) => (/^[\w.,:+-]+$/.test(text) ? text : `"${text.replace(/[\\"]/g, "\\$&")}"`);

// Gives `{ line, text }`, or `{ problem }` if a choice or a die is missing.
export function lineOf(form, button) {
  const unchosen = form.querySelector("[data-needed]:not(:has(:checked)) legend");
  if (unchosen) return { problem: `Choose first: ${unchosen.textContent.toLowerCase()}.` };
  const words = [form.dataset.line];
  const details = new Map();
  const dice = new Map();
  let text = form.dataset.text ?? "";
  for (const input of form.querySelectorAll("[name]")) {
    const value = input.type === "radio" || input.type === "checkbox" ? (input.checked ? input.value : "") : input.value.trim();
    if (input.name.startsWith("face.")) {
      const [, key, place] = input.name.split(".");
      if (!dice.has(key)) dice.set(key, []);
      dice.get(key)[place - 1] ||= value;
    } else if (!value) continue;
    else if (input.name === "text") text = text ? `${text}: ${value}` : value;
    else if ("raw" in input.dataset) words.push(value);
    else if ("bare" in input.dataset) words.push(quoted(value));
    else details.set(input.name, [...(details.get(input.name) ?? []), "faces" in input.dataset ? value.replace(/\s+/g, ",") : value]);
  }
  const isLeftToTally = button && "noDice" in button.dataset;
  for (const [key, faces] of dice) {
    const total = key ? `${key}-total` : "total";
    if (isLeftToTally) {
      details.delete(total);
      if (key) words.push(`${key}=roll`);
    } else if (details.has(total)) continue;
    else if (faces.every(Boolean)) words.push(key ? `${key}=${faces}` : faces.join(" "));
    else if (faces.some(Boolean) || (button && "needsDice" in button.dataset && (!key || !dice.has("")))) return { problem: "Tap a face for every die." };
  }
  for (const [key, values] of details) words.push(`${key}=${quoted(values.join(","))}`);
  return { line: words.join(" ").trim(), text };
}

// A second tap on an optional choice takes it back, which a radio button doesn't do by itself.
let wasChosen;
document.addEventListener("pointerdown", (event) => {
  const input = event.target.closest(".choices:not([data-needed]) label")?.querySelector("[type=radio]");
  wasChosen = input?.checked ? input : null;
});
document.addEventListener("click", (event) => {
  if (event.target === wasChosen) {
    wasChosen = null;
    event.target.checked = false;
    event.target.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const nudge = event.target.closest("[data-nudge]");
  if (!nudge) return;
  const input = nudge.parentElement.querySelector("input");
  const number = (parseInt(input.value, 10) || 0) + Number(nudge.dataset.nudge);
  input.value = "signed" in input.dataset ? number : Math.max(0, number);
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

// Once a question has as many answers as it takes, the rest wait until one is taken back.
document.addEventListener("change", (event) => {
  const form = event.target.closest("form[data-most]");
  const isFull = form && form.querySelectorAll(":checked").length >= Number(form.dataset.most);
  for (const box of form?.querySelectorAll("[type=checkbox]") ?? []) box.disabled = isFull && !box.checked;
});
