// Keeps the list current without disturbing the mail being read.
const list = document.getElementById("list");
const arrival = document.getElementById("arrival");
const counts = (parent) => ({ ...parent.querySelector("ol").dataset });

async function refresh() {
  const response = await fetch(list.dataset.source);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const [before, now] = [counts(list), counts(fresh)];
  if (now.total === before.total && now.unread === before.unread) return;
  list.replaceChildren(fresh.querySelector("ol"));
  document.getElementById("unread").textContent = Number(now.unread) ? `(${now.unread})` : "";
  if (Number(now.total) > Number(before.total)) {
    arrival.textContent = `New mail: ${list.querySelector(".subject").textContent}`;
    arrival.hidden = false;
  }
}

async function poll() {
  document.getElementById("stopped").hidden = await refresh().then(() => true, () => false);
  setTimeout(poll, 1500);
}

poll();
