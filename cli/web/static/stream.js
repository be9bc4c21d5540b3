// The live connection. It hands over each new board, and says when it is cut off or its link has ended.

const SILENCE = 25000; // two missed heartbeats
const RETRY = 1000;
const POLL = 3000;
// A browser allows six connections to one server. So only the latest few tabs hold one, and the rest look in now and then.
const MOST_STREAMS = 3;

export function follow({ onBoard, onState }) {
  const tabs = new BroadcastChannel("tally");
  const me = Math.random();
  const newer = new Set();
  let source, timer, lines;

  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function rest() {
    source?.close();
    later(POLL);
  }

  function connect() {
    source?.close();
    clearTimeout(timer);
    if (document.hidden) return;
    lines = [];
    source = new EventSource("updates");
    later(SILENCE);
    source.addEventListener("heartbeat", () => later(SILENCE));
    source.onmessage = (event) => {
      lines = JSON.parse(event.data).flatMap((step) => (Array.isArray(step) ? lines.slice(step[0], step[0] + step[1]) : step));
      if (newer.size < MOST_STREAMS) later(SILENCE);
      else rest();
      onState("live");
      onBoard(lines.join("\n"), Number(event.lastEventId));
    };
    source.onerror = async () => {
      source.close();
      onState("reconnecting");
      later(RETRY);
      const answer = await fetch("static/table.js", { method: "HEAD" }).catch(() => null);
      if (answer?.status === 404) {
        clearTimeout(timer);
        source.close();
        onState("ended");
      }
    };
  }

  function comeForward() {
    newer.clear();
    tabs.postMessage({ tab: me, here: !document.hidden });
    connect(); // a phone that slept may hold a stream that is dead without knowing it
  }

  tabs.onmessage = ({ data }) => {
    if (data.here) newer.add(data.tab);
    else newer.delete(data.tab);
    if (newer.size >= MOST_STREAMS && !document.hidden) rest();
  };
  document.addEventListener("visibilitychange", comeForward);
  addEventListener("online", comeForward);
  addEventListener("offline", () => onState("reconnecting"));
  addEventListener("focus", () => newer.size >= MOST_STREAMS && comeForward());
  addEventListener("pagehide", () => tabs.postMessage({ tab: me, here: false }));
  comeForward();
}

// A part of the page from the server: its HTML, or else why not.
export async function part(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(15000) });
    const text = await response.text();
    const isPlain = response.headers.get("content-type")?.startsWith("text/plain");
    return response.ok ? { html: text } : { problem: isPlain ? text : "That can’t be looked up just now." };
  } catch {
    return { problem: "That can’t be looked up without a connection.", isCutOff: true };
  }
}
