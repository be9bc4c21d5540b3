// Changing a part of the page into new HTML in place, so that scroll, focus and whatever is half-entered stay.

const OWN_STATE = new Set(["open", "checked", "value", "aria-busy"]); // the reader's to change, once an element is there

export function morph(target, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  children(target, template.content);
}

function children(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  const byId = new Map();
  // What is going goes first, so that nothing which stays has to be moved. Moving an element loses its focus.
  for (const node of [...old.children]) {
    if (node.id && ids.has(node.id)) byId.set(node.id, node);
    else if (node.id) node.remove();
  }
  let here = old.firstChild;
  for (const node of wanted) {
    const match = node.id ? byId.get(node.id) : likeness(here, node);
    if (match?.nodeName === node.nodeName) {
      while (here !== match && here && !here.id) here = drop(here);
      if (here === match) here = here.nextSibling;
      else old.insertBefore(match, here);
      update(match, node);
    } else {
      old.insertBefore(node, here);
    }
  }
  while (here) here = drop(here);
}

function likeness(here, node) {
  while (here && (isOurs(here) || (here.nodeType === Node.TEXT_NODE && node.nodeType !== Node.TEXT_NODE))) here = here.nextSibling;
  return here && !here.id ? here : null;
}

// A message that the script put beside a control.
const isOurs = (node) => node.dataset?.ours !== undefined;

function drop(node) {
  const next = node.nextSibling;
  if (!isOurs(node)) node.remove();
  return next;
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh) || old.nodeName === "TEXTAREA") return;
  const isTypedIn = old.nodeName === "INPUT" && old.type !== "radio" && old.type !== "checkbox";
  const isKept = (name) => OWN_STATE.has(name) && (name !== "value" || isTypedIn);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isKept(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !isKept(name)) old.setAttribute(name, value);
  const was = old.textContent;
  children(old, fresh);
  if (old.matches("a[data-panel]") && old.textContent !== was && !matchMedia("(prefers-reduced-motion)").matches) {
    old.animate([{ background: "var(--flash)" }, {}], 2000);
  }
}

// Run a change to the page, and scroll so that what was being read stays where it is on the screen.
export function steadily(board, change) {
  const top = document.getElementById("newest")?.getBoundingClientRect().bottom ?? 0;
  const places = [...board.querySelectorAll("[id]")]
    .map((element) => [element, element.getBoundingClientRect()])
    .filter(([element, box]) => box.height && box.top >= top - 1 && box.top < innerHeight && !element.closest("#tabs, #newest"));
  const isAtTheTop = scrollY === 0;
  change();
  // At the very top, what has just come first should be seen. An entry's line moves down its list, so it is no anchor.
  const [element, box] = places.find(([each]) => each.isConnected && each.offsetHeight && !each.closest(".entries")) ?? [];
  if (element && !isAtTheTop) scrollBy(0, element.getBoundingClientRect().top - box.top);
}
