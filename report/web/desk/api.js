// Talking to the server, and keeping in this browser what it has not taken yet.

const API_PATIENCE_MS = 60_000;
const API_GONE = "The server does not answer. Start `framegate review` again with --port " + location.port + ", and open the address that it prints.";

function apiGet(name, query) {
  return apiCall(`api/${name}?${new URLSearchParams(query)}`, {});
}

function apiPost(name, body) {
  return apiCall(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

async function apiCall(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(API_PATIENCE_MS) }).catch(() => null);
  if (!response) throw new Error(API_GONE);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Survives a reload and a restart of the server. A browser may refuse to store anything.
function stash(...name) {
  const key = JSON.stringify(["framegate", ...name]);
  function tried(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }
  return {
    read: () => tried(() => JSON.parse(localStorage.getItem(key))),
    write: (value) => tried(() => localStorage.setItem(key, JSON.stringify(value))),
    drop: () => tried(() => localStorage.removeItem(key)),
  };
}
